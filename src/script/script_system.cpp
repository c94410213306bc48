#include "osier/scene/api.hpp"
#include "osier/script/scripts.hpp"
#include "osier/script/shipping.hpp"
#include "script/lua/host.hpp"
#include "script/plugin_host.hpp"

namespace osier {
namespace {

constexpr std::string_view lua_extension = ".lua";

/// Null for Lua, and for what is no script.
const Language* language_of(std::string_view extension) {
    for (const Language* language : languages())
        if (std::ranges::contains(language->extensions, extension)) return language;
    return nullptr;
}

bool is_source_of_scripts(std::string_view extension) {
    const auto includes = [&](const Language* own) { return std::ranges::contains(own->header_extensions, extension); };
    return extension == lua_extension || language_of(extension) || std::ranges::any_of(languages(), includes);
}

/// For the hooks that are too rare to be looked up ahead.
std::optional<List> call_hook(Script& script, std::array<const char*, 2> names, std::span<const Value> arguments) {
    for (const char* name : names)
        if (std::optional<List> results = script.is_running ? script.call(name, arguments) : std::nullopt)
            return results;
    return std::nullopt;
}

/// Keeps each node's running scripts in step with its list of paths, and calls their hooks in tree order.
class ScriptSystem final : public System, private ScriptRunner {
public:
    explicit ScriptSystem(World& world) : world_(world) {
        world.watch<Node>(state_.changed, Change::scripted);
        world.watch<Node>(state_.moved, Change::reparented);
        world.set_script_runner(this);
    }

    void run(Phase phase, double dt) override {
        if (phase == Phase::input) start_new();
        if (phase == Phase::fixed) update(Hook::fixed_update, dt);
        if (phase == Phase::update) update(Hook::update, dt);
        if (phase == Phase::late) update(Hook::late_update, dt);
    }

    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override {
        set_all_running(false);
        state_ = std::any_cast<State>(saved);
        set_all_running(true);
    }
    void hash(Hasher& hasher) const override {
        for (const Attached& attached : state_.attached.values())
            for (const Slot& slot : attached.slots) hasher.add(slot.script != nullptr);
    }

    Result<std::shared_ptr<Script>> make(const std::string& path) {
        const std::string extension = extension_of(path);
        const Language* language = language_of(extension);
        if (!language && extension != lua_extension)
            return fail(ErrorCode::unsupported, "no script host is installed for it");
        const std::string_view name = language ? language->name : "Lua";
        if (!hosts_.contains(name)) {
            const auto tell = [this](Owner owner, const ScriptFault& fault) { on_fault(owner, fault); };
            hosts_.emplace(name, language ? make_plugin_host(world_, *language, tell, shipped_folder)
                                          : lua::make_host(world_, tell));
        }
        const auto& host = hosts_.at(name);
        if (host) return (*host)->make(full_path(path));
        if (host.error().code != ErrorCode::reported)
            world_.assets().diagnostics().report(Severity::error,
                                                 {host.error().code,
                                                  formatted("{} scripts cannot run: {}", name, host.error().text()),
                                                  {world_.assets().files().shown_path(path)}});
        return fail(ErrorCode::reported, "its language cannot run");
    }

    void stop_under(NodeId top) override;
    void reload(const std::string& file);

    [[nodiscard]] ScriptVariables save_variables() {
        ScriptVariables saved;
        // A copy, since a hook may do anything.
        for (const std::shared_ptr<Script>& script : Scripts(state_.order))
            if (std::optional<List> results = call_hook(*script, {"OnSave", "on_save"}, {}))
                saved.emplace_back(script, std::move(*results));
        return saved;
    }

    std::filesystem::path shipped_folder;  ///< Empty unless the game has been exported.
    bool only_checks = false;
    bool is_held = false;

private:
    using Scripts = std::vector<std::shared_ptr<Script>>;
    /// One path of a node.
    struct Slot {
        std::string path;
        std::shared_ptr<Script> script;  ///< Null once it has stopped or failed.
        bool uses_modules = false;       ///< As of then.
        bool is_off = false;             ///< By its own wish, so a reload leaves it off.
    };
    struct Attached {
        NodeId node;
        std::vector<Slot> slots;
    };
    struct State {
        ChangeList changed, moved;
        SparseMap<Attached> attached;
        Scripts order;           ///< With some that have stopped.
        std::size_t sorted = 0;  ///< Those beyond are new.
        bool any_stopped = false;
        std::uint32_t scripts_made = 0;
    };

