#pragma once

#include "osier/draw/water.hpp"
#include "osier/physics/physics.hpp"

namespace osier {

/// Its shape is in its node's units, and its other lengths in metres. The defaults are those of 2D.
struct WaterBody : draw::WaterLook {
    enum class Quality : std::uint8_t { low, medium, high, ultra };
    enum class Idle : std::uint8_t { calm, sine, chop, storm, river };

    Quality quality = Quality::low;
    Vec2 flow, wind{1, 0};
    Idle idle_mode = Idle::calm;
    float wave_speed = 1, wave_scale = 1, wave_length = 18;
    float damping = 0.985f;  ///< What is left of a wake after a sixtieth of a second.
    float wake_strength = 1.35f;
    float buoyancy = 2;  ///< Its density: what is less dense floats.
    float drag = 0.75f;
    BitMask collision_layers = BitMask::all(), collision_mask;
    BitMask link_layers = BitMask::all(), link_mask;
    float blend_width = 0, wave_transfer = 1, flow_transfer = 1;
    Color deep_color{0.02f, 0.16f, 0.28f, 0.94f}, shallow_color{0.08f, 0.46f, 0.62f, 0.74f};
    bool debug = false;
};

/// A Node2D that is seen from the side. It fills its shape, whose top is its surface.
struct WaterBody2D : WaterBody {
    physics::Shape2D shape{physics::Shape::box({32, 32, 1})};
    float depth = 4;  ///< At which it has its deep colour.
};

/// A Node3D that is level with its surface, and goes down by the height of its shape.
struct WaterBody3D : WaterBody {
    WaterBody3D();

    physics::Shape3D shape{physics::Shape::box({500, 35, 500})};
};

/// The y of the surface over or under a point of the world, as bodies feel it. Nothing if that is beside the water.
[[nodiscard]] Result<std::optional<float>> water_height(World& world, NodeId water, physics::Point point);

}  // namespace osier
