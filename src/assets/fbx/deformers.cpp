#include "assets/fbx/deformers.hpp"

namespace osier::fbx {

const Element* geometry_of(const Element& model) {
    const Element* geometry = model.part("Geometry", "Mesh");
    return geometry && !geometry->record["PolygonVertexIndex"].array.empty() ? geometry : nullptr;
}

std::vector<const Element*> clusters_of(const Element& geometry) {
    const Element* skin = geometry.part("Deformer", "Skin");
    if (!skin) return {};
    std::vector<const Element*> clusters = skin->parts_of("Deformer", "Cluster");
    std::erase_if(clusters, [](const Element* cluster) { return !cluster->part("Model"); });
    return clusters;
}

void ShapeChannel::append_weights(float percent, std::vector<float>& weights) const {
    // The stops are the shapes and, at 0 percent, the mesh itself. Past the ends, the nearest two go on.
    const auto base = std::ranges::lower_bound(full_at, 0.0f) - full_at.begin();
    const auto shape_of = [&](std::ptrdiff_t stop) { return static_cast<std::size_t>(stop > base ? stop - 1 : stop); };
    const auto percent_of = [&](std::ptrdiff_t stop) { return stop == base ? 0 : full_at[shape_of(stop)]; };
    std::ptrdiff_t upper = 1;
    while (upper < std::ssize(full_at) && percent_of(upper) < percent) ++upper;
    const float span = percent_of(upper) - percent_of(upper - 1);
    const float part = span > 1e-6f ? (percent - percent_of(upper - 1)) / span : 0;

    const std::size_t first = weights.size();
    weights.resize(first + shapes.size());
    if (upper - 1 != base) weights[first + shape_of(upper - 1)] = 1 - part;
    if (upper != base) weights[first + shape_of(upper)] = part;
}

std::vector<ShapeChannel> shape_channels_of(const Element& geometry) {
    std::vector<ShapeChannel> channels;
    for (const Element* deformer : geometry.parts_of("Deformer", "BlendShape")) {
        for (const Element* element : deformer->parts_of("Deformer", "BlendShapeChannel")) {
            const double percent = element->number("DeformPercent", element->record["DeformPercent"].at(0).number);
            ShapeChannel channel{element, checked_float(percent, *element), element->parts_of("Geometry", "Shape")};
            const std::size_t count = channel.shapes.size();
            // Blender puts a number for each vertex here instead.
            const std::vector<double>& written = element->record["FullWeights"].array;
            for (std::size_t shape = 0; shape < count; ++shape)
                channel.full_at.push_back(written.size() == count
                                              ? checked_float(written[shape], *element)
                                              : 100 * static_cast<float>(shape + 1) / static_cast<float>(count));
            std::ranges::sort(std::views::zip(channel.full_at, channel.shapes), {},
                              [](const auto& stop) { return std::pair(std::get<0>(stop), std::get<1>(stop)->index); });
            if (count > 0) channels.push_back(std::move(channel));
        }
    }
    return channels;
}

}  // namespace osier::fbx
