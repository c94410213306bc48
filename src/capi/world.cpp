#include "osier/engine/engine.hpp"
#include "osier/scene/shell.hpp"
#include "osier/script/abi.hpp"

using namespace osier;

namespace {

void tell(const OsierOptions& options, const Diagnostic& problem) {
    if (options.on_problem)
        options.on_problem(options.context, problem.severity == Severity::error, problem.text().c_str());
}

std::nullptr_t refuse(const OsierOptions& options, const Error& error) {
    if (error.code != ErrorCode::reported) tell(options, {Severity::error, error.message, error.where});
    return nullptr;
}

/// The program, whose callbacks are numbers that its options' functions are told.
class ProgramCaller final : public OsierCaller {
public:
    ProgramCaller(World& world, const OsierOptions& options)
        : OsierCaller(std::make_shared<abi::Context>(world)), options_(options) {}

    Value call_back(std::uint64_t token, std::span<const Value> arguments) override {
        if (!options_.on_callback) return {};
        abi::Exported exported;
        const std::span<const OsierValue> given = exported.assign(arguments, *this);
        options_.on_callback(options_.context, token, given.data(), given.size());
        return {};
    }
    void drop(std::uint64_t token) override {
        if (options_.on_drop) options_.on_drop(options_.context, token);
    }
    void fail(const OsierFault& fault) override {
        refuse(options_, {ErrorCode::bad_value,
                          fault.message ? fault.message : "",
                          {fault.path ? fault.path : "", fault.line, fault.column}});
    }

private:
    OsierOptions options_;
};

}  // namespace

struct OsierWorld {
    std::unique_ptr<Engine> engine;
    std::shared_ptr<ProgramCaller> caller;
};

const OsierApi* osier_api() { return &abi::table(); }

OsierWorld* osier_open(const char* path, const OsierOptions* given) {
    const OsierOptions options = given ? *given : OsierOptions{OSIER_ABI_VERSION};
    if (options.version != OSIER_ABI_VERSION)
        return refuse(options, {ErrorCode::unsupported,
                                formatted("the program is for version {} of the C interface, and this is {}",
                                          options.version, OSIER_ABI_VERSION)});
    const EngineOptions chosen{.threads = options.threads,
                               .user_folder = options.user_folder ? options.user_folder : "",
                               .on_diagnostic = [options](const Diagnostic& problem) { tell(options, problem); }};
    const Result<ProjectPlace> place = path ? ProjectPlace::of(path) : ProjectPlace();
    if (!place) return refuse(options, place.error());
    Files files;
    if (options.user_folder) files.mount("user", folder_mount(options.user_folder, Access::read_write));
    auto engine = path ? Engine::open(*place, chosen) : std::make_unique<Engine>(std::move(files), chosen);
    if (!engine) return refuse(options, engine.error());

    World& world = (*engine)->world();
    if (options.on_print)
        world.system<Shell>().on_print = [options](std::string_view line) {
            options.on_print(options.context, std::string(line).c_str());
        };
    if (const Result<NodeId> loaded = path ? (*engine)->load(place->path) : NodeId(); !loaded)
        return refuse(options, loaded.error());
    return new OsierWorld{std::move(*engine), std::make_shared<ProgramCaller>(world, options)};
}

void osier_close(OsierWorld* world) {
    if (!world) return;
    world->engine->stop();
    // Before the caller, so that the program hears of each callback that is dropped.
    world->engine.reset();
    delete world;
}

OsierCaller* osier_caller(OsierWorld* world) { return world->caller.get(); }

bool osier_step(OsierWorld* world, double dt) {
    World& own = world->engine->world();
    if (dt >= 0 && std::isfinite(dt))
        step(own, dt);
    else
        world->caller->fail({"osier_step: 'dt' takes a finite number of seconds from 0"});
    return !own.system<Shell>().exit_status;
}

std::uint64_t osier_hash(const OsierWorld* world) { return world->engine->world().hash(); }
