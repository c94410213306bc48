#include <cstring>
#include <numeric>

#include "assets/gltf/document.hpp"

namespace osier::gltf {
namespace {

void require_one_each(const Json& accessor, std::size_t elements, std::size_t vertices) {
    if (elements != vertices) accessor.refuse(formatted("has {} elements for {} vertices", elements, vertices));
}

/// Copies an accessor, if it is there, into a member of each item. Three numbers may stand for a colour.
template <class Item, class Member>
void read_attribute(Document& document, const Json& accessor, std::span<Item> items, Member Item::* member) {
    if (!accessor) return;
    const bool is_rgb = std::is_same_v<Member, Color> && document.width_of(accessor) == 3;
    const std::size_t width = is_rgb ? 3 : sizeof(Member) / sizeof(float);
    const std::vector<float> numbers = document.floats(accessor, width);
    require_one_each(accessor, numbers.size() / width, items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
        std::memcpy(static_cast<void*>(&(items[i].*member)), &numbers[i * width], width * sizeof(float));
}

void read_vertices(Document& document, const Json& attributes, Surface& surface) {
    const std::vector<float> positions = document.floats(attributes["POSITION"], 3);
    document.reserve(positions.size() / 3, sizeof(Vertex), attributes);
    surface.vertices.reserve(positions.size() / 3);
    for (std::size_t i = 0; i < positions.size(); i += 3)
        surface.vertices.push_back({{positions[i], positions[i + 1], positions[i + 2]}});
    const std::span vertices(surface.vertices);
    read_attribute(document, attributes["NORMAL"], vertices, &Vertex::normal);
    if (attributes["NORMAL"]) read_attribute(document, attributes["TANGENT"], vertices, &Vertex::tangent);
    read_attribute(document, attributes["TEXCOORD_0"], vertices, &Vertex::uv0);
    read_attribute(document, attributes[attributes["TEXCOORD_1"] ? "TEXCOORD_1" : "TEXCOORD_0"], vertices,
                   &Vertex::uv1);
    read_attribute(document, attributes["COLOR_0"], vertices, &Vertex::color);
}

void normalise_weights(std::span<Influences> of_vertex) {
    float sum = 0;
    for (const Influences& set : of_vertex) sum += std::reduce(set.weights.begin(), set.weights.end());
    const bool usable = sum > 1e-12f && std::isfinite(sum);
    for (Influences& set : of_vertex)
        for (float& weight : set.weights) weight = usable ? weight / sum : 0;
    if (!usable) of_vertex[0].weights[0] = 1;
}

void read_influences(Document& document, const Json& attributes, Surface& surface) {
    const std::size_t count = surface.vertices.size();
    std::size_t sets = 0;
    while (attributes[formatted("JOINTS_{}", sets)]) ++sets;
    if (sets == 0) return;
    document.reserve(count, sets * sizeof(Influences), attributes);
    surface.influences.resize(count * sets);
    for (std::size_t set = 0; set < sets; ++set) {
        const Json joints_at = attributes[formatted("JOINTS_{}", set)],
                   weights_at = attributes[formatted("WEIGHTS_{}", set)];
        const auto joints = document.integers(joints_at, 4);
        const auto weights = document.floats(weights_at, 4);
        require_one_each(joints_at, joints.size() / 4, count);
        require_one_each(weights_at, weights.size() / 4, count);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            if (joints[i] > 0xFFFF) joints_at.refuse(formatted("has the joint {}, which is out of range", joints[i]));
            Influences& influences = surface.influences[i / 4 * sets + set];
            influences.joints[i % 4] = joints[i];
            influences.weights[i % 4] = std::max(weights[i], 0.0f);
        }
    }
    for (std::size_t vertex = 0; vertex < count; ++vertex)
        normalise_weights(std::span(surface.influences).subspan(vertex * sets, sets));
}

void read_morphs(Document& document, const Json& primitive, Surface& surface) {
    const std::vector<Json> targets = primitive["targets"].items();
    const std::size_t count = surface.vertices.size();
    document.reserve(count, targets.size() * sizeof(MorphDelta), primitive);
    surface.morphs.resize(count * targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const auto deltas = std::span(surface.morphs).subspan(i * count, count);
        read_attribute(document, targets[i]["POSITION"], deltas, &MorphDelta::position);
        read_attribute(document, targets[i]["NORMAL"], deltas, &MorphDelta::normal);
        read_attribute(document, targets[i]["TANGENT"], deltas, &MorphDelta::tangent);
    }
}

/// Strips, fans and loops become plain lists.
void read_indices(Document& document, const Json& primitive, Surface& surface) {
    enum Mode : std::uint8_t {
        points,
        lines,
        line_loop,
        line_strip,
        triangles,
        triangle_strip,
        triangle_fan,
        mode_count
    };
    const std::size_t mode = primitive["mode"] ? primitive["mode"].index(mode_count) : std::size_t{triangles};
    std::vector<std::uint32_t> order = primitive["indices"] ? document.integers(primitive["indices"], 1)
                                                            : std::vector<std::uint32_t>(surface.vertices.size());
    if (!primitive["indices"]) std::ranges::iota(order, 0);
    for (const std::uint32_t index : order)
        if (index >= surface.vertices.size())
            primitive["indices"].refuse(formatted("has the index {}, which is out of range: there are {} vertices",
                                                  index, surface.vertices.size()));

    surface.topology = mode >= triangles ? Topology::triangles : mode >= lines ? Topology::lines : Topology::points;
    std::vector<std::uint32_t>& indices = surface.indices;
    if (mode == line_loop && !order.empty()) order.push_back(order[0]);
    if (mode == line_loop || mode == line_strip) {
        for (std::size_t i = 1; i < order.size(); ++i) indices.append_range(std::array{order[i - 1], order[i]});
    } else if (mode == triangle_strip) {
        for (std::size_t i = 2; i < order.size(); ++i)
            indices.append_range(std::array{order[i - 2], order[i - 1 + i % 2], order[i - i % 2]});
    } else if (mode == triangle_fan) {
        for (std::size_t i = 2; i < order.size(); ++i)
            indices.append_range(std::array{order[i - 1], order[i], order[0]});
    } else {
        order.resize(order.size() - order.size() % (mode == triangles ? 3 : mode + 1));
        indices = std::move(order);
    }
}

}  // namespace

void read_meshes(Document& document, Model& model) {
    for (const Json& entry : document["meshes"].items()) {
        Mesh& mesh = model.meshes.emplace_back(Mesh{.name = entry["name"].text(""), .file_textures = model.textures});
        for (const Json& primitive : entry["primitives"].items()) {
            Surface& surface = mesh.surfaces.emplace_back();
            if (primitive["material"])
                surface.material = model.materials[primitive["material"].index(model.materials.size())];
            if (!primitive["attributes"]["POSITION"]) continue;  // Draws nothing, but keeps the others' indices.
            read_vertices(document, primitive["attributes"], surface);
            read_influences(document, primitive["attributes"], surface);
            read_morphs(document, primitive, surface);
            read_indices(document, primitive, surface);
        }
        mesh.measure();
    }
}

}  // namespace osier::gltf
