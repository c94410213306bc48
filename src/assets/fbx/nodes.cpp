#include "assets/fbx/assimp.hpp"
#include "assets/fbx/deformers.hpp"
#include "assets/fbx/readers.hpp"

namespace osier::fbx {
namespace {

Affine3 bind_matrix(const Element& cluster, const Element& mesh_node) {
    const std::vector<double>& numbers = cluster.record["Transform"].array;
    if (numbers.size() != 16) refuse(formatted("a joint of '{}' has no bind matrix", mesh_node.name));
    const auto column = [&](std::size_t i) {
        const auto row = [&](std::size_t j) { return checked_float(numbers[4 * i + j], mesh_node); };
        return Vec3{row(0), row(1), row(2)};
    };
    return Affine3::from_columns(column(0), column(1), column(2), column(3));
}

/// A skeleton's other bones, such as its tips and sockets, join the first skin so as to be bones here too.
void add_unweighted_bones(const Document& document, Model& model) {
    std::vector<bool> is_joint(model.nodes.size());
    for (const Skin& skin : model.skins)
        for (const std::uint32_t joint : skin.bones) is_joint[joint] = true;
    std::vector<Affine3> world(model.nodes.size());
    for (const std::uint32_t index : model.scene) {
        const ModelNode& node = model.nodes[index];
        world[index] =
            (node.parent < 0 ? Affine3{} : world[static_cast<std::size_t>(node.parent)]) * node.transform.matrix();
        const std::string_view type = document.all("Model")[index]->type;
        if (is_joint[index] || (type != "LimbNode" && type != "Limb" && type != "Root")) continue;
        if (model.skins.empty()) model.skins.push_back({node.name});
        model.skins[0].bones.push_back(index);
        model.skins[0].inverse_bind.push_back(inverse(world[index]));
    }
}

}  // namespace

std::vector<NodeMeshes> read_nodes(const Document& document, Hierarchy& hierarchy, const aiScene& scene, Model& model) {
    const auto elements = document.all("Model");
    model.nodes.resize(elements.size());
    std::vector<NodeMeshes> meshes(elements.size());
    for (std::vector<const aiNode*> pending{scene.mRootNode}; !pending.empty();) {
        const aiNode& source = *pending.back();
        pending.pop_back();
        pending.append_range(std::views::reverse(std::span(source.mChildren, source.mNumChildren)));
        const std::optional<std::size_t> index = index_in(source.mName);
        if (!index) continue;

        const std::string& name = elements[*index]->name;
        model.scene.push_back(static_cast<std::uint32_t>(*index));
        model.nodes[*index] = {.name = name.empty() ? formatted("node_{}", *index) : name,
                               .parent = hierarchy.parent(*index),
                               .transform = hierarchy.place(*index, hierarchy.rest(*index))};
        for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes))
            meshes[*index].push_back(scene.mMeshes[mesh]);
    }
    return meshes;
}

void read_skins(Document& document, const Hierarchy& hierarchy, Model& model) {
    for (const Element* element : document.all("Model")) {
        ModelNode& node = model.nodes[element->index];
        const auto clusters = node.mesh < 0 ? std::vector<const Element*>() : clusters_of(*geometry_of(*element));
        if (clusters.empty()) continue;
        document.reserve(clusters.size(), sizeof(Affine3), *element);
        node.skin = static_cast<int>(model.skins.size());
        Skin& skin = model.skins.emplace_back(node.name);
        const Affine3 to_file = inverse(hierarchy.conversion(element->index));
        for (const Element* cluster : clusters) {
            const std::size_t joint = cluster->part("Model")->index;
            skin.bones.push_back(static_cast<std::uint32_t>(joint));
            skin.inverse_bind.push_back(hierarchy.conversion(joint) * bind_matrix(*cluster, *element) * to_file);
        }
        // Vertices that no cluster holds stay with the mesh's own node.
        if (model.meshes[static_cast<std::size_t>(node.mesh)].joint_bounds.size() > clusters.size()) {
            skin.bones.push_back(static_cast<std::uint32_t>(element->index));
            skin.inverse_bind.emplace_back();
        }
    }
    add_unweighted_bones(document, model);
}

}  // namespace osier::fbx
