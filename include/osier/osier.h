/* Osier's C interface. It is a table of calls that reach every function of the script API by id, with tagged values.
 * The hosts of script languages are handed that table, and any program can get it for a world of its own.
 *
 * Within one OSIER_ABI_VERSION nothing changes but that tables gain members at their ends. Text is UTF-8. Use a world,
 * and all that belongs to it, from one thread at a time. */
#ifndef OSIER_H
#define OSIER_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OSIER_ABI_VERSION 1
#define OSIER_EXPORT __attribute__((visibility("default")))

/* Values */

enum OsierKind {
    OSIER_NIL,
    OSIER_BOOLEAN,    /* `boolean` */
    OSIER_NUMBER,     /* `number` */
    OSIER_STRING,     /* `size` bytes at `string`. Those that the engine gives are followed by a zero. */
    OSIER_VECTOR2,    /* `parts`. A list of numbers will do for this and the next four. */
    OSIER_VECTOR3,    /* `parts` */
    OSIER_VECTOR4,    /* `parts` */
    OSIER_QUATERNION, /* `parts`: x, y, z, w */
    OSIER_COLOR,      /* `parts`: r, g, b, a */
    OSIER_NODE,       /* `node`, which is never 0. Its entity id or its path will do. */
    OSIER_LIST,       /* `size` values at `items` */
    OSIER_MAP,        /* `size` pairs at `items`: a key, which is a string or a number, and then its value */
    OSIER_OBJECT,     /* `object`, of the class that is module number `size` */
    OSIER_FUNCTION,   /* `object`: another script's function, for `invoke` */
    OSIER_CALLBACK    /* `token`: a function of the caller's own, which the engine hands back to call and to drop it */
};

typedef struct OsierObject {
    uint64_t id;
    uint64_t is_held; /* If not 0, it is kept until it is released once for each time it was given. */
} OsierObject;

/* 40 bytes. It owns nothing: the engine copies what it is given. */
typedef struct OsierValue {
    uint32_t kind;
    uint32_t size;
    union {
        bool boolean;
        double number;
        const char* string;
        double parts[4];
        uint64_t node;
        const struct OsierValue* items;
        OsierObject object;
        uint64_t token;
    };
} OsierValue;

/* The call table */

/* Who makes a call: one running script, a script host, or a program. What a script starts ends with it. */
typedef struct OsierCaller OsierCaller;

/* An error that a script did not catch, or a mistake in its text. All but `message` may be 0. */
typedef struct OsierFault {
    const char* message;
    const char* path;      /* As `res://…`; by default the script's own. */
    uint32_t line, column; /* From 1, in bytes. */
    const char* stack;     /* Whole lines, to show after it. */
} OsierFault;

/* A call that returns false has put its message in `result`, as a string. What `result` points to lasts until the same
 * caller's next call has read its arguments. A function with several results gives a list. */
typedef struct OsierApi {
    uint32_t version;

    /* A list that lasts as long as the world, with a map for each module:
     *   {name, other_names, constants, functions}. A name with dots is nested, and the empty one has the globals.
     * Each function is a map too:
     *   {name, id, is_method, is_property, takes_text, has_result, spreads, forwards}. A method's first argument is its
     *   object, and a property is a method that is read without a call. With `takes_text`, the language makes each
     *   argument text. With `spreads` it has several results, and with `forwards` they are a script's, and seldom two.
     */
    const OsierValue* (*describe)(OsierCaller* caller);
    /* The id of a function such as "Tween.move" or "Node.set", or -1. It holds for every world of one engine. */
    int32_t (*find)(OsierCaller* caller, const char* name);
    bool (*call)(OsierCaller* caller, int32_t function, const OsierValue* arguments, size_t count, OsierValue* result);
    /* A call on a canonical path: "scene://Level/Door", "res://sfx/bell.ogg" or "engine://". That text also stands for
     * the node or file as an argument. */
    bool (*route)(OsierCaller* caller, const char* path, const char* name, const OsierValue* arguments, size_t count,
                  OsierValue* result);
    bool (*invoke)(OsierCaller* caller, const OsierValue* function, const OsierValue* arguments, size_t count,
                   OsierValue* result);
    /* Does nothing for a value that is not held. All that a caller holds is released with it. */
    void (*release)(OsierCaller* caller, const OsierValue* object);
    /* Reports it and, if the caller is a script, disables that: its later calls fail, and its later faults are ignored.
     */
    void (*fail)(OsierCaller* caller, const OsierFault* fault);
    /* The text of another source file, with LF line ends. The script restarts when that changes. */
    bool (*read)(OsierCaller* caller, const char* path, OsierValue* result);
} OsierApi;

