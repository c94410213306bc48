#pragma once

#include "osier/core/strings.hpp"
#include "osier/puppet/pose.hpp"
#include "puppet/deform_job.hpp"

namespace osier::puppet {

/// In place of an index.
inline constexpr std::uint32_t absent = ~0U;

struct Rig::Tables {
    /// A binding of a mesh, as one application of its parameter drives it.
    struct Deform {
        std::uint32_t application = 0;
        Interpolation interpolation{};
        std::uint32_t first_cell = 0;  ///< In `cell_blocks`.
    };

    /// The vertices of one mesh that one PathDeform moves.
    struct Carried {
        std::uint32_t path = 0;
        const PathDeform::Bound* bound = nullptr;
    };

    struct Entry {
        enum class Kind : std::uint8_t { plain, part, mask, composite, group, physics, path };

        Kind kind = Kind::plain;
        bool is_locked = false;  ///< To the root.
        std::uint32_t parent = absent;
        std::uint32_t warped_by = absent;  ///< A group: its mesh if it has one, and else its position.
        std::uint32_t composite = absent;  ///< The outermost above it.
        std::uint32_t own = absent;        ///< Its group or driver, or its first joint.
        const Shading* shading = nullptr;

        std::uint32_t first_block = 0, vertex_count = 0;
        Vec2 origin;
        draw::Puppet::Triangles triangles;
        std::vector<Deform> deforms;
        std::vector<Carried> carried;
        std::uint32_t first_mask = 0, mask_count = 0;

        [[nodiscard]] bool has_mesh() const { return kind == Kind::part || kind == Kind::mask || kind == Kind::group; }
    };

    struct Group {
        std::uint32_t node = 0;
        Cage cage;
        bool is_dynamic = false, moves_children = false;
        std::uint32_t first_shift = 0;
    };

    struct Scalar {
        std::uint32_t node = 0;
        Channel channel{};
        Interpolation interpolation{};
        const float* cells = nullptr;
    };

    /// A parameter is applied once, or once by each physics node that drives it. Those come last, depth first.
    struct Application {
        std::uint32_t parameter = 0;
        std::uint32_t driver = absent;       ///< The physics node.
        std::uint32_t first_moved = absent;  ///< The first node whose transform it binds.
        bool is_repeat = false;              ///< An earlier physics node drives the same parameter.
        std::array<bool, 3> interpolations{};
        std::vector<Scalar> scalars;
    };

    struct Sine {
        const Automation* automation = nullptr;
        const Automation::Target* target = nullptr;
        std::uint32_t parameter = 0;
    };

    std::vector<const Node*> nodes;
    std::vector<Entry> entries;  ///< By node.
    std::vector<Group> groups;
    std::vector<Application> applications;
    std::uint32_t first_driven = 0;                 ///< Application. Each from there has a bob.
    std::vector<std::vector<std::uint32_t>> lanes;  ///< By animation and lane: its parameter, if that exists.
    std::vector<Sine> sines;
    std::vector<PointBlock> rest, offsets;
    std::vector<std::uint32_t> cell_blocks;  ///< Where each cell starts in `offsets`; absent if it is all zero.
    std::vector<draw::Puppet::Mask> masks;
    std::shared_ptr<const draw::PuppetArt> art;
    std::uint32_t shift_count = 0, joint_count = 0;
    std::unordered_map<Uuid, std::uint32_t> node_by_uuid, parameter_by_uuid;
    StringMap<std::uint32_t> node_by_name, parameter_by_name;
};

}  // namespace osier::puppet
