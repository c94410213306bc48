#include "cli/commands.hpp"
#include "osier/engine/reports.hpp"

namespace osier::cli {

Result<void> inspect(const InspectArguments& arguments, const Host& host) {
    auto place = ProjectPlace::of(arguments.file);
    if (!place) return fail(place);
    if (!is_model_file(place->path))
        return fail(ErrorCode::unsupported, "this is not a .glb, .gltf or .fbx model", {arguments.file});
    place->project_file.clear();  // Its settings don't bear on a model.
    const auto engine = Engine::open(*place, engine_options(host));
    const auto model = engine ? (*engine)->assets().load<Model>(place->path) : fail(engine);
    const auto pose = model ? pose_model(**engine, place->path, arguments.clip, arguments.time) : fail(model);
    if (!pose) return fail(pose);
    host.out << (arguments.json ? model_json : model_text)(**model, place->path, *pose);
    return {};
}

}  // namespace osier::cli
