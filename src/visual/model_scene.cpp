#include "osier/scene/scene.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

using FieldValues = std::vector<std::pair<std::string_view, Value>>;

/// A node type, and the fields that it takes from the model.
struct Content {
    std::string_view type;
    FieldValues fields;
};

/// Unlike a scene, a model may give morph weights outside 0 to 1.
const Field& file_weights() {
    static const Field field{.name = "blend_shape_weights",
                             .set = [](World& world, NodeId id, const Value& value, Decoder& decoder) {
                                 const auto node = world.edit<MeshInstance3D>(id);
                                 return node && decode(value, decoder, node->blend_shape_weights);
                             }};
    return field;
}

Content camera_content(const ModelCamera& camera) {
    if (camera.orthographic)
        return {"Camera3D",
                {{"projection", "orthographic"},
                 {"orthographic_size", camera.extent},
                 {"orthographic_near", camera.near},
                 {"orthographic_far", camera.far}}};
    return {"Camera3D",
            {{"perspective_fov_y_degrees", to_degrees(camera.extent)},
             {"perspective_near", camera.near},
             {"perspective_far", camera.far}}};
}

Content light_content(const ModelLight& light) {
    Content content{"RayLight3D", {{"color", to_srgb(light.color)}, {"intensity", light.intensity}}};
    if (light.kind == ModelLight::Kind::ray) return content;
    // With no range, it reaches to where it is too faint to see.
    content.fields.emplace_back("range",
                                light.range > 0 ? light.range : std::sqrt(std::max(light.intensity, 0.0f) / 1e-3f));
    content.type = light.kind == ModelLight::Kind::point ? "PointLight3D" : "SpotLight3D";
    if (light.kind == ModelLight::Kind::spot)
        content.fields.append_range(
            FieldValues{{"inner_angle_radians", light.inner_angle}, {"outer_angle_radians", light.outer_angle}});
    return content;
}

/// All skins share one Skeleton3D under the root. Joints are its bones and not nodes, so whatever the file
/// puts on a joint goes under a BoneAttachment3D of that joint's name.
class ModelSceneBuilder {
public:
    ModelSceneBuilder(const Model& model, const Registry& registry, std::string path)
        : model_(model),
          registry_(registry),
          path_(std::move(path)),
          placed_(model.nodes.size(), SceneNode::none),
          bone_of_(model.nodes.size(), -1) {}

    Scene run() {
        add(SceneNode::none, std::string(stem_of(path_)), {"Node3D"}, World::model_root);
        const std::vector<bool> only_bone = add_skeleton();
        for (const std::uint32_t index : model_.scene) {
            const ModelNode& node = model_.nodes[index];
            std::vector<Content> contents = contents_of(node);
            std::uint32_t holder = 0;
            if (!only_bone[index]) {
                Content own = contents.empty() ? Content{"Node3D"} : contents.front();
                if (!contents.empty()) contents.erase(contents.begin());
                own.fields.append_range(FieldValues{{"position", node.transform.position},
                                                    {"rotation", node.transform.rotation},
                                                    {"scale", node.transform.scale}});
                const std::uint32_t parent = node.parent < 0 ? 0 : node_for(static_cast<std::size_t>(node.parent));
                holder = placed_[index] = add(parent, node.name, std::move(own), static_cast<int>(index));
            } else if (!contents.empty()) {
                holder = node_for(index);
            }
            for (const Content& content : contents)
                add(holder, std::string(content.type), content, World::no_source_node);
        }
        return std::move(scene_);
    }

private:
    std::uint32_t add(std::uint32_t parent, std::string name, Content content, int source_node) {
        const auto index = static_cast<std::uint32_t>(scene_.nodes.size());
        SceneNode& node = scene_.nodes.emplace_back(std::move(name), Position{}, parent,
                                                    registry_.find_type(content.type), source_node);
        for (auto& [field, value] : content.fields)
            node.fields.emplace_back(field == file_weights().name ? &file_weights() : node.type->find_field(field),
                                     std::move(value));
        scene_.order.push_back(index);
        return index;
    }

    /// Returns which nodes exist only as bones: joints, and what lies between them.
    std::vector<bool> add_skeleton() {
        std::vector<bool> only_bone(model_.nodes.size());
        if (model_.skins.empty()) return only_bone;
        scene_.by_key[skeleton_key] =
            add(0, skeleton_key, {"Skeleton3D", {{"skeleton", path_}}}, World::no_source_node);
        const Skeleton skeleton = model_.skeleton(0, model_.skins.size());
        for (const Skin& skin : model_.skins)
            for (const std::uint32_t joint : skin.bones) only_bone[joint] = true;
        for (const std::uint32_t bone : skeleton.by_depth()) {
            const auto node = static_cast<std::size_t>(skeleton.bones[bone].source_node);
            const int parent = model_.nodes[node].parent;
            bone_of_[node] = static_cast<int>(bone);
            if (parent >= 0 && only_bone[static_cast<std::size_t>(parent)]) only_bone[node] = true;
        }
        return only_bone;
    }

    /// The scene's node for one of the model's that has been passed; for a bone, an attachment made on first need.
    std::uint32_t node_for(std::size_t index) {
        if (placed_[index] == SceneNode::none)
            placed_[index] =
                add(scene_.by_key[skeleton_key], model_.nodes[index].name,
                    {"BoneAttachment3D",
                     {{"skeleton", Symbol{skeleton_key}}, {"bone", bone_of_[index]}, {"poses_bone", true}}},
                    static_cast<int>(index));
        return placed_[index];
    }

    [[nodiscard]] std::vector<Content> contents_of(const ModelNode& node) const {
        std::vector<Content> contents;
        if (node.mesh >= 0) {
            FieldValues fields{{"mesh", formatted("{}:mesh[{}]", path_, node.mesh)},
                               {"blend_shape_weights", encode(node.morph_weights)}};
            if (node.skin >= 0)
                fields.append_range(
                    FieldValues{{"skeleton", Symbol{skeleton_key}}, {"skin", node.skin}, {"follow_skeleton", true}});
            contents.push_back({"MeshInstance3D", std::move(fields)});
        }
        if (node.camera >= 0) contents.push_back(camera_content(model_.cameras[static_cast<std::size_t>(node.camera)]));
        if (node.light >= 0) contents.push_back(light_content(model_.lights[static_cast<std::size_t>(node.light)]));
        return contents;
    }

    static constexpr const char* skeleton_key = "Skeleton";

    const Model& model_;
    const Registry& registry_;
    std::string path_;
    Scene scene_;
    std::vector<std::uint32_t> placed_;  ///< By the model's node.
    std::vector<int> bone_of_;
};

}  // namespace

Result<Scene> read_model_scene(Assets& assets, const Registry& registry, const std::string& path) {
    const auto model = assets.load<Model>(path);
    if (!model) return fail(model);
    Scene scene = ModelSceneBuilder(**model, registry, path).run();
    scene.keeps_loaded = model->slot();
    return scene;
}

}  // namespace osier
