#pragma once

#include "osier/draw/puppet.hpp"
#include "osier/puppet/puppet.hpp"

// Plays a puppet with no world:
//
//     State state(compile(model).value());
//     Pose pose(state);
//     state.set_parameter(find_parameter(*state.rig, "Head").value(), {0.5f, 0});
//     pose.update(state, dt);
//     const draw::Puppet& picture = pose.picture();
//
// Nodes are counted depth first, and parameters and animations in the model's order.
namespace osier::puppet {

/// A puppet, laid out to be played. All its instances share it.
class Rig {
public:
    struct Tables;

    Rig(std::shared_ptr<const Puppet> model, std::unique_ptr<const Tables> tables);
    Rig(Rig&&) noexcept;
    Rig& operator=(Rig&&) = delete;
    ~Rig();

    [[nodiscard]] const Puppet& model() const { return *model_; }
    [[nodiscard]] std::span<const Node* const> nodes() const;
    [[nodiscard]] const Tables& tables() const { return *tables_; }

private:
    std::shared_ptr<const Puppet> model_;
    std::unique_ptr<const Tables> tables_;
};

/// Fails as Puppet::check does. The model must not change afterwards.
[[nodiscard]] Result<std::shared_ptr<const Rig>> compile(std::shared_ptr<const Puppet> model);

/// `key` is a UUID, or a name, of which the first counts.
[[nodiscard]] Result<std::uint32_t> find_parameter(const Rig& rig, const Value& key);
[[nodiscard]] Result<std::uint32_t> find_node(const Rig& rig, const Value& key);

/// All that bindings can change in a node but its mesh.
struct Channels {
    [[nodiscard]] float& operator[](Channel channel) { return values[std::to_underlying(channel)]; }
    [[nodiscard]] float operator[](Channel channel) const { return values[std::to_underlying(channel)]; }
    [[nodiscard]] Vec3 three_from(Channel first) const;
    [[nodiscard]] Transform transform() const;

    std::array<float, std::to_underlying(Channel::deform)> values{};
};

/// An animation that pushes its lanes in each update.
struct Play {
    std::uint64_t serial = 0;  ///< Tells it from the others. They push in the order of these.
    std::uint32_t animation = 0;
    float frame = 0;
    float strength = 1;        ///< Multiplies the lanes.
    float presence = 1;        ///< Mixes what it does with what would be without it.
    bool keeps_values = true;  ///< What it forces stays in the parameter.
    bool is_last = false;      ///< The next update removes it.
};

/// The weight of a SimplePhysics node, in the puppet's space.
struct Bob {
    double x = 0, y = 0;
    double speed_x = 0, speed_y = 0;  ///< A rigid pendulum has only the first, in radians a second.
    std::optional<Affine3> carried;   ///< Its node's matrix, if a mesh group moved that in the last update.
    Vec2 carried_translation;
};

/// All that one instance keeps from frame to frame. After writing to it, call `stir`.
struct State {
    State() = default;
    explicit State(std::shared_ptr<const Rig> of);

    void set_parameter(std::uint32_t parameter, Vec2 value) { values[parameter] = value, stir(); }
    /// Adds it, or replaces the one of its serial.
    void set_play(const Play& play);
    void end_play(std::uint64_t serial);
    /// Where the joints of a PathDeform are, in its own space. Empty for another node.
    [[nodiscard]] std::span<Vec2> joints_of(std::uint32_t node);

    void stir() { is_stirred = true; }
    /// Whether an update would change nothing.
    [[nodiscard]] bool is_at_rest() const;

    std::shared_ptr<const Rig> rig;
    std::vector<Vec2> values;           ///< Of the parameters.
    std::vector<Channels> channels;     ///< Of the nodes, before any binding.
    std::vector<std::uint8_t> enabled;  ///< Likewise.
    std::vector<Vec2> joints;
    std::vector<Play> plays;
    bool has_physics = true;  ///< Without it, driven parameters are set like any other.

    // Kept by updates.
    std::vector<Bob> bobs;
    std::vector<Vec2> applied;  ///< The values that the last one worked with.
    double time = 0;            ///< Of automation, in seconds.
    double calm_time = 0;       ///< For which no bob has moved.
    bool is_stirred = true, has_begun = false;
};

/// Where a state puts each node and vertex. It allocates nothing once it has been used.
class Pose {
public:
    enum class Kernels : std::uint8_t { vector, scalar };

    /// Shows the state as it is. Every later state must have the same rig.
    explicit Pose(const State& state, Kernels kernels = Kernels::vector);
    Pose(Pose&&) noexcept;
    Pose& operator=(Pose&&) noexcept;
    ~Pose();

    [[nodiscard]] const std::shared_ptr<const Rig>& rig() const;

    /// One frame: pushes, bindings, physics and mesh groups.
    void update(State& state, double dt);
    /// The same, but nothing is pushed and no time passes.
    void show(const State& state);
    /// Leaves the bobs behind, wholly at a `share` of 1, when the puppet's space has moved. `drift` maps where a point
    /// was in it to where it now is.
    void swing(State& state, const Affine3& drift, float share) const;

    /// In the puppet's space.
    [[nodiscard]] const Affine3& matrix(std::uint32_t node) const;
    [[nodiscard]] float zsort(std::uint32_t node) const;
    /// Whether it and all above it are enabled.
    [[nodiscard]] bool is_enabled(std::uint32_t node) const;

    // Vertices are placed when they are first asked for.
    [[nodiscard]] const draw::Puppet& picture();
    /// Of a Part or a Mask; else none.
    [[nodiscard]] std::span<const Vec2> vertices(std::uint32_t node);

    struct Work;

private:
    std::unique_ptr<Work> work_;
};

}  // namespace osier::puppet
