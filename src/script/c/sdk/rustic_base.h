/* The part of rustic.h that does not depend on the API: values, and the way in and out of a script.
 *
 * Text and lists that the API gives last until the script's next callback; `osier_keep` makes text last. A call that
 * fails does not return: it ends the callback, and the script is disabled. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <osier_link.h>

#ifdef __clang__
/* So that two calls of one function are not merged, which would lose their lines. */
#define OSIER_WRAPPER __attribute__((always_inline)) static inline
#else
#define OSIER_WRAPPER static inline
#endif
#define OSIER_TABLE __attribute__((unused)) static const

/** These leave out an optional argument. A result that is missing is one of them, or NULL. */
#define RUSTIC_NO_NUMBER ((double)NAN)
#define RUSTIC_NO_INTEGER INT64_MIN
#define RUSTIC_NO_BOOLEAN (-1)
/** A member of a record that is 0 takes its default. This one is really 0. */
#define RUSTIC_ZERO (-0.0)

typedef struct {
    double x, y;
} RusticVector2;
/** With `is_2d` it has no z, which makes a query one of 2D physics. */
typedef struct {
    double x, y, z;
    bool is_2d;
} RusticVector3;
typedef struct {
    double r, g, b, a;
} RusticColor;
typedef struct {
    const char* data;
    size_t size;
} RusticBytes;

/** From `Path.create`. It lasts until `Path.destroy`, or as long as the script. */
typedef struct {
    const OsierValue* kept;
} RusticPath;

typedef enum {
    RUSTIC_NULL,
    RUSTIC_BOOL,    /**< `boolean` */
    RUSTIC_INTEGER, /**< `integer`. The engine gives RUSTIC_NUMBER, with both members set. */
    RUSTIC_NUMBER,  /**< `number` */
    RUSTIC_STRING,  /**< `string`. A node is its entity id. */
    RUSTIC_VECTOR,  /**< `length` numbers in `vector`: a vector, a quaternion or a colour. */
    RUSTIC_LIST,    /**< `length` values at `items` */
    RUSTIC_MAP,     /**< `length` pairs at `items`, each a key and then its value */
    RUSTIC_OTHER    /**< An object, or another script's function. It can be passed on in the same callback. */
} RusticType;

typedef struct RusticValue {
    RusticType type;
    bool boolean;
    int64_t integer;
    double number;
    const char* string;
    double vector[4];
    size_t length;
    const struct RusticValue* items;
    OsierValue given; /**< As it came from the engine. */
} RusticValue;

typedef void (*RusticCallback)(void);
typedef void (*RusticValueCallback)(RusticValue value);
typedef void (*RusticListener)(const RusticValue* arguments, size_t count);
typedef RusticValue (*RusticFunction)(const RusticValue* arguments, size_t count);

static inline RusticValue osier_boolean(bool boolean) { return (RusticValue){.type = RUSTIC_BOOL, .boolean = boolean}; }
static inline RusticValue osier_number(double number) { return (RusticValue){.type = RUSTIC_NUMBER, .number = number}; }
static inline RusticValue osier_string(const char* text) {
    return (RusticValue){.type = RUSTIC_STRING, .string = text};
}
static inline RusticValue osier_vector2(double x, double y) {
    return (RusticValue){.type = RUSTIC_VECTOR, .vector = {x, y}, .length = 2};
}
static inline RusticValue osier_vector3(double x, double y, double z) {
    return (RusticValue){.type = RUSTIC_VECTOR, .vector = {x, y, z}, .length = 3};
}
static inline RusticValue osier_quaternion(double x, double y, double z, double w) {
    return (RusticValue){.type = RUSTIC_VECTOR, .vector = {x, y, z, w}, .length = 4};
}
static inline RusticValue osier_list(const RusticValue* items, size_t count) {
    return (RusticValue){.type = RUSTIC_LIST, .length = count, .items = items};
}
static inline RusticValue osier_map(const RusticValue* keys_and_values, size_t pairs) {
    return (RusticValue){.type = RUSTIC_MAP, .length = pairs, .items = keys_and_values};
}

