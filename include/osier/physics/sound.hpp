#pragma once

#include "osier/physics/physics.hpp"

namespace osier {

template <>
struct Codec<AudioMaterial> {
    static std::string name() { return "object"; }
    static bool decode(const Value& value, Decoder& decoder, AudioMaterial& output);
    static Value encode(const AudioMaterial& input);
    static void hash(Hasher& hasher, const AudioMaterial& input);
};

}  // namespace osier

// The geometry that sound meets. These queries see bodies as of the last Phase::pose, and take in no later change, so
// that what is heard never affects the simulation.
namespace osier::physics {

/// Makes each node of a type take the shapes under it, which only the queries below meet. Of the Solid, `enabled`
/// counts. Call it from a system's constructor.
void add_sound_type(World& world, TypeSlot type, Solid (*solid_of)(const World&, NodeId), bool needs_shapes);

/// Whether that dimension has any body, area or node of such a type.
[[nodiscard]] bool has_geometry(const World& world, bool is_2d);
/// Empty for a node that takes no part.
[[nodiscard]] Bounds bounds_of(const World& world, NodeId node);
/// The `audio_interaction` of a body or an area. Any other node has the default.
[[nodiscard]] AudioMaterial audio_material_of(const World& world, NodeId node);

/// A stretch of a line that is within one node's shapes. A lone face of a trimesh is one of no length.
struct Crossing {
    NodeId node;
    float entry = 0, exit = 0;       ///< From the line's start.
    Vec3 entry_normal, exit_normal;  ///< Both face the line's start.
    bool holds_start = false, holds_end = false;
    bool is_open = false;  ///< It is the front of a trimesh, whose back the line did not reach.
};

/// Replaces `found` with all that a line crosses but BoneColliders, nearest first.
void find_crossings(const World& world, Point from, Point to, std::vector<Crossing>& found);
/// Replaces `found` with the nodes of sound types that hold a point, in the order of their ids.
void find_sound_nodes_at(const World& world, Point point, std::vector<NodeId>& found);

}  // namespace osier::physics
