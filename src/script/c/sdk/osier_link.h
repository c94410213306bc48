/* Between a compiled C or C++ script and its host. Scripts have no use for it. */
#pragma once

#include <osier/osier.h>

/* NOLINTBEGIN(modernize-*): this is C. */
#ifdef __clang__
/* Each call keeps a return address of its own, by which a failure finds its line. */
#define OSIER_CALL_SITE __attribute__((noinline, nomerge))
#else
#define OSIER_CALL_SITE __attribute__((noinline))
#endif

/* The project's files are compiled in this folder, as `res/…` and `user/…`. */
#define OSIER_PROJECT_FOLDER "osier-project/"
#define OSIER_CALLED_EARLY "it calls the API before `main`, from the initialiser of a static"

/* What the host gives one copy of a script. */
typedef struct OsierLink OsierLink;
struct OsierLink {
    const OsierApi* api;
    OsierCaller* caller;
    const char* own_id; /* The entity id of `own_node`. */
    uint64_t own_node;

    /* Remembers the machine's stack, from which `fail` takes the line. */
    void (*note_stack)(OsierLink* link);
    void (*fail)(OsierLink* link, const char* message);

    /* What these two give lasts until the script's next callback. The first gives zeros. The second makes a value a
     * copy in which nodes are entity ids, and takes over the release of its objects. */
    void* (*allocate)(OsierLink* link, size_t bytes);
    void (*borrow)(OsierLink* link, OsierValue* value);
    /* A copy that lasts until `forget`, or as long as the script. */
    const OsierValue* (*keep)(OsierLink* link, const OsierValue* value);
    void (*forget)(OsierLink* link, const OsierValue* kept);
};

/* What a script exports as `osier_library`. All but the first and last are as in OsierHost. */
typedef struct OsierLibrary {
    /* Runs `main`, and returns a bit for each hook that it has registered. */
    uint32_t (*start)(OsierLink* link, int (*entry)(int, char**));
    void (*run)(uint32_t hook, double dt);
    bool (*call)(const char* name, const OsierValue* arguments, size_t count, OsierValue* result);
    void (*invoke)(uint64_t token, const OsierValue* arguments, size_t count, OsierValue* result);
    void (*drop)(uint64_t token);
    /* After this its calls do nothing, for the sake of its statics' destructors. */
    void (*stop)(void);
} OsierLibrary;

/* A script's hooks. Any may be null. */
typedef struct RusticBehavior {
    void (*on_create)(void);
    void (*on_start)(void);
    void (*on_enable)(void);
    void (*on_disable)(void);
    void (*on_destroy)(void);
    void (*on_stop)(void);
    void (*fixed_update)(double dt);
    void (*update)(double dt);
    void (*late_update)(double dt);
} RusticBehavior, OsierBehavior;

/* Returns whether it has the hook, which is run only if `runs`. */
static inline bool osier_use_hook(const RusticBehavior* hooks, uint32_t hook, double dt, bool runs) {
    void (*const plain[OSIER_HOOK_COUNT])(void) = {hooks->on_create,  hooks->on_enable,  hooks->on_start, 0, 0, 0,
                                                   hooks->on_disable, hooks->on_destroy, hooks->on_stop};
    void (*const timed[OSIER_HOOK_COUNT])(double) = {0, 0, 0, hooks->fixed_update, hooks->update, hooks->late_update};
    if (runs && plain[hook]) plain[hook]();
    if (runs && timed[hook]) timed[hook](dt);
    return plain[hook] || timed[hook];
}

static inline uint32_t osier_hook_bits(const RusticBehavior* hooks) {
    uint32_t bits = 0;
    for (uint32_t hook = 0; hook < OSIER_HOOK_COUNT; ++hook)
        if (osier_use_hook(hooks, hook, 0, false)) bits |= 1U << hook;
    return bits;
}
/* NOLINTEND(modernize-*) */
