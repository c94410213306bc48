#pragma once

#include "assets/fbx/document.hpp"

namespace osier::fbx {

/// The properties that a node's transform is made of. Angles are in degrees.
struct Placement {
    Vec3 translation, rotation, scaling{1, 1, 1};
    Vec3 pre_rotation, post_rotation;
    Vec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;

    /// The member for a property's name, or null.
    [[nodiscard]] static Vec3 Placement::* member_for(std::string_view property);
};

/// Turns the file's nodes into plain transforms, in metres with Y up. Indices are those of the file's models.
class Hierarchy {
public:
    explicit Hierarchy(Document& document);

    [[nodiscard]] int parent(std::size_t node) const { return nodes_[node].parent; }
    [[nodiscard]] const Placement& rest(std::size_t node) const { return nodes_[node].rest; }
    /// Whether its transform changes with the scales above it.
    [[nodiscard]] bool undoes_scale(std::size_t node) const { return nodes_[node].inheritance != Inheritance::matrix; }
    /// From the space in which the file describes a node's contents to the same node's space in the model.
    [[nodiscard]] Affine3 conversion(std::size_t node) const;
    /// Where a node's mesh is in it, in the file's space. Its children are not moved by this.
    [[nodiscard]] Affine3 geometry_offset(std::size_t node) const;

    /// A node's transform, given that its ancestors are as they were last placed.
    Transform3D place(std::size_t index, const Placement& placement);

private:
    /// How a node takes its parent's scale, in the order of `InheritType`.
    enum class Inheritance : std::uint8_t { along_own_axes, matrix, ignored };

    struct Node {
        int parent = -1;
        Placement rest;
        std::string_view rotation_order;  ///< The axes, as they are turned about.
        bool has_fixed_turns = true;      ///< Whether the pre- and post-rotation count.
        Inheritance inheritance = Inheritance::matrix;
        float metres = 1;  ///< In one unit of its own space.
        // As last placed:
        Vec3 scale_from_above{1, 1, 1}, whole_scale{1, 1, 1};
    };

    void read_axes();
    void choose_units();
    void inherit_scale(std::size_t index, Transform3D& transform);

    Document* document_;
    std::span<const Element* const> elements_;
    std::vector<Node> nodes_;
    Affine3 axes_;      ///< From the file's to ours. It only swaps and negates.
    float metres_ = 1;  ///< In the file's unit.
};

}  // namespace osier::fbx
