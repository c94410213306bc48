#include "script/plugin_host.hpp"

#include <bitset>

#include "osier/core/shared_library.hpp"
#include "osier/script/abi.hpp"
#include "script/shipment.hpp"
#include "script/under_way.hpp"
#include "script/workshop.hpp"

namespace osier {
namespace {

/// Of scripts that call each other, before the machine's stack is at risk.
constexpr int most_nested_entries = 48;
thread_local int nested_entries = 0;

ScriptFault fault_of(const OsierFault& fault, Workshop& workshop, const std::string& own_path) {
    const std::string path = fault.path && *fault.path ? fault.path : own_path;
    return {path.empty() ? Position() : workshop.position_of(path, fault.line, fault.column),
            fault.message ? fault.message : "the script failed", fault.stack ? fault.stack : ""};
}

/// A plug-in, opened for one world. It is the host's own caller.
struct Runtime final : OsierCaller {
    Runtime(World& world, const Language& language, const OsierHost& of, std::filesystem::path found)
        : OsierCaller(std::make_shared<abi::Context>(world)), plugin(of), workshop(world, language, std::move(found)) {}
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime() override {
        if (state) plugin.close(state);
    }

    Value call_back(std::uint64_t, std::span<const Value>) override { return {}; }
    void drop(std::uint64_t) override {}
    void fail(const OsierFault& given) override {
        const ScriptFault fault = fault_of(given, workshop, compiling);
        context->calls.world().assets().diagnostics().report(Severity::error, fault.where, fault.message, fault.stack);
    }
    Result<std::string_view> read(const std::string& path) override {
        return workshop.read(path).transform([](const Source& source) { return source.text; });
    }

    const OsierHost& plugin;
    Workshop workshop;
    std::optional<Shipment> shipment;  ///< In an exported game, in place of the tools.
    OsierSetup setup{};
    void* state = nullptr;
    std::string compiling;  ///< The path that a fault of the host's own is about.
    ScriptHost::OnFault on_fault;
    std::set<std::string> modules;  ///< The files that scripts have read, or included.
};

struct Program {
    Program(std::shared_ptr<Runtime> in, std::string of) : runtime(std::move(in)), path(std::move(of)) {}
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() {
        if (compiled) runtime->plugin.forget(runtime->state, compiled);
    }

    std::shared_ptr<Runtime> runtime;
    std::string path, text, built;
    OsierSource source{};
    std::set<std::string> includes;
    void* compiled = nullptr;
    std::optional<Error> error;
};

class PluginScript final : public Script, public OsierCaller {
public:
    explicit PluginScript(std::shared_ptr<const Program> program)
        : OsierCaller(program->runtime->context), program_(std::move(program)), runtime_(*program_->runtime) {
        uses_modules = !program_->includes.empty();
    }
    PluginScript(const PluginScript&) = delete;
    PluginScript& operator=(const PluginScript&) = delete;
    ~PluginScript() override {
        if (instance_) runtime_.plugin.unload(instance_);
    }

    void load() override {
        OsierCaller::owner = Script::owner;
        enter([&] {
            const std::bitset<hook_names.size()> found =
                runtime_.plugin.load(runtime_.state, program_->compiled, this, &instance_);
            for (std::size_t hook = 0; hook < hooks.size(); ++hook) hooks[hook] = instance_ && found[hook];
        });
    }

    void run(Hook hook, double dt) override {
        enter([&] { runtime_.plugin.run(instance_, std::to_underlying(hook), dt); });
    }

    std::optional<List> call(std::string_view function, std::span<const Value> arguments) override {
        bool has_it = instance_ != nullptr;
        const Value result = pass(arguments, [&](std::span<const OsierValue> given, OsierValue& returned) {
            has_it =
                runtime_.plugin.call(instance_, std::string(function).c_str(), given.data(), given.size(), &returned);
        });
        if (!has_it) return std::nullopt;
        return result.is_null() ? List() : List{result};
    }