    [[nodiscard]] std::span<Slot> slots_of(NodeId node) {
        Attached* attached = state_.attached.find(node.index);
        return attached && attached->node == node ? std::span(attached->slots) : std::span<Slot>();
    }

    [[nodiscard]] Scripts running_on(NodeId node) {
        Scripts found;
        for (const Slot& slot : slots_of(node))
            if (slot.script) found.push_back(slot.script);
        return found;
    }

    [[nodiscard]] bool is_under(NodeId node, NodeId top) const {
        while (node && node != top) node = world_.parent(node);
        return node == top;
    }

    void set_all_running(bool running) {
        for (const Attached& attached : state_.attached.values())
            for (const Slot& slot : attached.slots)
                if (slot.script) slot.script->is_running = running;
    }

    /// Tree order, and on one node the order of its list.
    [[nodiscard]] auto comes_first() const {
        return [this](const std::shared_ptr<Script>& a, const std::shared_ptr<Script>& b) {
            return a->owner.node == b->owner.node
                       ? std::pair(a->place, a->owner.script) < std::pair(b->place, b->owner.script)
                       : world_.precedes(a->owner.node, b->owner.node);
        };
    }

    std::shared_ptr<Script> make_for(NodeId node, const std::string& path);
    void take_changes(Scripts& fresh, Scripts& removed);
    void launch(Scripts& fresh);
    void start_new() override;
    void retire(const std::shared_ptr<Script>& script);
    void stop(const std::shared_ptr<Script>& script, std::initializer_list<Hook> hooks);
    void on_fault(Owner owner, const ScriptFault& fault);
    void disable(Owner owner) override;
    Result<List> call(NodeId node, std::string_view function, std::span<const Value> arguments) override;
    bool try_reload(const std::set<std::string>& files);
    void put_in_order();
    void update(Hook hook, double dt);

