/* A C program that plays a game and calls its script API. With no CMake:
 *
 *     cc main.c -I$OSIER/include -L$OSIER/lib -losier -Wl,-rpath,$OSIER/lib && ./a.out game
 */
#include <stdio.h>
#include <string.h>

#include <osier/osier.h>

static void print_line(void* context, const char* line) {
    (void)context;
    puts(line);
}

static void print_problem(void* context, bool is_error, const char* problem) {
    (void)context;
    fputs(problem, is_error ? stderr : stdout);
}

static OsierValue text(const char* string) {
    return (OsierValue){.kind = OSIER_STRING, .size = (uint32_t)strlen(string), .string = string};
}

int main(int count, char** arguments) {
    const OsierOptions options = {.version = OSIER_ABI_VERSION, .on_print = print_line, .on_problem = print_problem};
    OsierWorld* world = osier_open(count > 1 ? arguments[1] : "game", &options);
    if (!world) return 1;
    const OsierApi* api = osier_api();
    OsierCaller* me = osier_caller(world);

    OsierValue result;
    const OsierValue event = text("knock");
    bool is_well = api->call(me, api->find(me, "Events.emit"), &event, 1, &result);

    /* The door's script hears that, slides it up, and quits. */
    int frames = 0;
    while (frames < 60 && osier_step(world, 1.0 / 60)) ++frames;

    const OsierValue field[] = {text("Door"), text("position")};
    is_well = is_well && api->call(me, api->find(me, "Node.get"), field, 2, &result);
    if (!is_well) puts(result.string);
    const bool is_open = is_well && result.parts[1] == 2;

    osier_close(world);
    return is_open ? 0 : 1;
}
