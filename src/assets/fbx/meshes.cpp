#include <unordered_map>

#include "assets/fbx/assimp.hpp"
#include "assets/fbx/deformers.hpp"
#include "assets/fbx/mesh_arrays.hpp"
#include "assets/fbx/readers.hpp"

namespace osier::fbx {
namespace {

/// The part of a vertex's weight that may be left out without a word.
constexpr float negligible_weight = 0.1f;

Vec3 vec3(const aiVector3D& v) { return {v.x, v.y, v.z}; }

/// Moves a mesh's data from the file's space into the model's.
class Baking {
public:
    explicit Baking(const Affine3& map) : map_(map) {
        const Vec3 x = map.x_axis(), y = map.y_axis(), z = map.z_axis();
        const float sign = mirrors() ? -1 : 1;
        for_normals_ = Affine3::from_columns(cross(y, z) * sign, cross(z, x) * sign, cross(x, y) * sign, {});
    }

    [[nodiscard]] bool mirrors() const { return map_.determinant() < 0; }
    [[nodiscard]] Vec3 point(const aiVector3D& v) const { return map_.point(vec3(v)); }
    [[nodiscard]] Vec3 offset(const aiVector3D& v) const { return map_.direction(vec3(v)); }
    [[nodiscard]] Vec3 normal(const aiVector3D& v) const { return normalize(for_normals_.direction(vec3(v))); }

private:
    Affine3 map_, for_normals_;
};

Vertex vertex_of(const aiMesh& mesh, unsigned corner, const Baking& baking) {
    const auto uv = [&](unsigned set) {
        return Vec2{mesh.mTextureCoords[set][corner].x, 1 - mesh.mTextureCoords[set][corner].y};
    };
    Vertex vertex{baking.point(mesh.mVertices[corner])};
    if (mesh.mNormals) vertex.normal = baking.normal(mesh.mNormals[corner]);
    if (mesh.mTextureCoords[0]) vertex.uv0 = uv(0);
    vertex.uv1 = mesh.mTextureCoords[1] ? uv(1) : vertex.uv0;
    if (const aiColor4D* colors = mesh.mColors[0])
        vertex.color = to_linear(Color{colors[corner].r, colors[corner].g, colors[corner].b, colors[corner].a});
    return vertex;
}

MorphDelta delta_of(const aiMesh& mesh, const aiAnimMesh& shape, unsigned corner, const Baking& baking) {
    MorphDelta delta{baking.offset(shape.mVertices[corner] - mesh.mVertices[corner])};
    if (shape.mNormals) delta.normal = baking.normal(shape.mNormals[corner]) - baking.normal(mesh.mNormals[corner]);
    return delta;
}

/// The four strongest joints of each corner. One that has none gets the joint after the last.
std::vector<Influences> influences_of(Document& document, const aiMesh& mesh, const Element& node) {
    if (mesh.mNumBones == 0) return {};
    std::vector<Influences> influences(mesh.mNumVertices);
    std::vector<float> dropped(mesh.mNumVertices);
    for (std::uint32_t joint = 0; joint < mesh.mNumBones; ++joint) {
        for (const aiVertexWeight& held : std::span(mesh.mBones[joint]->mWeights, mesh.mBones[joint]->mNumWeights)) {
            auto& [joints, weights] = influences[held.mVertexId];
            const auto weakest = static_cast<std::size_t>(std::ranges::min_element(weights) - weights.begin());
            dropped[held.mVertexId] += std::clamp(held.mWeight, 0.0f, weights[weakest]);
            if (held.mWeight <= weights[weakest]) continue;
            joints[weakest] = joint;
            weights[weakest] = held.mWeight;
        }
    }
    bool loses_weight = false;
    for (auto [corner, lost] : std::views::zip(influences, dropped)) {
        const float sum = std::reduce(corner.weights.begin(), corner.weights.end());
        loses_weight |= lost > (sum + lost) * negligible_weight;
        if (sum > 1e-12f)
            for (float& weight : corner.weights) weight /= sum;
        else
            corner = {{mesh.mNumBones}, {1}};
    }
    if (loses_weight) document.lacks("a vertex follows only the four strongest of its joints", node);
    return influences;
}

/// Whether the triangles reach as far as the polygons did. assimp gives up on part of one whose edges cross.
bool is_whole(const aiMesh& mesh) {
    Bounds kept, all;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        for (const unsigned corner : std::span(face.mIndices, face.mNumIndices))
            kept.include(vec3(mesh.mVertices[corner]));
    for (const aiVector3D& corner : std::span(mesh.mVertices, mesh.mNumVertices)) all.include(vec3(corner));
    return !kept.empty() && length(all.half_size() - kept.half_size()) <= 1e-3f * length(all.half_size());
}

/// assimp gives each corner of each polygon a vertex of its own. Those that are alike in everything become one.
Surface surface_of(Document& document, const aiMesh& mesh, const Baking& baking, const Element& node) {
    document.reserve(mesh.mNumVertices, sizeof(Vertex) + mesh.mNumAnimMeshes * sizeof(MorphDelta), node);
    const std::vector<Influences> influences = influences_of(document, mesh, node);
    const std::span shapes(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
    const auto are_alike = [&](unsigned a, unsigned b) {
        const auto moves_alike = [&](const aiAnimMesh* shape) {
            return shape->mVertices[a] == shape->mVertices[b] &&
                   (!shape->mNormals || shape->mNormals[a] == shape->mNormals[b]);
        };
        return std::ranges::all_of(shapes, moves_alike) &&
               (influences.empty() ||
                (influences[a].joints == influences[b].joints && influences[a].weights == influences[b].weights));
    };

    Surface surface;
    std::vector<unsigned> corners;  // That each vertex came from.
    std::unordered_map<std::string, std::uint32_t> latest;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        for (const unsigned turn : baking.mirrors() ? std::array{0u, 2u, 1u} : std::array{0u, 1u, 2u}) {
            const unsigned corner = face.mIndices[turn];
            const Vertex vertex = vertex_of(mesh, corner, baking);
            const auto [found, is_new] = latest.try_emplace({reinterpret_cast<const char*>(&vertex), sizeof vertex});
            if (is_new || !are_alike(corners[found->second], corner)) {
                std::ignore = checked_float(length(vertex.position), node);
                found->second = static_cast<std::uint32_t>(corners.size());
                corners.push_back(corner);
                surface.vertices.push_back(vertex);
                if (!influences.empty()) surface.influences.push_back(influences[corner]);
            }
            surface.indices.push_back(found->second);
        }
    }
    for (const aiAnimMesh* shape : shapes)
        for (const unsigned corner : corners) surface.morphs.push_back(delta_of(mesh, *shape, corner, baking));
    return surface;
}

/// Nodes share a mesh if they agree in all of this.
struct MeshRecipe {
    std::size_t geometry = 0;
    std::array<float, 16> baking{};
    std::vector<std::size_t> materials;
    auto operator<=>(const MeshRecipe&) const = default;
};

Mesh mesh_of(Document& document, const Element& node, const NodeMeshes& parts, const Baking& baking,
             const Model& model) {
    const Element& geometry = *geometry_of(node);
    const std::vector<std::int32_t> slots = material_slots(geometry);
    if (parts.size() != slots.size()) refuse(formatted("the mesh of '{}' is damaged", node.name));
    if ((!geometry.record["LayerElementUV"]["UV"].array.empty() && !parts[0]->mTextureCoords[0]) ||
        (!geometry.record["LayerElementColor"]["Colors"].array.empty() && !parts[0]->mColors[0]))
        document.lacks("UVs and colours are read only if there is one for each vertex or corner", node);

    Mesh mesh{.name = geometry.name.empty() ? node.name : geometry.name, .file_textures = model.textures};
    const std::vector<const Element*> materials = node.parts_of("Material");
    for (const auto [part, slot] : std::views::zip(parts, slots)) {
        if (!is_whole(*part))
            document.lacks("part of a polygon is lost, as its edges cross; triangulate the mesh", node);
        Surface& surface = mesh.surfaces.emplace_back(surface_of(document, *part, baking, node));
        if (slot >= 0 && slot < std::ssize(materials))
            surface.material = model.materials[materials[static_cast<std::size_t>(slot)]->index];
    }
    mesh.measure();
    return mesh;
}

}  // namespace

void read_meshes(Document& document, const Hierarchy& hierarchy, std::span<const NodeMeshes> meshes, Model& model) {
    std::map<MeshRecipe, int> made;
    for (const Element* element : document.all("Model")) {
        const Element* geometry = geometry_of(*element);
        if (!geometry) continue;
        const Affine3 map = hierarchy.conversion(element->index) * hierarchy.geometry_offset(element->index);
        MeshRecipe recipe{geometry->index, map.column_major()};
        for (const Element* material : element->parts_of("Material")) recipe.materials.push_back(material->index);
        const auto [found, is_new] = made.try_emplace(std::move(recipe), static_cast<int>(model.meshes.size()));
        if (is_new) model.meshes.push_back(mesh_of(document, *element, meshes[element->index], Baking(map), model));

        ModelNode& node = model.nodes[element->index];
        node.mesh = found->second;
        for (const ShapeChannel& channel : shape_channels_of(*geometry))
            channel.append_weights(channel.rest_percent, node.morph_weights);
    }
}

}  // namespace osier::fbx