/* The state of this copy of the script. */

typedef struct OsierExposed {
    const char* name;
    RusticFunction function;
} OsierExposed;

static struct {
    OsierLink* link;
    jmp_buf* escape; /* Out of the innermost callback. */
    bool called_early;
    RusticBehavior hooks;
    OsierExposed* exposed;
    size_t exposed_count;
} osier_state;

/** Disables the script with a message, at the line that calls this. It does not return. */
OSIER_CALL_SITE __attribute__((unused)) static void osier_fail(const char* message) {
    if (!osier_state.link || !osier_state.escape) return;
    osier_state.link->note_stack(osier_state.link);
    osier_state.link->fail(osier_state.link, message);
    longjmp(*osier_state.escape, 1);
}

static inline void* osier_allocate(size_t count, size_t size) {
    return osier_state.link ? osier_state.link->allocate(osier_state.link, count * size) : calloc(count + 1, size);
}

static inline OsierValue osier_borrow(OsierValue value) {
    if (value.kind == OSIER_STRING || value.kind >= OSIER_NODE) osier_state.link->borrow(osier_state.link, &value);
    return value;
}

static inline void osier_release(OsierValue object) {
    if (osier_state.link) osier_state.link->api->release(osier_state.link->caller, &object);
}

/* What the result points to is the engine's, until it has been through `osier_borrow`. */
OSIER_CALL_SITE __attribute__((unused)) static OsierValue osier_call(int32_t function, const OsierValue* arguments,
                                                                     size_t count) {
    OsierLink* link = osier_state.link;
    OsierValue result = {0};
    if (!link)
        osier_state.called_early = true;
    else if (!link->api->call(link->caller, function, arguments, count, &result))
        osier_fail(result.string);
    return result;
}

/* Each type has a `put`, which makes the engine's value of it, and a `take`, which fills a zeroed one. */

#define OSIER_PUT(name) static inline OsierValue osier_put_##name(const void* from)
#define OSIER_TAKE(name) static inline void osier_take_##name(OsierValue value, void* to)
#define OSIER_NONE ((OsierValue){0})
#define OSIER_OF_NUMBER(given) ((OsierValue){.kind = OSIER_NUMBER, .number = (double)(given)})

static inline OsierValue osier_of_text(const char* text) {
    return text ? (OsierValue){.kind = OSIER_STRING, .size = (uint32_t)strlen(text), .string = text} : OSIER_NONE;
}

static inline OsierValue osier_put_list(const void* from, size_t count, size_t size, OsierValue (*put)(const void*)) {
    if (!from && count > 0) osier_fail("a list has a count, but its items are NULL");
    OsierValue* items = osier_allocate(count, sizeof *items);
    for (size_t index = 0; index < count; ++index) items[index] = put((const char*)from + index * size);
    return (OsierValue){.kind = OSIER_LIST, .size = (uint32_t)count, .items = items};
}

static inline void* osier_take_list(OsierValue value, size_t* count, size_t size, void (*take)(OsierValue, void*)) {
    *count = value.kind == OSIER_LIST ? value.size : 0;
    char* items = osier_allocate(*count, size);
    for (size_t index = 0; index < *count; ++index) take(value.items[index], items + index * size);
    return items;
}

/* Of those pairs whose value is not nil. */
static inline OsierValue osier_record(const OsierValue* pairs, size_t count) {
    OsierValue* items = osier_allocate(2 * count, sizeof *items);
    size_t used = 0;
    for (size_t at = 0; at < 2 * count; at += 2)
        if (pairs[at + 1].kind != OSIER_NIL) items[used++] = pairs[at], items[used++] = pairs[at + 1];
    return (OsierValue){.kind = OSIER_MAP, .size = (uint32_t)(used / 2), .items = items};
}

