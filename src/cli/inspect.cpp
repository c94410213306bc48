#include "cli/commands.hpp"
#include "osier/engine/reports.hpp"
#include "osier/puppet/report.hpp"

namespace osier::cli {
namespace {

Result<std::string> report_on_model(Engine& engine, const std::string& path, const InspectArguments& arguments) {
    const auto model = engine.assets().load<Model>(path);
    const auto pose = model ? pose_model(engine, path, arguments.clip, arguments.time) : fail(model);
    if (!pose) return fail(pose);
    return (arguments.json ? model_json : model_text)(**model, path, *pose);
}

Result<std::string> report_on_puppet(Engine& engine, const std::string& path, const InspectArguments& arguments) {
    if (!arguments.clip.empty())
        return fail(ErrorCode::unsupported, "--clip poses a model, and this is a puppet", {arguments.file});
    const auto loaded = puppet::load_puppet(engine.assets(), path);
    if (!loaded) return fail(loaded);
    return arguments.json ? puppet::report_json(**loaded) : puppet::report_text(**loaded, path);
}

}  // namespace

Result<void> inspect(const InspectArguments& arguments, const Host& host) {
    auto place = ProjectPlace::of(arguments.file);
    if (!place) return fail(place);
    const bool is_puppet = puppet::is_puppet_file(place->path) || extension_of(place->path) == ".json";
    if (!is_puppet && !is_model_file(place->path))
        return fail(ErrorCode::unsupported, "this is not a .glb, .gltf or .fbx model, or an .inp or .inx puppet",
                    {arguments.file});
    place->project_file.clear();  // Its settings don't bear on either.
    const auto engine = Engine::open(*place, engine_options(host));
    if (!engine) return fail(engine);
    const auto report = (is_puppet ? report_on_puppet : report_on_model)(**engine, place->path, arguments);
    if (!report) return fail(report);
    host.out << *report;
    return {};
}

}  // namespace osier::cli