    World& world_;
    std::map<std::string_view, Result<std::unique_ptr<ScriptHost>>> hosts_;  ///< By language.
    State state_;
    Scripts on_trial_;  ///< Fresh copies that have not yet replaced the old ones.
    bool trial_failed_ = false;
    std::set<std::string> rejected_;  ///< Files whose last save is not the version that runs.
    std::vector<const Script*> stopping_;
};

std::shared_ptr<Script> ScriptSystem::make_for(NodeId node, const std::string& path) {
    const Result<std::shared_ptr<Script>> made = make(path);
    // The scene's reader has already warned of a language that nothing runs.
    if (!made && made.error().code != ErrorCode::reported &&
        (made.error().code != ErrorCode::unsupported || world_.origin(node).file == 0)) {
        if (made.error().where.line != 0)
            world_.assets().diagnostics().report(Severity::error, made.error());
        else
            world_.warn(node, formatted("cannot load \"{}\": {}", path, made.error().text()));
    }
    if (!made || only_checks) return nullptr;
    (*made)->owner = {node, ++state_.scripts_made};
    return *made;
}

void ScriptSystem::take_changes(Scripts& fresh, Scripts& removed) {
    state_.changed.drain([&](NodeId node) {
        std::vector<Slot> old(std::from_range, slots_of(node)), slots;
        for (const std::string& path :
             world_.scripts(node) ? std::span(world_.scripts(node)->paths) : std::span<const std::string>()) {
            if (const auto kept = std::ranges::find(old, path, &Slot::path); kept != old.end()) {
                slots.push_back(std::move(*kept));
                old.erase(kept);
            } else if (slots.emplace_back(path, make_for(node, path)).script) {
                slots.back().script->place = slots.size() - 1;
                fresh.push_back(slots.back().script);
            }
        }
        for (const Slot& slot : old)
            if (slot.script) removed.push_back(slot.script);
        if (!slots.empty())
            state_.attached[node.index] = {node, std::move(slots)};
        else if (!old.empty())
            state_.attached.erase(node.index);
    });
}

void ScriptSystem::launch(Scripts& fresh) {
    std::erase_if(fresh, [&](const auto& script) { return !world_.valid(script->owner.node); });
    std::ranges::sort(fresh, comes_first());
    state_.order.append_range(fresh);
    for (const auto& script : fresh)
        if (script->is_running) script->load();
    for (const Hook hook : {Hook::create, Hook::enable, Hook::start})
        for (const auto& script : fresh)
            if (script->is_running && script->has(hook)) script->run(hook, 0);
}

void ScriptSystem::start_new() {
    if (state_.changed.empty() || is_held) return;
    Scripts fresh, removed;
    take_changes(fresh, removed);
    for (const auto& script : removed) {
        if (world_.valid(script->owner.node)) stop(script, {Hook::disable, Hook::destroy, Hook::stop});
        retire(script);
    }
    launch(fresh);
}

void ScriptSystem::retire(const std::shared_ptr<Script>& script) {
    script->is_running = false;
    state_.any_stopped = true;
    world_.release(script->owner);
    for (Slot& slot : slots_of(script->owner.node))
        if (slot.script == script) slot = {slot.path, nullptr, script->uses_modules, slot.is_off};
}

void ScriptSystem::stop(const std::shared_ptr<Script>& script, std::initializer_list<Hook> hooks) {
    if (std::ranges::contains(stopping_, script.get())) return;
    stopping_.push_back(script.get());
    for (const Hook hook : hooks)
        if (script->is_running && script->has(hook)) script->run(hook, 0);
    stopping_.pop_back();
    retire(script);
}

void ScriptSystem::stop_under(NodeId top) {
    // A last hook may move a node out of harm's way, or put more there, whose hooks may do so in turn.
    constexpr int most_rounds = 8;
    for (int round = 0; round <= most_rounds && world_.valid(top) && !state_.attached.empty(); ++round) {
        Scripts doomed = running_on(top);
        for (const NodeId node : world_.descendants(top)) doomed.append_range(running_on(node));
        std::erase_if(doomed, [&](const auto& script) { return std::ranges::contains(stopping_, script.get()); });
        if (doomed.empty()) return;
        for (const auto& script : doomed) {
            if (!state_.moved.empty() && !is_under(script->owner.node, top)) continue;
            if (round < most_rounds)
                stop(script, {Hook::disable, Hook::destroy, Hook::stop});
            else
                retire(script);
        }
    }
}

void ScriptSystem::on_fault(Owner owner, const ScriptFault& fault) {
    world_.assets().diagnostics().report(
        Severity::error, fault.where.file != 0 ? fault.where : world_.origin(owner.node), fault.message, fault.stack);
    Scripts candidates = running_on(owner.node);
    candidates.append_range(on_trial_);
    for (const auto& script : candidates) {
        if (script->owner != owner) continue;
        trial_failed_ |= std::ranges::contains(on_trial_, script);
        retire(script);
    }
}

void ScriptSystem::disable(Owner owner) {
    for (Slot& slot : slots_of(owner.node)) slot.is_off |= slot.script && slot.script->owner == owner;
    Scripts candidates = running_on(owner.node);
    candidates.append_range(on_trial_);
    for (const auto& script : candidates)
        if (script->owner == owner) stop(script, {Hook::disable});
}

Result<List> ScriptSystem::call(NodeId node, std::string_view function, std::span<const Value> arguments) {
    const Scripts candidates = running_on(node);
    for (const auto& script : candidates)
        if (std::optional<List> results = script->is_running ? script->call(function, arguments) : std::nullopt)
            return std::move(*results);
    // One script's failure must not spread to all that call it.
    if (std::ranges::contains(slots_of(node), nullptr, &Slot::script)) return List{};
    return fail(ErrorCode::not_found,
                candidates.empty() ? formatted("'{}' has no script", world_.name(node))
                                   : formatted("the script of '{}' has no function '{}'", world_.name(node), function));
}

void ScriptSystem::reload(const std::string& file) {
    if (!is_source_of_scripts(extension_of(file))) return;
    // An edit may span a script and its module, neither of which works with the other's old version.
    rejected_.insert(file);
    if (try_reload(rejected_))
        rejected_.clear();
    else if (rejected_.size() > 1 && try_reload({file}))
        rejected_.erase(file);
}

bool ScriptSystem::try_reload(const std::set<std::string>& files) {
    bool is_module = false;
    trial_failed_ = false;
    for (const auto& host : std::views::values(hosts_)) {
        if (!host) continue;
        for (const std::string& file : files) {
            // Of several, the others have been reported, and the last is tried alone next.
            Diagnostics& diagnostics = world_.assets().diagnostics();
            diagnostics.mute(files.size() > 1);
            const Result<bool> begun = (*host)->begin_reload(file);
            if (!begun && begun.error().code != ErrorCode::reported) diagnostics.report(Severity::error, begun.error());
            diagnostics.mute(false);
            trial_failed_ |= !begun;
            is_module |= begun.value_or(false);
        }
    }
    // Only a module ties files together. Else a script that was rejected has nothing new to try.
    trial_failed_ |= files.size() > 1 && !is_module;
    std::vector<std::tuple<NodeId, std::size_t, std::shared_ptr<Script>>> replacements;
    for (const Attached& attached : state_.attached.values()) {
        for (const auto& [index, slot] : std::views::enumerate(attached.slots)) {
            const bool is_stale = files.contains(full_path(slot.path)) ||
                                  (is_module && (slot.script ? slot.script->uses_modules : slot.uses_modules));
            if (trial_failed_ || !is_stale || slot.is_off || !world_.valid(attached.node)) continue;
            const std::shared_ptr<Script> script = make_for(attached.node, slot.path);
            trial_failed_ |= !script;
            if (!script) continue;
            script->place = static_cast<std::size_t>(index);
            replacements.emplace_back(attached.node, index, on_trial_.emplace_back(script));
        }
    }
    if (Scripts fresh = on_trial_; !trial_failed_) launch(fresh);
    on_trial_.clear();

    for (const auto& [node, index, script] : replacements) {
        if (trial_failed_ || !world_.valid(node) || index >= slots_of(node).size()) {
            retire(script);
            continue;
        }
        if (const std::shared_ptr<Script> old = slots_of(node)[index].script) retire(old);
        slots_of(node)[index].script = script->is_running ? script : nullptr;
    }
    for (const auto& host : std::views::values(hosts_))
        if (host) (*host)->end_reload(!trial_failed_);
    return !trial_failed_;
}

void ScriptSystem::put_in_order() {
    Scripts& order = state_.order;
    if (std::exchange(state_.any_stopped, false)) {
        const auto has_stopped = [](const auto& script) { return !script->is_running; };
        state_.sorted -=
            static_cast<std::size_t>(std::ranges::count_if(std::span(order).first(state_.sorted), has_stopped));
        std::erase_if(order, has_stopped);
    }
    bool any_moved = false;
    state_.moved.drain([&](NodeId node) { any_moved |= world_.valid(node); });
    if ((any_moved || order.size() > state_.sorted + 64) && !std::ranges::is_sorted(order, comes_first()))
        std::ranges::sort(order, comes_first());
    else if (!any_moved)
        for (auto next = order.begin() + static_cast<std::ptrdiff_t>(state_.sorted); next != order.end(); ++next)
            std::rotate(std::upper_bound(order.begin(), next, *next, comes_first()), next, next + 1);
    state_.sorted = order.size();
}

void ScriptSystem::update(Hook hook, double dt) {
    start_new();
    put_in_order();
    // By index, since a script may start others. Those wait for the next time.
    for (const std::size_t i : std::views::iota(0uz, state_.order.size())) {
        Script& script = *state_.order[i];
        if (!script.is_running || !script.has(hook) || world_.is_suspended(script.owner.node)) continue;
        script.run(hook, hook == Hook::fixed_update ? dt : dt * world_.rate(script.owner.node));
    }
}

}  // namespace

void register_scripts(Registry& registry) {
    registry.add_system<ScriptSystem>();
    std::vector extensions{lua_extension};
    for (const Language* language : languages()) extensions.append_range(language->extensions);
    for (const std::string_view extension : extensions) {
        registry.api().add_language(std::string(extension));
        registry.add_file_checker(std::string(extension), [](World& world, const std::string& path) {
            return world.system<ScriptSystem>().make(path).transform([](const auto&) {});
        });
    }
}

ScriptVariables save_script_variables(World& world) { return world.system<ScriptSystem>().save_variables(); }

void restore_script_variables(const ScriptVariables& saved) {
    for (const auto& [script, values] : saved) call_hook(*script, {"OnRestore", "on_restore"}, values);
}

void use_shipped_scripts(World& world, std::filesystem::path folder) {
    world.system<ScriptSystem>().shipped_folder = std::move(folder);
}

const std::filesystem::path& shipped_scripts_folder(const World& world) {
    return world.system<ScriptSystem>().shipped_folder;
}

void only_check_scripts(World& world) { world.system<ScriptSystem>().only_checks = true; }
void hold_new_scripts(World& world, bool held) { world.system<ScriptSystem>().is_held = held; }
void stop_scripts(World& world) { world.system<ScriptSystem>().stop_under(World::root()); }
void reload_scripts(World& world, const std::string& file) { world.system<ScriptSystem>().reload(file); }

}  // namespace osier