static inline OsierValue osier_member(OsierValue map, const char* key) {
    for (size_t at = 0; map.kind == OSIER_MAP && at < 2 * (size_t)map.size; at += 2)
        if (map.items[at].kind == OSIER_STRING && strcmp(map.items[at].string, key) == 0) return map.items[at + 1];
    return OSIER_NONE;
}

/* C has no other way to leave a member out than to leave it zero. */
static inline OsierValue osier_unless_zero(OsierValue value) {
    if (value.kind == OSIER_BOOLEAN) return value.boolean ? value : OSIER_NONE;
    if (value.kind == OSIER_NUMBER && value.number == 0) return signbit(value.number) ? OSIER_OF_NUMBER(0) : OSIER_NONE;
    if (value.kind == OSIER_LIST) return value.size > 0 ? value : OSIER_NONE;
    if (value.kind < OSIER_VECTOR2 || value.kind > OSIER_COLOR) return value;
    return value.parts[0] != 0 || value.parts[1] != 0 || value.parts[2] != 0 || value.parts[3] != 0 ? value
                                                                                                    : OSIER_NONE;
}

/* Of a vector or a list of numbers: 0 past its end, and NaN of nil. */
static inline double osier_part(OsierValue value, uint32_t index) {
    if (value.kind == OSIER_NIL) return RUSTIC_NO_NUMBER;
    if (index >= value.size) return 0;
    return value.kind == OSIER_LIST ? value.items[index].number : value.parts[index];
}

OSIER_PUT(boolean) { return (OsierValue){.kind = OSIER_BOOLEAN, .boolean = *(const bool*)from}; }
OSIER_TAKE(boolean) { *(bool*)to = value.kind == OSIER_BOOLEAN && value.boolean; }
OSIER_PUT(number) { return OSIER_OF_NUMBER(*(const double*)from); }
OSIER_TAKE(number) { *(double*)to = value.kind == OSIER_NUMBER ? value.number : RUSTIC_NO_NUMBER; }
OSIER_PUT(integer) { return OSIER_OF_NUMBER(*(const int64_t*)from); }
OSIER_TAKE(integer) {
    *(int64_t*)to = value.kind == OSIER_NUMBER && fabs(value.number) < 9e18 ? (int64_t)value.number : RUSTIC_NO_INTEGER;
}
OSIER_PUT(maybe_boolean) {
    const int given = *(const int*)from;
    return given == RUSTIC_NO_BOOLEAN ? OSIER_NONE : (OsierValue){.kind = OSIER_BOOLEAN, .boolean = given != 0};
}
OSIER_PUT(maybe_number) { return isnan(*(const double*)from) ? OSIER_NONE : osier_put_number(from); }
OSIER_PUT(maybe_integer) { return *(const int64_t*)from == RUSTIC_NO_INTEGER ? OSIER_NONE : osier_put_integer(from); }

OSIER_PUT(text) { return osier_of_text(*(const char* const*)from); }
OSIER_TAKE(text) { *(const char**)to = value.kind == OSIER_STRING ? value.string : NULL; }
OSIER_PUT(node) {
    const char* id = *(const char* const*)from;
    const OsierLink* link = osier_state.link;
    return id && link && id == link->own_id ? (OsierValue){.kind = OSIER_NODE, .node = link->own_node}
                                            : osier_of_text(id);
}
OSIER_TAKE(node) { osier_take_text(value, to); }
OSIER_PUT(bytes) {
    const RusticBytes* bytes = from;
    return (OsierValue){.kind = OSIER_STRING, .size = (uint32_t)bytes->size, .string = bytes->data};
}
OSIER_TAKE(bytes) {
    if (value.kind == OSIER_STRING) *(RusticBytes*)to = (RusticBytes){value.string, value.size};
}

