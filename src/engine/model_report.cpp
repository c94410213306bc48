#include "osier/core/json_writer.hpp"
#include "osier/engine/reports.hpp"

namespace osier {
namespace {

Bounds exact_bounds(const draw::DrawList& list) {
    Bounds bounds;
    for_each_vertex(list, [&](Vec3 point) { bounds.include(point); });
    return bounds.empty() ? Bounds{{}, {}} : bounds;
}

struct Part {
    std::string name;
    std::vector<std::pair<std::string_view, double>> figures;
    const std::vector<ClipEvent>* markers = nullptr;  ///< Of a clip.
};

struct Section {
    std::string_view title, selector;
    std::vector<Part> parts;
};

std::array<Section, 5> sections_of(const Model& model) {
    Section meshes{"meshes", "mesh"}, materials{"materials", "mat"}, textures{"textures", "tex"},
        skeletons{"skeletons", "skeleton"}, clips{"clips", "anim"};
    for (const Mesh& mesh : model.meshes) {
        std::size_t vertices = 0;
        for (const Surface& surface : mesh.surfaces) vertices += surface.vertices.size();
        meshes.parts.push_back(
            {mesh.name,
             {{"surfaces", mesh.surfaces.size()}, {"vertices", vertices}, {"blend_shapes", mesh.morph_reach.size()}}});
    }
    for (const Handle<Material>& material : model.materials) materials.parts.push_back({material->name});
    for (const auto& [name, texture] : std::views::zip(model.texture_names, *model.textures)) {
        const Size size = texture.image ? texture.image->size : Size{};
        textures.parts.push_back({name, {{"width", size.width}, {"height", size.height}}});
    }
    for (const Skin& skin : model.skins) skeletons.parts.push_back({skin.name, {{"joints", skin.bones.size()}}});
    for (const Clip& clip : model.clips)
        clips.parts.push_back({clip.name, {{"duration", clip.end}, {"channels", clip.channels.size()}}, &clip.events});
    return {meshes, materials, textures, skeletons, clips};
}

std::array<float, 3> parts_of(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

void for_each_vertex(const draw::DrawList& list, const std::function<void(Vec3)>& visit) {
    list.meshes.for_each([&](draw::Slot, const draw::MeshItem& item) {
        const draw::Palette* palette = list.palettes.find(item.palette);
        const auto joints = palette ? std::span(palette->joints) : std::span<const Affine3>();
        for (const Surface& surface : item.mesh->surfaces)
            for (std::size_t vertex = 0; vertex < surface.vertices.size(); ++vertex)
                visit(item.transform.point(surface.deformed(vertex, item.morph_weights, joints)));
    });
}

Result<ModelPose> pose_model(Engine& engine, std::string_view path, std::string_view clip, double time) {
    const auto model = engine.assets().load<Model>(path);
    const std::unique_ptr<World> world = engine.make_world();
    const Result<NodeId> root = model ? spawn(*world, path) : fail(model);
    if (!root) return fail(root);
    if (!clip.empty()) {
        const auto player =
            engine.assets().load<Clip>(formatted("{}:anim[{}]", path, clip)).and_then([&](const Handle<Clip>& loaded) {
                return world->create<AnimationPlayer>(
                    *root, "Player", {.animation = loaded, .paused = true, .playback = Playback::once, .time = time});
            });
        if (!player) return fail(player);
    }
    step(*world, 0);

    std::map<int, Affine3> found;
    if (const NodeId skeleton = skeleton_of(*world, *root))
        for (const auto& [bone, matrix] :
             std::views::zip(world->get<Skeleton3D>(skeleton)->skeleton->bones, bone_matrices(*world, skeleton)))
            found[bone.source_node] = matrix;
    for (const NodeId id : world->descendants(*root))
        found.try_emplace(world->source_node(id), world->world_matrix(id));

    ModelPose pose{.bounds = exact_bounds(draw_list(*world))};
    for (const std::uint32_t node : (*model)->scene) pose.nodes.insert(found.extract(static_cast<int>(node)));
    return pose;
}

std::string model_json(const Model& model, std::string_view path, const ModelPose& pose) {
    JsonWriter json;
    json.begin_object();
    for (const Section& section : sections_of(model)) {
        json.key(section.title).begin_array();
        for (const auto& [index, part] : std::views::enumerate(section.parts)) {
            json.begin_object()
                .key("name")
                .string(part.name)
                .key("selector")
                .string(formatted("{}:{}[{}]", path, section.selector, index));
            for (const auto& [name, figure] : part.figures) json.key(name).number(figure);
            if (part.markers) {
                json.key("markers").begin_array();
                for (const ClipEvent& marker : *part.markers)
                    json.begin_object().key("name").string(marker.name).key("time").number(marker.time).end_object();
                json.end_array();
            }
            json.end_object();
        }
        json.end_array();
    }
    json.key("nodes").begin_array();
    for (const ModelNode& node : model.nodes)
        json.begin_object().key("name").string(node.name).key("parent").number(node.parent).end_object();
    json.end_array().key("pose").begin_object().key("nodes").begin_object();
    for (const auto& [node, matrix] : pose.nodes) json.key(std::to_string(node)).numbers(matrix.column_major());
    json.end_object()
        .key("bounds")
        .begin_object()
        .key("min")
        .numbers(parts_of(pose.bounds.low))
        .key("max")
        .numbers(parts_of(pose.bounds.high));
    return json.end_object().end_object().end_object().finish();
}

std::string model_text(const Model& model, std::string_view path, const ModelPose& pose) {
    const auto point = [](Vec3 v) { return formatted("({:.4g}, {:.4g}, {:.4g})", v.x, v.y, v.z); };
    std::string text = formatted("{}, from {} to {}\n", path, point(pose.bounds.low), point(pose.bounds.high));
    for (const Section& section : sections_of(model)) {
        if (!section.parts.empty()) text += formatted("\n{}\n", section.title);
        for (const auto& [index, part] : std::views::enumerate(section.parts)) {
            text += formatted("  {:14} {}", formatted(":{}[{}]", section.selector, index),
                              part.name.empty() ? "(no name)" : part.name);
            for (const auto& [name, figure] : part.figures) text += formatted(", {} {:g}", name, figure);
            text += '\n';
            if (!part.markers) continue;
            for (const ClipEvent& marker : *part.markers)
                text += formatted("  {:14}   marker {} at {:g}\n", "", marker.name, marker.time);
        }
    }
    text += "\nnodes\n";
    std::vector<std::size_t> depth(model.nodes.size());
    for (const auto index : model.scene) {
        const ModelNode& node = model.nodes[index];
        constexpr std::size_t deepest_indent = 32;
        if (node.parent >= 0) depth[index] = std::min(depth[static_cast<std::size_t>(node.parent)] + 1, deepest_indent);
        text += formatted("  {:14} {}{} at {}{}\n", formatted("node_{}", index), std::string(2 * depth[index], ' '),
                          node.name, point(pose.nodes.at(static_cast<int>(index)).origin()),
                          node.mesh >= 0 ? formatted(", mesh[{}]", node.mesh) : "");
    }
    return text;
}

}  // namespace osier