/* Script hosts */

/* The functions that a script may have. Only the three updates take `dt`. */
enum OsierHook {
    OSIER_ON_CREATE,
    OSIER_ON_ENABLE,
    OSIER_ON_START,
    OSIER_FIXED_UPDATE,
    OSIER_UPDATE,
    OSIER_LATE_UPDATE,
    OSIER_ON_DISABLE,
    OSIER_ON_DESTROY,
    OSIER_ON_STOP,
    OSIER_HOOK_COUNT
};

/* It lasts until the host is closed. */
typedef struct OsierSetup {
    const OsierApi* api;
    OsierCaller* caller;   /* The host's own, which owns nothing. */
    const char* toolchain; /* Where the engine found the language's tools. */
    const char* support;   /* A folder that the engine has prepared for the language, or "". */
    double seconds;        /* The most that one callback may take, in the languages that can be stopped. */
    size_t bytes;          /* Likewise, of their heap. */
    const char* hook_names[OSIER_HOOK_COUNT][2]; /* The capitalised name, which wins, and the snake-case one. */
} OsierSetup;

/* It lasts as long as the program that is compiled from it. */
typedef struct OsierSource {
    const char* path; /* As `res://…` */
    const char* text; /* With LF line ends, and a zero after it. */
    size_t size;
    const char* built; /* What the engine has compiled it to, or "". */
} OsierSource;

/* What a plug-in's `osier_script_host` returns. A script may be entered again while it is in a call, and is never
 * unloaded then. Arguments last for the call, and a `result` must last until the engine has read it, on return. */
typedef struct OsierHost {
    uint32_t version;

    /* Once for each world. This and `compile` return null after a `fail` with the host's caller. */
    void* (*open)(const OsierSetup* setup);
    /* Every script has been unloaded and every program forgotten. */
    void (*close)(void* host);
    /* Runs none of it. */
    void* (*compile)(void* host, const OsierSource* source);
    /* Its scripts have been unloaded. */
    void (*forget)(void* host, void* program);
    /* Sets `script` to a new copy with statics of its own, and then runs its top level. Returns a bit for each hook
     * that it has. It may leave `script` null after a `fail`. */
    uint32_t (*load)(void* host, void* program, OsierCaller* caller, void** script);
    /* The world may be half gone: make no call. */
    void (*unload)(void* script);
    void (*run)(void* script, uint32_t hook, double dt);
    /* Runs a function of the script by name, or returns false if it has none. */
    bool (*call)(void* script, const char* name, const OsierValue* arguments, size_t count, OsierValue* result);
    /* Runs a callback. `result` is null if nobody wants it. */
    void (*invoke)(void* script, uint64_t token, const OsierValue* arguments, size_t count, OsierValue* result);
    /* The engine is done with these callbacks, once for each time that it was given them. */
    void (*drop)(void* script, const uint64_t* tokens, size_t count);
} OsierHost;

OSIER_EXPORT const OsierHost* osier_script_host(void);

/* Worlds, for programs that link the library */

typedef struct OsierWorld OsierWorld;

/* Any but `version` may be 0. */
typedef struct OsierOptions {
    uint32_t version;        /* OSIER_ABI_VERSION */
    uint32_t threads;        /* In all; 0 is one for each processor. */
    const char* user_folder; /* For `user://` */
    void* context;           /* Handed to these: */
    void (*on_print)(void* context, const char* line);
    void (*on_problem)(void* context, bool is_error, const char* text);
    void (*on_callback)(void* context, uint64_t token, const OsierValue* arguments, size_t count);
    void (*on_drop)(void* context, uint64_t token);
} OsierOptions;

OSIER_EXPORT const OsierApi* osier_api(void);
/* Opens a project's folder or a `.scn`, and starts its scene; with a null path, an empty world. Null after a problem.
 */
OSIER_EXPORT OsierWorld* osier_open(const char* path, const OsierOptions* options);
/* Runs its scripts' last hooks. */
OSIER_EXPORT void osier_close(OsierWorld* world);
/* For the program's own calls. It lasts as long as the world. */
OSIER_EXPORT OsierCaller* osier_caller(OsierWorld* world);
/* Runs a frame of `dt` seconds. Returns false once the game has asked to quit. */
OSIER_EXPORT bool osier_step(OsierWorld* world, double dt);
/* Of all that affects later frames. */
OSIER_EXPORT uint64_t osier_hash(const OsierWorld* world);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