OSIER_PUT(vector2) {
    const RusticVector2* v = from;
    return (OsierValue){.kind = OSIER_VECTOR2, .size = 2, .parts = {v->x, v->y}};
}
OSIER_TAKE(vector2) { *(RusticVector2*)to = (RusticVector2){osier_part(value, 0), osier_part(value, 1)}; }
OSIER_PUT(vector3) {
    const RusticVector3* v = from;
    return (OsierValue){.kind = v->is_2d ? OSIER_VECTOR2 : OSIER_VECTOR3, .parts = {v->x, v->y, v->z}};
}
OSIER_TAKE(vector3) {
    *(RusticVector3*)to =
        (RusticVector3){osier_part(value, 0), osier_part(value, 1), osier_part(value, 2), value.size == 2};
}
OSIER_PUT(color) {
    const RusticColor* c = from;
    return (OsierValue){.kind = OSIER_COLOR, .size = 4, .parts = {c->r, c->g, c->b, c->a}};
}
OSIER_TAKE(color) {
    *(RusticColor*)to =
        (RusticColor){osier_part(value, 0), osier_part(value, 1), osier_part(value, 2), osier_part(value, 3)};
}

static inline OsierValue osier_of_any(const RusticValue* any, int depth) {
    if (depth > 128) osier_fail("a value nests over 128 deep");
    switch (any->type) {
        case RUSTIC_BOOL: return osier_put_boolean(&any->boolean);
        case RUSTIC_INTEGER: return OSIER_OF_NUMBER(any->integer);
        case RUSTIC_NUMBER: return OSIER_OF_NUMBER(any->number);
        case RUSTIC_STRING:
            return any->string && any->string == any->given.string ? any->given : osier_of_text(any->string);
        case RUSTIC_VECTOR: {
            if (any->length < 2 || any->length > 4) osier_fail("a vector's length must be 2, 3 or 4");
            const uint32_t kind = any->length == 2 ? OSIER_VECTOR2 : any->length == 3 ? OSIER_VECTOR3 : any->given.kind;
            /* Whether four numbers are a quaternion or a colour is for what takes them to say. */
            if (kind < OSIER_VECTOR2 || kind > OSIER_COLOR)
                return osier_put_list(any->vector, 4, sizeof(double), osier_put_number);
            return (OsierValue){.kind = kind,
                                .parts = {any->vector[0], any->vector[1], any->vector[2], any->vector[3]}};
        }
        case RUSTIC_LIST:
        case RUSTIC_MAP: {
            const size_t count = any->length * (any->type == RUSTIC_MAP ? 2 : 1);
            OsierValue* items = osier_allocate(count, sizeof *items);
            for (size_t index = 0; index < count; ++index) items[index] = osier_of_any(any->items + index, depth + 1);
            return (OsierValue){.kind = any->type == RUSTIC_MAP ? OSIER_MAP : OSIER_LIST,
                                .size = (uint32_t)any->length,
                                .items = items};
        }
        case RUSTIC_OTHER: return any->given;
        default: return OSIER_NONE;
    }
}

OSIER_PUT(any) { return osier_of_any(from, 0); }
OSIER_TAKE(any) {
    RusticValue* any = to;
    any->given = value;
    if (value.kind == OSIER_BOOLEAN) {
        any->type = RUSTIC_BOOL, any->boolean = value.boolean;
    } else if (value.kind == OSIER_NUMBER) {
        any->type = RUSTIC_NUMBER, any->number = value.number;
        osier_take_integer(value, &any->integer);
    } else if (value.kind == OSIER_STRING) {
        any->type = RUSTIC_STRING, any->string = value.string, any->length = value.size;
    } else if (value.kind >= OSIER_VECTOR2 && value.kind <= OSIER_COLOR) {
        any->type = RUSTIC_VECTOR, any->length = value.size;
        memcpy(any->vector, value.parts, sizeof any->vector);
    } else if (value.kind == OSIER_LIST || value.kind == OSIER_MAP) {
        any->type = value.kind == OSIER_MAP ? RUSTIC_MAP : RUSTIC_LIST;
        const OsierValue flat = {
            .kind = OSIER_LIST, .size = value.size * (value.kind == OSIER_MAP ? 2 : 1), .items = value.items};
        any->items = osier_take_list(flat, &any->length, sizeof *any, osier_take_any);
        any->length = value.size;
    } else if (value.kind != OSIER_NIL) {
        any->type = RUSTIC_OTHER;
    }
}