    Value call_back(std::uint64_t token, std::span<const Value> arguments) override {
        // Only another script wants a result. The event queue would merely drop it, so it may be anything.
        const bool wants_result = scripts_under_way > 0;
        return pass(arguments, [&](std::span<const OsierValue> given, OsierValue& returned) {
            runtime_.plugin.invoke(instance_, token, given.data(), given.size(), wants_result ? &returned : nullptr);
        });
    }

    /// The host hears of it later, since this may be inside its garbage collector.
    void drop(std::uint64_t token) override { dropped_.push_back(token); }

    void fail(const OsierFault& fault) override {
        if (!std::exchange(has_failed, true))
            runtime_.on_fault(Script::owner, fault_of(fault, runtime_.workshop, program_->path));
    }

    Result<std::string_view> read(const std::string& path) override {
        uses_modules = true;
        runtime_.modules.insert(path);
        return runtime_.read(path);
    }

private:
    void enter(const auto& work) {
        if (nested_entries >= most_nested_entries)
            return fail({formatted("scripts call each other over {} deep", most_nested_entries).c_str()});
        // It is running now, so one that has failed before has been brought back by a snapshot.
        if (depth_++ == 0) has_failed = false;
        ++nested_entries, ++scripts_under_way;
        work();
        --nested_entries, --scripts_under_way;
        if (--depth_ > 0) return;
        // It may have started something after it was stopped.
        if (!is_running) context->calls.world().release(Script::owner);
        if (dropped_.empty() || !instance_) return;
        dropping_.swap(dropped_);
        runtime_.plugin.drop(instance_, dropping_.data(), dropping_.size());
        dropping_.clear();
    }

    Value pass(std::span<const Value> arguments, const auto& work) {
        Value result;
        if (!is_running || !instance_) return result;
        abi::Exported nested;
        const std::span<const OsierValue> given = (depth_ == 0 ? arguments_ : nested).assign(arguments, *this);
        enter([&] {
            OsierValue returned{};
            work(given, returned);
            Result<Value> read = import(returned);
            if (!read) return fail({("what it returned cannot be passed on: " + read.error().message).c_str()});
            result = std::move(*read);
        });
        return result;
    }

    std::shared_ptr<const Program> program_;
    Runtime& runtime_;
    void* instance_ = nullptr;
    int depth_ = 0;
    abi::Exported arguments_;
    std::vector<std::uint64_t> dropped_, dropping_;
};

class PluginHost final : public ScriptHost {
public:
    PluginHost(const Language& language, std::shared_ptr<Runtime> runtime)
        : language_(language), runtime_(std::move(runtime)) {}

    Result<std::shared_ptr<Script>> make(const std::string& path) override {
        std::shared_ptr<const Program>& program = programs_[path];
        if (!program || (program->error && !path.starts_with("res://"))) program = compile(path);
        if (program->error) return std::unexpected(*program->error);
        return std::make_shared<PluginScript>(program);
    }

    Result<bool> begin_reload(const std::string& file) override {
        runtime_->workshop.forget(file);
        Result<bool> is_module = runtime_->modules.contains(file);
        for (auto& [path, program] : programs_) {
            if (path != file && !program->includes.contains(file)) continue;
            replaced_.push_back(std::exchange(program, compile(path)));
            if (program->error) is_module = std::unexpected(*program->error);
        }
        return is_module;
    }

    void end_reload(bool succeeded) override {
        for (const std::shared_ptr<const Program>& old : std::views::reverse(std::exchange(replaced_, {})))
            if (!succeeded && !old->error) programs_[old->path] = old;
    }

private:
    std::shared_ptr<const Program> compile(const std::string& path) {
        const auto program = std::make_shared<Program>(runtime_, path);
        Workshop& workshop = runtime_->workshop;
        workshop.files_read.clear();
        runtime_->compiling = path;
        if (const Result<void> compiled = fill(*program); !compiled) program->error = compiled.error();
        runtime_->compiling.clear();
        workshop.files_read.erase(path);
        runtime_->modules.insert_range(program->includes = workshop.files_read);
        return program;
    }

