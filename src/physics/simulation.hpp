#pragma once

#include "physics/body.hpp"
#include "physics/shapes.hpp"
#include "physics/space.hpp"
#include "scene/inherited.hpp"

namespace osier::physics {

/// Within this many metres, two bodies count as touching.
inline constexpr float touching_gap = 0.03f;

/// Metres by which a character's shape is made smaller, and which it keeps from all else. So it passes over seams
/// without meeting them, and fits a gap of just its size.
inline constexpr float skin = 0.004f;

/// Keeps a body in Jolt for each body node, steps them, and writes back where they got to. Queries read it.
class Simulation final : public System, JPH::ContactListener {
public:
    explicit Simulation(World& in);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override;
    void restore(const std::any& saved) override;
    void hash(Hasher& hasher) const override;

    void add_type(TypeSlot slot, const TypeRole& role);
    /// Takes in every change to the nodes so far. References to bodies don't outlast it.
    void sync();
    void tick(float dt);
    void set_gravity(Vec3 gravity);

    [[nodiscard]] const Body* find(NodeId id) const {
        const Body* body = state_.bodies.find(id.index);
        return body && body->id == id ? body : nullptr;
    }
    [[nodiscard]] Body* find(NodeId id) { return const_cast<Body*>(std::as_const(*this).find(id)); }
    /// By a node index that Jolt gave.
    [[nodiscard]] const Body& at(std::uint64_t index) const {
        return *state_.bodies.find(static_cast<std::uint32_t>(index));
    }
    [[nodiscard]] std::span<const Body> bodies() const { return state_.bodies.values(); }
    [[nodiscard]] const std::set<NodeId>& outlined() const { return state_.outlined; }
    /// Null until that dimension has had a body.
    [[nodiscard]] Space* space(bool is_2d) const { return spaces_[is_2d ? 1 : 0].get(); }
    [[nodiscard]] Units units(bool is_2d) const { return {is_2d, is_2d ? state_.settings.pixels_per_meter : 1}; }
    [[nodiscard]] PhysicsSettings& settings() { return state_.settings; }
    [[nodiscard]] bool is_ticking() const { return is_ticking_; }

    // These take a body that takes part.
    [[nodiscard]] JPH::Body& jolt_of(const Body& body) const { return *space(body.is_2d)->find(body.handle); }
    [[nodiscard]] JPH::TransformedShape solid_of(const Body& body) const { return jolt_of(body).GetTransformedShape(); }
    /// Copies Jolt's velocities to the node.
    void write_velocity(Body& body);
    [[nodiscard]] std::vector<Contact> contacts_of(const Body& body) const;
    /// The areas that it is in, and for an area what is in it.
    void find_overlaps(const Body& body, std::vector<NodeId>& found) const;

    [[nodiscard]] static bool can_collide(const Body& first, const Body& second);
    /// Has its contacts and overlaps found afresh in the next tick.
    void unsettle(Body& body);
    /// Until the next tick, any move of a body at or under this node is a leap.
    void let_leap(NodeId top);

    World& world;
    SharedShapes shapes;
    bool allows_bare_2d_shapes = false;

private:
    /// Of one dimension.
    struct Ledger {
        std::vector<std::uint32_t> free_slots;
        std::vector<std::uint8_t> uses;  ///< By slot, so that no id is taken for one that Jolt remembers.
        std::vector<NodeId> joints;      ///< As Space::constraints.
    };
    struct State {
        PhysicsSettings settings;
        ChangeList edited, moved, regrouped, meshes_edited;
        SparseMap<Body> bodies;
        SparseMap<Source> sources;
        SparseMap<Joint> joints;
        std::array<Ledger, 2> ledgers;
        std::set<NodeId> characters, areas, driven, outlined, mesh_takers;
        std::vector<NodeId> awake;      ///< Free bodies that Jolt left awake in the last tick.
        std::vector<NodeId> stepped;    ///< All that the last tick moved.
        std::vector<NodeId> unsettled;  ///< Changed since then, so that their contacts and overlaps may be over.
        std::vector<NodeId> blended;    ///< Those that have an offset now.
        std::vector<NodeId> doubtful;   ///< To be warned of, if they are still incomplete when they are next shown.
        std::uint64_t ticks = 0;
        float blend = 1;  ///< How far from the start of the last tick to its end bodies are shown.
        bool is_blended = false;
    };
    /// What Jolt said during a step.
    struct Report {
        enum class Kind : std::uint8_t { ended, began, slid };
        JPH::SubShapeIDPair pair;
        Kind kind;
        Vec3 point, normal;  ///< In metres, and from the first body into the second.
    };
    struct Note {
        /// In the order told. A contact can begin and end in one tick, but an overlap can't.
        enum class Kind : std::uint8_t { left, entered, touched, parted };
        Kind kind;
        NodeId node, other;
        Vec3 normal;
    };