/* A callback's token is its address, with its signature in the top byte. So there is nothing to free. */
enum { OSIER_PLAIN_CALLBACK, OSIER_VALUE_CALLBACK, OSIER_LISTENER, OSIER_FUNCTION_CALLBACK };

static inline OsierValue osier_of_callback(uint64_t signature, uintptr_t address) {
    return address ? (OsierValue){.kind = OSIER_CALLBACK, .token = signature << 56 | address} : OSIER_NONE;
}
OSIER_PUT(callback) { return osier_of_callback(OSIER_PLAIN_CALLBACK, (uintptr_t)*(const RusticCallback*)from); }
OSIER_PUT(value_callback) {
    return osier_of_callback(OSIER_VALUE_CALLBACK, (uintptr_t)*(const RusticValueCallback*)from);
}
OSIER_PUT(listener) { return osier_of_callback(OSIER_LISTENER, (uintptr_t)*(const RusticListener*)from); }

OSIER_PUT(PathData) {
    const RusticPath* path = from;
    return path->kept ? *path->kept : OSIER_NONE;
}
OSIER_TAKE(PathData) {
    if (osier_state.link) ((RusticPath*)to)->kept = osier_state.link->keep(osier_state.link, &value);
}
static inline void osier_destroy_Path(RusticPath* path) {
    if (osier_state.link) osier_state.link->forget(osier_state.link, path->kept);
    path->kept = NULL;
}

/* What rustic.h is written in */

#define OSIER_RETURN(Type, codec, value)      \
    Type osier_result = {0};                  \
    osier_take_##codec(value, &osier_result); \
    return osier_result