    Result<void> fill(Program& program) {
        const Result<Source> source = runtime_->workshop.read(program.path);
        if (!source) return fail(source);
        program.text = source->text;
        if (language_.build) {
            const Result<std::filesystem::path> built = runtime_->shipment
                                                            ? runtime_->shipment->built_from(program.path)
                                                            : language_.build(runtime_->workshop, program.path);
            if (!built && built.error().code == ErrorCode::reported) return fail(built);
            if (!built) {
                runtime_->workshop.report(Severity::error, program.path, 0, 0, built.error().text());
                return fail(ErrorCode::reported, "the script cannot be compiled");
            }
            program.built = built->string();
        }
        program.source = {program.path.c_str(), program.text.c_str(), program.text.size(), program.built.c_str()};
        program.compiled = runtime_->plugin.compile(runtime_->state, &program.source);
        if (!program.compiled) return fail(ErrorCode::reported, "the script has errors");
        return {};
    }

    const Language& language_;
    std::shared_ptr<Runtime> runtime_;
    std::map<std::string, std::shared_ptr<const Program>> programs_;
    std::vector<std::shared_ptr<const Program>> replaced_;
};

}  // namespace

Result<const OsierHost*> open_plugin_of(const Language& language) {
    const Result<os::SharedLibrary> library = os::SharedLibrary::open_plugin(std::string(language.id));
    const auto entry =
        reinterpret_cast<decltype(&osier_script_host)>(library ? library->find("osier_script_host") : nullptr);
    if (!entry)
        return fail(ErrorCode::not_found,
                    formatted("this build has no plug-in for {}; {}", language.name, language.to_install));
    const OsierHost* plugin = entry();
    if (plugin->version == OSIER_ABI_VERSION) return plugin;
    return fail(ErrorCode::unsupported, formatted("the {} plug-in is for version {} of the C interface, and this is {}",
                                                  language.name, plugin->version, OSIER_ABI_VERSION));
}

Result<std::unique_ptr<ScriptHost>> make_plugin_host(World& world, const Language& language,
                                                     ScriptHost::OnFault on_fault,
                                                     const std::filesystem::path& shipped_folder) {
    std::optional<Shipment> shipment;
    if (!shipped_folder.empty()) {
        Result<Shipment> read = Shipment::read(shipped_folder, language);
        if (!read) return fail(read);
        shipment = std::move(*read);
    }
    const Result<std::filesystem::path> toolchain = shipment                  ? shipment->toolchain
                                                    : language.find_toolchain ? language.find_toolchain()
                                                                              : "";
    if (!toolchain) return fail(toolchain);
    const Result<const OsierHost*> plugin = open_plugin_of(language);
    if (!plugin) return fail(plugin);
    const auto runtime = std::make_shared<Runtime>(world, language, **plugin, *toolchain);
    runtime->on_fault = std::move(on_fault);
    Workshop& workshop = runtime->workshop;
    const Result<std::filesystem::path> support = shipment           ? shipment->support
                                                  : language.prepare ? language.prepare(workshop)
                                                                     : "";
    if (!support) return fail(support);
    workshop.support = *support;
    runtime->shipment = std::move(shipment);

    OsierSetup& setup = runtime->setup;
    setup = {&abi::table(),
             runtime.get(),
             workshop.toolchain.c_str(),
             workshop.support.c_str(),
             world.limits().script_seconds,
             world.limits().script_bytes};
    for (std::size_t hook = 0; hook < hook_names.size(); ++hook)
        std::ranges::copy(hook_names[hook], setup.hook_names[hook]);
    runtime->state = (*plugin)->open(&setup);
    if (!runtime->state) return fail(ErrorCode::reported, formatted("{} cannot be started", language.name));
    return std::make_unique<PluginHost>(language, runtime);
}

}  // namespace osier
