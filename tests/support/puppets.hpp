#pragma once

#include "osier/core/random.hpp"
#include "osier/puppet/pose.hpp"

/// Builds puppets for tests and benchmarks.
namespace osier::testing {

/// `side` × `side` vertices over a square about the origin, row by row from the top left.
inline puppet::Mesh grid_mesh(float size, int side = 2) {
    puppet::Mesh mesh;
    for (int at = 0; at < side * side; ++at) {
        const std::div_t place = std::div(at, side);
        const Vec2 uv = Vec2{static_cast<float>(place.rem), static_cast<float>(place.quot)} * (1 / static_cast<float>(side - 1));
        mesh.uvs.push_back(uv);
        mesh.vertices.push_back((uv - Vec2{0.5f, 0.5f}) * size);
        if (place.rem + 1 == side || place.quot + 1 == side) continue;
        for (const int step : {0, 1, side, 1, side + 1, side}) mesh.indices.push_back(static_cast<std::uint16_t>(at + step));
    }
    return mesh;
}

/// It shows the puppet's first texture, which is made white if there is none.
inline puppet::Part& add_part(puppet::Puppet& model, puppet::Node& parent, std::string name, float size = 20, int side = 2) {
    if (model.textures.empty())
        model.textures.push_back({std::make_shared<const Image>(Size{8, 8}, std::vector(64, Pixel{255, 255, 255, 255}))});
    auto& part = model.add<puppet::Part>(parent, std::move(name));
    part.mesh = grid_mesh(size, side);
    part.textures = {0};
    return part;
}

/// As large as a talking character: 120 parts of 81 vertices, of which 36 are in a dynamic mesh group and 8 in a static
/// one, and 30 parameters with 300 bindings, of which 8 are driven by physics.
inline puppet::Puppet busy_puppet() {
    using namespace puppet;
    Puppet model;
    Random random;
    const auto noise = [&](float reach) { return static_cast<float>(random.unit() * 2 - 1) * reach; };
    auto& head = model.add<puppet::Node>(model.root(), "Head");
    std::vector<Drawable*> meshes;
    for (const bool is_dynamic : {true, false}) {
        auto& group = model.add<MeshGroup>(head, is_dynamic ? "Face" : "Torso");
        group.mesh = grid_mesh(400, 9);
        group.dynamic_deformation = is_dynamic;
        meshes.push_back(&group);
    }
    for (int i = 0; i < 120; ++i) {
        Part& part = add_part(model, i < 36 ? *meshes[0] : i < 44 ? *meshes[1] : head, "Part" + std::to_string(i), 90, 9);
        part.transform = {{noise(180), noise(180), 0}, {0, 0, i % 3 == 0 ? noise(1) : 0}};
        part.zsort = noise(1);
        meshes.push_back(&part);
    }
    for (std::size_t i = 0; i < 30; ++i) {
        Parameter& parameter = model.add_parameter("Param" + std::to_string(i));
        parameter.is_vec2 = i % 3 != 0;
        parameter.min = {-1, -1};
        parameter.axis_points = {{{0, 0.5f, 1}, parameter.is_vec2 ? std::vector{0.0f, 0.5f, 1.0f} : std::vector{0.0f}}};
        const std::size_t cells = parameter.is_vec2 ? 9 : 3;
        for (std::size_t bound = 0; bound < 10; ++bound) {
            const Drawable& mesh = *meshes[(i * 5 + bound / 2) % meshes.size()];
            auto& binding = parameter.bindings.emplace_back(
                i == 0 && bound == 1 ? head.uuid : mesh.uuid,
                bound % 2 == 0 ? puppet::Channel::deform : bound == 1 && i < 22 ? puppet::Channel::translation_x : puppet::Channel::tint_r);
            binding.values.resize(bound % 2 == 0 ? cells * 2 * mesh.mesh.vertices.size() : cells);
            std::ranges::generate(binding.values, [&] { return noise(12); });
        }
        if (i < 22) continue;
        auto& physics = model.add<SimplePhysics>(head, "Physics" + std::to_string(i));
        physics.parameter = parameter.uuid;
        physics.model = i % 2 == 0 ? SimplePhysics::Model::pendulum : SimplePhysics::Model::spring_pendulum;
    }
    return model;
}

inline std::shared_ptr<const puppet::Rig> rig_of(puppet::Puppet model) {
    return puppet::compile(std::make_shared<const puppet::Puppet>(std::move(model))).value();
}

}  // namespace osier::testing
