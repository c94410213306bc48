#pragma once

#include "osier/draw/draw_list.hpp"

namespace osier::cli {

/// Shapes drawn over the world and over earlier overlays, in a view and scope of their own. They are no nodes, and are
/// given anew for each frame.
class Overlay {
public:
    /// All shapes have this material, times their own colour.
    Overlay(draw::DrawList& list, Material material);

    /// Takes away the shapes, and with them the view.
    void clear();
    /// Shows the shapes in the part of the picture from `top` down, as a fraction of its height.
    void look_through(const draw::Camera& camera, float top = 0);
    /// The mesh has one surface. `color` is sRGB.
    void add(const Handle<Mesh>& mesh, const Affine3& transform, Color color);

private:
    draw::DrawList& list_;
    Handle<Material> material_;
    draw::Scope scope_;              ///< Also the index of its view.
    std::vector<draw::Slot> slots_;  ///< Used again from frame to frame.
    std::size_t used_ = 0;
};

/// `__cube__` or one of its kin.
[[nodiscard]] inline Handle<Mesh> shape_named(std::string_view name) {
    return Handle(builtin_mesh(name).value_or(Mesh{}));
}

}  // namespace osier::cli