    // sync.cpp: from nodes to records
    [[nodiscard]] const TypeRole& role_of(NodeId id) const;
    struct BodiesAbove {
        NodeId nearest;
        std::uint32_t count = 0;
    };
    [[nodiscard]] BodiesAbove bodies_above(NodeId id);
    [[nodiscard]] NodeId owner_of(NodeId id);
    void take_change(NodeId id, bool was_edited);
    void check_source(NodeId id, bool was_edited);
    void refresh(NodeId id, bool reshapes);
    void reshape(Body& body);
    void forget(Body& body);
    void warn_of_doubts();

    // bodies.cpp: from records to Jolt
    Space& open_space(bool is_2d);
    [[nodiscard]] JPH::BodyCreationSettings settings_of(const Body& body) const;
    void enter(Body& body);
    void leave(Body& body);
    /// Returns whether it has to be made again.
    bool place(Body& body, const Pose& pose);
    void put(const Body& body, const Pose& pose) const;
    void read_velocity(Body& body);

    // joints.cpp
    void refresh_joint(NodeId id);
    void attach(Joint& joint);
    void detach(Joint& joint);
    void add_constraint(const Joint& joint);
    void wake_joined(const Body& body);

    // tick.cpp
    void drive(float dt);
    void step_space(Space& space, float dt);
    /// Calls `write(body, its local transform, the local pose for pose_of(body))`, for higher bodies first.
    void for_local_poses(std::span<const NodeId> ids, const auto& pose_of, const auto& write);
    void write_poses(std::span<const NodeId> ids);
    void blend();
    void unblend();
    /// For when all that has moved since the last `sync` is what is shown between ticks.
    void pass_over_moves();

    // characters.cpp
    void walk(Body& body, float dt);
    /// Pushes a free body that a character has met, or weighs on it.
    void press(const Body& body, const Contact& contact, JPH::Vec3Arg velocity, JPH::Vec3Arg gravity, float force);

    // contacts.cpp
    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& hit) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;
    void report(Report::Kind kind, const JPH::Body& first, const JPH::Body& second,
                const JPH::ContactManifold& manifold);
    void take_reports(Space& space);
    void touch(Body& body, const Contact& contact, bool is_watched);
    void check_touches(Body& body);
    void check_overlaps(Body& body);

    // signals.cpp
    void tell(bool is_last_tick);

    State state_;
    std::vector<TypeRole> roles_;  ///< By type.
    std::array<std::unique_ptr<Space>, 2> spaces_;

    // Within a frame
    std::size_t ticks_left_ = 0;
    bool is_ticking_ = false;
    float tick_length_ = 0;
    ChangeList stale_, misshapen_, stale_joints_;
    std::mutex reporting_;
    std::vector<Report> reports_;
    std::vector<Note> notes_;
    std::vector<NodeId> nested_, overlapping_;
    std::vector<Affine3> parents_;
    Inherited<BodiesAbove> bodies_above_;  ///< Those of a node's children.
};

/// Up to date.
[[nodiscard]] Simulation& simulation_of(World& world);

}  // namespace osier::physics
