#include <ranges>

#include "assets/gltf/document.hpp"

namespace osier::gltf {
namespace {

Affine3 affine_of(const float* m) {
    return Affine3::from_columns({m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]});
}

Transform3D transform_of(const Json& node) {
    if (node["matrix"])
        return Transform3D::from_matrix(affine_of(node["matrix"].floats(std::array<float, 16>{}).data()));
    return {node["translation"].floats(Vec3{}), normalize(node["rotation"].floats(Quat{})),
            node["scale"].floats(Vec3{1, 1, 1})};
}

ModelCamera camera_of(const Json& camera) {
    const bool orthographic = camera["type"].text() == "orthographic";
    const Json lens = camera[orthographic ? "orthographic" : "perspective"];
    return {orthographic, orthographic ? 2 * std::abs(lens["ymag"].number()) : lens["yfov"].number(),
            lens["znear"].number(), lens["zfar"].number(ModelCamera{}.far)};
}

ModelLight light_of(const Json& light) {
    using Kind = ModelLight::Kind;
    const std::string type = light["type"].text();
    const Vec3 color = light["color"].floats(Vec3{1, 1, 1});
    return {type == "directional" ? Kind::ray
            : type == "spot"      ? Kind::spot
                                  : Kind::point,
            {color.x, color.y, color.z, 1},
            light["intensity"].number(1),
            light["range"].number(0),
            light["spot"]["innerConeAngle"].number(0),
            light["spot"]["outerConeAngle"].number(pi / 4)};
}

Skin skin_of(Document& document, const Json& entry, std::size_t node_count) {
    Skin skin{entry["name"].text("")};
    for (const Json& joint : entry["joints"].items())
        skin.bones.push_back(static_cast<std::uint32_t>(joint.index(node_count)));
    if (skin.bones.empty()) entry.refuse("has no joints");
    skin.inverse_bind.resize(skin.bones.size());
    if (const Json accessor = entry["inverseBindMatrices"]) {
        const std::vector<float> numbers = document.floats(accessor, 16);
        if (numbers.size() / 16 < skin.bones.size()) accessor.refuse("has fewer matrices than the skin has joints");
        for (std::size_t i = 0; i < skin.bones.size(); ++i) skin.inverse_bind[i] = affine_of(&numbers[i * 16]);
    }
    return skin;
}

using Children = std::vector<std::vector<std::uint32_t>>;

std::vector<std::uint32_t> depth_first(const Children& children, const std::vector<std::uint32_t>& roots) {
    std::vector<std::uint32_t> order, pending(roots.rbegin(), roots.rend());
    while (!pending.empty()) {
        order.push_back(pending.back());
        pending.pop_back();
        pending.append_range(std::views::reverse(children[order.back()]));
    }
    return order;
}

void read_hierarchy(const Document& document, const std::vector<Json>& entries, Model& model) {
    Children children(entries.size());
    for (std::size_t parent = 0; parent < entries.size(); ++parent) {
        for (const Json& child : entries[parent]["children"].items()) {
            ModelNode& node = model.nodes[child.index(entries.size())];
            if (node.parent >= 0) child.refuse("is a node that already has a parent");
            node.parent = static_cast<int>(parent);
            children[parent].push_back(static_cast<std::uint32_t>(child.count()));
        }
    }
    std::vector<std::uint32_t> roots;
    for (std::uint32_t node = 0; node < entries.size(); ++node)
        if (model.nodes[node].parent < 0) roots.push_back(node);
    if (depth_first(children, roots).size() != entries.size())
        refuse("its nodes' children form a cycle", ErrorCode::cycle);

    if (const std::vector<Json> scenes = document["scenes"].items(); !scenes.empty()) {
        roots.clear();
        std::vector<bool> listed(entries.size());
        for (const Json& root :
             scenes[document["scene"] ? document["scene"].index(scenes.size()) : 0]["nodes"].items()) {
            // Some exporters list children, or a node twice; each is still reached once from its root.
            const std::size_t node = root.index(entries.size());
            if (model.nodes[node].parent < 0 && !listed[node]) roots.push_back(static_cast<std::uint32_t>(node));
            listed[node] = true;
        }
    }
    model.scene = depth_first(children, roots);
    if (model.scene.empty() && !entries.empty())
        document.warn("its default scene lists no root node, so it shows nothing");
}

}  // namespace

void read_nodes(Document& document, Model& model) {
    const std::vector<Json> entries = document["nodes"].items(), meshes = document["meshes"].items();
    for (const Json& camera : document["cameras"].items()) model.cameras.push_back(camera_of(camera));
    for (const Json& light : document["extensions"]["KHR_lights_punctual"]["lights"].items())
        model.lights.push_back(light_of(light));
    for (const Json& skin : document["skins"].items()) model.skins.push_back(skin_of(document, skin, entries.size()));

    for (const Json& entry : entries) {
        ModelNode node{
            .name = entry["name"].text(""),
            .transform = transform_of(entry),
            .mesh = entry["mesh"].optional_index(model.meshes.size()),
            .skin = entry["skin"].optional_index(model.skins.size()),
            .camera = entry["camera"].optional_index(model.cameras.size()),
            .light = entry["extensions"]["KHR_lights_punctual"]["light"].optional_index(model.lights.size())};
        if (node.name.empty()) node.name = formatted("node_{}", model.nodes.size());
        if (node.mesh >= 0) {
            const std::size_t mesh = entry["mesh"].count(), joints_used = model.meshes[mesh].joint_bounds.size();
            node.morph_weights = (entry["weights"] ? entry["weights"] : meshes[mesh]["weights"]).numbers();
            node.morph_weights.resize(model.meshes[mesh].morph_reach.size());
            if (node.skin >= 0 && joints_used > model.skins[entry["skin"].count()].bones.size())
                entry.refuse(
                    formatted("has a mesh that uses joint {}, which is out of range for its skin", joints_used - 1));
        }
        model.nodes.push_back(std::move(node));
    }
    read_hierarchy(document, entries, model);
}

}  // namespace osier::gltf
