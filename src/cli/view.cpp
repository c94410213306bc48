#include "cli/viewer/stages.hpp"
#include "osier/puppet/puppet.hpp"
#include "osier/scene/shell.hpp"

namespace osier::cli {
namespace {

/// Null for a kind of file that cannot be shown.
StageMaker stage_for(std::string_view path) {
    if (is_model_file(path)) return make_model_stage;
    if (extension_of(path) == ".ppart") return make_particle_stage;
    if (puppet::is_puppet_file(path)) return make_puppet_stage;
    return nullptr;
}

}  // namespace

Result<int> view(const ViewArguments& arguments, const Host& host) {
    auto place = ProjectPlace::of(arguments.file);
    if (!place) return fail(place);
    const StageMaker make_stage = stage_for(place->path);
    if (!make_stage) {
        const bool plays = place->path.empty() || extension_of(place->path) == ".scn";
        return fail(ErrorCode::unsupported,
                    formatted("only models, puppets and .ppart files can be viewed{}",
                              plays ? "; `osier run` plays scenes and projects" : ""),
                    {arguments.file});
    }
    place->project_file.clear();  // Its settings are for the game.
    EngineOptions options = engine_options(host, arguments.play);
    options.extend = [&](Registry& registry) {
        registry.add_system<FrameHook>();
        if (host.extend) host.extend(registry);
    };
    const auto engine = Engine::open(*place, options);
    if (!engine) return fail(engine);
    // FXAA would smear the thin lines of the grid and the timeline.
    (*engine)->world().system<Shell>().graphics.anti_alias = AntiAlias::msaa4;
    return play(**engine, *make_stage(**engine, place->path, arguments), arguments.play, host);
}

}  // namespace osier::cli
