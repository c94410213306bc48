#pragma once

#include "puppet/curves.hpp"
#include "puppet/rig.hpp"

namespace osier::puppet {

/// What a Pose works out, and its room for doing so.
struct Pose::Work {
    using Tables = Rig::Tables;
    using Kind = Tables::Entry::Kind;

    /// What is pushed to a parameter for one update.
    struct Pushed {
        Vec2 value, added, factors;
        float factor_count = 0;

        [[nodiscard]] Vec2 result() const {
            return factor_count > 0 ? (value + added) * factors * (1 / factor_count) : value + added;
        }
    };

    struct Placed {
        Affine3 matrix;
        Rect bounds;
        float zsort = 0;
        bool is_enabled = true;  ///< With all above it.
        bool is_own_enabled = true;
        bool is_carried = false;    ///< By a mesh group.
        bool is_displaced = false;  ///< It or a node above it is that.
    };

    Work(const State& state, Kernels chosen);

    // pose.cpp
    void begin(const State& state);
    void push_all(State& state);
    void apply(const State& state, std::uint32_t application, Vec2 value);
    void drive(State& state, std::uint32_t application, double dt, double& fastest);
    /// Brings the matrices of the nodes before `end` up to date with their channels.
    void place_before(std::uint32_t end);
    [[nodiscard]] Affine3 matrix_of(std::uint32_t node) const;
    /// Mesh groups, sort keys and enabled states.
    void finish(const State& state);
    /// Returns whether that moved it.
    bool displace(std::uint32_t node);

    // pose_meshes.cpp
    /// Into `picture`: in the puppet's space or, for a mesh group, its own.
    void deform(std::uint32_t node);
    void carry(std::uint32_t node, const Tables::Carried& carried);
    void draw_all();
    void add_layer(std::uint32_t node);
    [[nodiscard]] std::span<Vec2> vertices_of(std::uint32_t node);
    [[nodiscard]] std::span<PlaneMap> shifts_of(const Tables::Group& group);

    std::shared_ptr<const Rig> rig;
    const Tables& tables;
    Kernels kernels;

    std::vector<Pushed> pushed;
    std::vector<std::array<Stencil, 3>> stencils;  ///< By application and interpolation.
    std::vector<Channels> channels;
    std::vector<Placed> placed;
    std::uint32_t placed_count = 0;
    Affine3 stored_root;
    std::vector<Affine3> into_groups;
    std::vector<PlaneMap> shifts;
    std::vector<Vec2> joints;
    std::vector<DeformJob::Term> terms;
    std::vector<PointBlock> carried_offsets;

    /// From the back: what is in no Composite, and the Parts in each one. Ties keep the order that they had.
    std::vector<std::uint32_t> order;
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> members;
    draw::Puppet picture;
    bool is_drawn = false;
};

}  // namespace osier::puppet