#define OSIER_LIST_OF(Type, codec, Item, item_codec)                                               \
    typedef struct {                                                                               \
        Item const* items;                                                                         \
        size_t count;                                                                              \
    } Type;                                                                                        \
    OSIER_PUT(codec) {                                                                             \
        const Type* list = from;                                                                   \
        return osier_put_list(list->items, list->count, sizeof(Item), osier_put_##item_codec);     \
    }                                                                                              \
    OSIER_TAKE(codec) {                                                                            \
        Type* list = to;                                                                           \
        list->items = osier_take_list(value, &list->count, sizeof(Item), osier_take_##item_codec); \
    }

/* An object is its id, whose top bit says that it is held. None is 0. */
#define OSIER_HANDLE(Class, module)                                                                        \
    typedef uint64_t Rustic##Class;                                                                        \
    OSIER_PUT(Class) {                                                                                     \
        const uint64_t handle = *(const uint64_t*)from;                                                    \
        const OsierObject object = {handle << 1 >> 1, handle >> 63};                                       \
        return handle ? (OsierValue){.kind = OSIER_OBJECT, .size = module, .object = object} : OSIER_NONE; \
    }                                                                                                      \
    OSIER_TAKE(Class) {                                                                                    \
        if (value.kind == OSIER_OBJECT) *(uint64_t*)to = value.object.id | value.object.is_held << 63;     \
    }                                                                                                      \
    static inline void osier_destroy_##Class(uint64_t* handle) {                                           \
        osier_release(osier_put_##Class(handle)), *handle = 0;                                             \
    }

#define OSIER_FIELD(name, Type, codec)                                                                           \
    OSIER_WRAPPER Type osier_get_##name(const char* node) {                                                      \
        const OsierValue arguments[] = {osier_put_node(&node), osier_of_text(#name)};                            \
        OSIER_RETURN(Type, codec, osier_borrow(osier_call(OSIER_NODE_GET, arguments, 2)));                       \
    }                                                                                                            \
    OSIER_WRAPPER void osier_set_##name(const char* node, Type value) {                                          \
        const OsierValue arguments[] = {osier_put_node(&node), osier_of_text(#name), osier_put_##codec(&value)}; \
        osier_call(OSIER_NODE_SET, arguments, 3);                                                                \
    }

/* The last argument is a list of all the others. */
OSIER_WRAPPER OsierValue osier_call_spread(int32_t function, const OsierValue* arguments, size_t count) {
    const OsierValue rest = arguments[--count];
    OsierValue* all = osier_allocate(count + rest.size, sizeof *all);
    for (size_t at = 0; at < count + rest.size; ++at) all[at] = at < count ? arguments[at] : rest.items[at - count];
    return osier_call(function, all, count + rest.size);
}

/* Of a function's results: nil, the only one, or the list of several. */
static inline OsierValue osier_single(OsierValue results) {
    return results.kind != OSIER_LIST || results.size > 1 ? results : results.size == 1 ? results.items[0] : OSIER_NONE;
}

OSIER_WRAPPER OsierValue osier_then(int32_t on_finished, OsierValue operation, RusticCallback done) {
    if (done) osier_call(on_finished, (OsierValue[]){operation, osier_put_callback(&done)}, 2);
    return operation;
}

/* What scripts use */

/** A map's value for a key, or else RUSTIC_NULL. */
static inline RusticValue osier_get(RusticValue map, const char* key) {
    for (size_t at = 0; map.type == RUSTIC_MAP && at < 2 * map.length; at += 2)
        if (map.items[at].type == RUSTIC_STRING && strcmp(map.items[at].string, key) == 0) return map.items[at + 1];
    return (RusticValue){0};
}

/** A function as a value, for another script to call. */
static inline RusticValue osier_function(RusticFunction function) {
    return (RusticValue){.type = RUSTIC_OTHER,
                         .given = osier_of_callback(OSIER_FUNCTION_CALLBACK, (uintptr_t)function)};
}

/** Calls a function that another script has given. */
static inline RusticValue osier_invoke(RusticValue function, const RusticValue* arguments, size_t count) {
    const OsierValue given = osier_put_list(arguments, count, sizeof *arguments, osier_put_any);
    OsierValue returned = {0};
    if (!osier_state.link->api->invoke(osier_state.link->caller, &function.given, given.items, count, &returned))
        osier_fail(returned.string);
    RusticValue result = {0};
    osier_take_any(osier_borrow(returned), &result);
    return result;
}

/** A copy of some text, such as an entity id, that lasts as long as the script. Its own id lasts anyway. */
static inline const char* osier_keep(const char* text) {
    if (!text || text == osier_state.link->own_id) return text;
    const OsierValue value = osier_of_text(text);
    return osier_state.link->keep(osier_state.link, &value)->string;
}

/** As `sprintf`, into text that lasts until the next callback: `print(osier_format("%d left", lives))`. */
__attribute__((format(printf, 1, 2))) static inline const char* osier_format(const char* pattern, ...) {
    va_list measured, written;
    va_start(measured, pattern);
    va_copy(written, measured);
    const int length = vsnprintf(NULL, 0, pattern, measured);
    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char* text = osier_allocate(size, 1);
    vsnprintf(text, size, pattern, written);
    va_end(written);
    va_end(measured);
    return text;
}

/** Lets other scripts reach a function with `node:call(name, …)`. */
static inline void osier_expose(const char* name, RusticFunction function) {
    OsierExposed* more = realloc(osier_state.exposed, (osier_state.exposed_count + 1) * sizeof *more);
    if (!more) osier_fail("there is no memory left");
    osier_state.exposed = more;
    more[osier_state.exposed_count++] = (OsierExposed){osier_keep(name), function};
}

/** Registers the script's hooks, and returns 0 for `main` to return. */
static inline int rustic_run(RusticBehavior hooks) { return osier_state.hooks = hooks, 0; }
static inline int osier_run(OsierBehavior hooks) { return rustic_run(hooks); }

/* The text of a canonical path: `head` and then `tail`, in which each `separator` ends a name. */
static inline const char* osier_path_of(const char* scheme, const char* head, const char* tail, char separator) {
    char* path = (char*)osier_format("%s%s%s%s", scheme, head, *head && tail && *tail ? "/" : "", tail ? tail : "");
    for (char* at = path + strlen(scheme) + strlen(head); *at; ++at)
        if (*at == separator) *at = '/';
    return path;
}

static inline const char* osier_scene_path(const char* scene, const char* node) {
    return osier_path_of("scene://", scene, node, '.');
}
static inline const char* osier_file_path(const char* file) { return osier_path_of("res://", "", file, '/'); }

/** Canonical paths, which stand for a node or a file in any call: `game.scene("Level", "Hall.Lamp")`. */
OSIER_TABLE struct {
    const char* (*scene)(const char* scene, const char* node);
    const char* (*file)(const char* file);
} game = {osier_scene_path, osier_file_path};

/* What the host uses */

/* Runs a statement that `osier_fail` may leave. */
#define OSIER_GUARDED(statement)                   \
    do {                                           \
        jmp_buf here;                              \
        jmp_buf* const outer = osier_state.escape; \
        osier_state.escape = &here;                \
        if (setjmp(here) == 0) statement;          \
        osier_state.escape = outer;                \
    } while (0)

static void osier_run_main(int (*entry)(int, char**)) {
    char name[] = "script";
    const int status = entry(1, (char*[]){name, NULL});
    if (status != 0) osier_fail(osier_format("`main` returned %d", status));
}

static uint32_t osier_library_start(OsierLink* link, int (*entry)(int, char**)) {
    osier_state.link = link;
    if (osier_state.called_early) return link->fail(link, OSIER_CALLED_EARLY), 0;
    OSIER_GUARDED(osier_run_main(entry));
    return osier_hook_bits(&osier_state.hooks);
}

static void osier_library_run(uint32_t hook, double dt) {
    OSIER_GUARDED(osier_use_hook(&osier_state.hooks, hook, dt, true));
}

static void osier_run_callback(uint64_t token, const OsierValue* given, size_t count, OsierValue* result) {
    const uintptr_t address = (uintptr_t)(token << 8 >> 8);
    RusticValue all = {0};
    if (count > 0)
        osier_take_any(osier_borrow((OsierValue){.kind = OSIER_LIST, .size = (uint32_t)count, .items = given}), &all);
    if (token >> 56 == OSIER_PLAIN_CALLBACK) ((RusticCallback)address)();
    if (token >> 56 == OSIER_VALUE_CALLBACK) ((RusticValueCallback)address)(count > 0 ? all.items[0] : all);
    if (token >> 56 == OSIER_LISTENER) ((RusticListener)address)(all.items, count);
    if (token >> 56 != OSIER_FUNCTION_CALLBACK) return;
    const RusticValue returned = ((RusticFunction)address)(all.items, count);
    if (result) *result = osier_put_any(&returned);
}

static void osier_library_invoke(uint64_t token, const OsierValue* arguments, size_t count, OsierValue* result) {
    OSIER_GUARDED(osier_run_callback(token, arguments, count, result));
}

static bool osier_library_call(const char* name, const OsierValue* arguments, size_t count, OsierValue* result) {
    for (size_t index = osier_state.exposed_count; index-- > 0;)
        if (strcmp(osier_state.exposed[index].name, name) == 0) {
            osier_library_invoke(osier_function(osier_state.exposed[index].function).given.token, arguments, count,
                                 result);
            return true;
        }
    return false;
}

static void osier_library_drop(uint64_t token) { (void)token; }

static void osier_library_stop(void) {
    free(osier_state.exposed);
    memset(&osier_state, 0, sizeof osier_state);
}

OSIER_EXPORT const OsierLibrary osier_library = {osier_library_start,  osier_library_run,  osier_library_call,
                                                 osier_library_invoke, osier_library_drop, osier_library_stop};
