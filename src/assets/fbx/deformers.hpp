#pragma once

#include "assets/fbx/document.hpp"

namespace osier::fbx {

/// The mesh of a Model; null if it has none, or one with no polygons.
[[nodiscard]] const Element* geometry_of(const Element& model);

/// The clusters of a mesh's skin, each of which ties vertices to one node. They become its joints, in this order.
[[nodiscard]] std::vector<const Element*> clusters_of(const Element& geometry);

/// A blend shape: one slider, which passes through its in-between shapes. Each shape becomes a morph target.
struct ShapeChannel {
    const Element* element = nullptr;
    float rest_percent = 0;
    std::vector<const Element*> shapes;
    std::vector<float> full_at;  ///< The percent at which each shape is reached, rising.

    /// Adds a weight for each shape.
    void append_weights(float percent, std::vector<float>& weights) const;
};

[[nodiscard]] std::vector<ShapeChannel> shape_channels_of(const Element& geometry);

}  // namespace osier::fbx
