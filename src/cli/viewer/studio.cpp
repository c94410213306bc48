#include "cli/viewer/studio.hpp"

namespace osier::cli {
namespace {

constexpr Color backdrop{0.17f, 0.18f, 0.205f, 1};

struct Lamp {
    const char* name;
    Vec3 direction;  ///< In the camera's axes.
    RayLight3D light;
};
constexpr auto lamps = std::to_array<Lamp>({{"Key", {0.5f, -0.55f, -0.7f}, {{1, 0.98f, 0.94f, 1}, 2.2f}},
                                            {"Fill", {-0.8f, 0.1f, -0.5f}, {{0.88f, 0.93f, 1, 1}, 0.55f}},
                                            {"Rim", {-0.55f, -0.45f, 0.7f}, {{}, 1.1f}}});
constexpr float ambient_intensity = 0.22f;

/// Every so many lines, one is stronger.
constexpr int major_cells = 5;

/// The largest of 1, 2 or 5 times a power of ten that is no more than `size`.
float round_size(float size) {
    const float decade = std::pow(10.0f, std::floor(std::log10(size)));
    return decade * (size >= 5 * decade ? 5.0f : size >= 2 * decade ? 2.0f : 1.0f);
}

/// Lines a unit apart in the XZ plane, which fade to nothing at `radius` from `centre`.
Mesh grid_mesh(Vec3 centre, float radius) {
    Surface lines{
        .topology = Topology::lines,
        .material = Handle(Material{.shading = Shading::unlit, .base_color = {}, .alpha_mode = AlphaMode::blend})};
    const int reach = static_cast<int>(radius) + major_cells;
    for (int line = -reach; line <= reach; ++line) {
        const float strength = line % major_cells == 0 ? 0.085f : 0.035f, across = static_cast<float>(line);
        for (const bool along_x : {true, false}) {
            for (int step = -reach; step <= reach; ++step) {
                const auto along = static_cast<float>(step);
                const Vec3 point = along_x ? Vec3{along, 0, across} : Vec3{across, 0, along};
                const float near = std::max(1 - dot(point - centre, point - centre) / (radius * radius), 0.0f);
                const auto index = static_cast<std::uint32_t>(lines.vertices.size());
                lines.vertices.push_back({.position = point, .color = {0.85f, 0.9f, 1, strength * near * near}});
                if (step > -reach) lines.indices.append_range(std::array{index - 1, index});
            }
        }
    }
    Mesh mesh{.name = "Grid", .surfaces = {std::move(lines)}};
    mesh.measure();
    return mesh;
}

}  // namespace

Result<Studio> Studio::create(World& world) {
    draw_list(world).views[0].background = backdrop;
    const Result<NodeId> root = world.create("Node", World::root(), "Studio");
    const Result<NodeId> camera = root ? world.create<Camera3D>(*root, "Camera") : root;
    if (!camera) return fail(camera);
    for (const Lamp& lamp : lamps) {
        const Result<NodeId> light = world.create(*camera, lamp.name, lamp.light);
        if (!light) return fail(light);
        world.edit<Node3D>(*light)->rotation = look_rotation(lamp.direction);
    }
    return world.create<AmbientLight3D>(*root, "Ambient", {.intensity = ambient_intensity})
        .and_then([&](NodeId) { return world.create<MeshInstance3D>(*root, "Grid"); })
        .transform([&](NodeId grid) { return Studio{*camera, grid}; });
}

void Studio::lay_grid(World& world, const Bounds& subject) const {
    const float size = length(subject.half_size()), cell = round_size(size / 3), major = cell * major_cells;
    const Vec3 centre = subject.centre();
    // On the world's own lines, and just low enough not to show through a flat base.
    const Vec3 origin{std::round(centre.x / major) * major, subject.low.y - size / 1000,
                      std::round(centre.z / major) * major};
    *world.edit<Node3D>(grid) = {.position = origin, .scale = {cell, cell, cell}};
    world.edit<MeshInstance3D>(grid)->mesh =
        Handle(grid_mesh((centre - origin) * Vec3{1 / cell, 0, 1 / cell}, 2.6f * size / cell));
}

}  // namespace osier::cli
