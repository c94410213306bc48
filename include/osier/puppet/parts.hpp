#pragma once

#include <array>

#include "osier/core/math.hpp"
#include "osier/core/value.hpp"
#include "osier/draw/puppet_blend.hpp"
#include "osier/puppet/keys.hpp"

// The nodes inside an Inochi2D puppet. Its space is in pixels, with y down. Angles are radians, and clockwise.
namespace osier::puppet {

using Uuid = std::uint32_t;
/// No node, parameter or texture.
inline constexpr Uuid none = 0xFFFF'FFFF;

struct Transform {
    Vec3 translation, rotation;
    Vec2 scale{1, 1};

    /// Scales, turns about x, then y, then z, and moves.
    [[nodiscard]] Affine3 matrix() const;
    bool operator==(const Transform&) const = default;
};

struct Mesh {
    std::vector<Vec2> vertices, uvs;  ///< Only a Part needs `uvs`, one for each vertex.
    std::vector<std::uint16_t> indices;
    Vec2 origin;
};

inline constexpr std::string_view default_node_name = "Unnamed Node";

class Node {
public:
    virtual ~Node() = default;
    [[nodiscard]] virtual std::string_view type_id() const { return "Node"; }
    /// Declares the keys that a subclass adds to its file. Those of the classes here are read and written for it.
    /// It is called to save as well, and must then change nothing.
    virtual void describe(Keys& /*keys*/) {}

    Uuid uuid = none;
    std::string name{default_node_name};
    bool enabled = true;  ///< False hides all under it too.
    float zsort = 0;      ///< Added to its parent's. The largest is drawn first.
    Transform transform;
    bool lock_to_root = false;  ///< Its transform is under the root's, and not its parent's.
    AsRead as_read;
};

/// Stands for a type that the factory lacks. It plays as a plain Node, and is saved with all its keys.
class UnknownNode final : public Node {
public:
    explicit UnknownNode(std::string type) : type_(std::move(type)) {}
    [[nodiscard]] std::string_view type_id() const override { return type_; }

private:
    std::string type_;
};

/// What has a mesh. No file may name it as a type.
class Drawable : public Node {
public:
    [[nodiscard]] std::string_view type_id() const override = 0;

    Mesh mesh;
};

struct MaskBinding {
    Uuid source = none;
    bool dodges = false;  ///< It cuts out what it covers, where another keeps only that.
    AsRead as_read;
};

/// How a Part or a Composite is coloured and laid over what is below.
struct Shading {
    float opacity = 1;
    draw::PuppetBlend blend = draw::PuppetBlend::normal;
    Vec3 tint{1, 1, 1}, screen_tint;
    float mask_threshold = 0.5f;  ///< As a mask, a Part covers where its alpha is above this.
    std::vector<MaskBinding> masks;
};

class Part : public Drawable, public Shading {
public:
    [[nodiscard]] std::string_view type_id() const override { return "Part"; }

    std::vector<std::uint32_t> textures;  ///< Slots of the puppet, or `none`. The first is the one that is drawn.
};

/// Invisible, and only a source for masks.
class Mask : public Drawable {
public:
    [[nodiscard]] std::string_view type_id() const override { return "Mask"; }
};

/// Draws the Parts under it together, and is then shaded as one.
class Composite : public Node, public Shading {
public:
    [[nodiscard]] std::string_view type_id() const override { return "Composite"; }

    bool propagate_meshgroup = false;
};

/// A cage that warps what is under it.
class MeshGroup : public Drawable {
public:
    [[nodiscard]] std::string_view type_id() const override { return "MeshGroup"; }

    bool dynamic_deformation = false, translate_children = false;
};

/// A pendulum that drives a parameter.
class SimplePhysics : public Node {
public:
    enum class Model : std::uint8_t { pendulum, spring_pendulum };
    enum class MapMode : std::uint8_t { angle_length, xy, length_angle, yx };

    [[nodiscard]] std::string_view type_id() const override { return "SimplePhysics"; }

    Uuid parameter = none;
    Model model = Model::pendulum;
    MapMode map_mode = MapMode::angle_length;
    float gravity = 1, length = 100, frequency = 1, angle_damping = 0.5f, length_damping = 0.5f;
    Vec2 output_scale{1, 1};
    bool local_only = false;
};

/// A chain of joints that a game moves, each carrying some vertices of some drawables.
class PathDeform : public Node {
public:
    struct Bound {
        Uuid drawable = none;
        std::vector<std::vector<std::uint32_t>> vertices;  ///< For each joint.
        AsRead as_read;
    };

    [[nodiscard]] std::string_view type_id() const override { return "PathDeform"; }

    std::vector<Vec2> joints;  ///< At rest, in the node's space.
    std::vector<Bound> bindings;
};

/// The editor's export frame.
class Camera : public Node {
public:
    [[nodiscard]] std::string_view type_id() const override { return "Camera"; }

    Vec2 viewport{1920, 1080};
};

}  // namespace osier::puppet
