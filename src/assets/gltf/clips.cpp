#include "assets/gltf/document.hpp"

namespace osier::gltf {
namespace {

std::optional<Property> property_of(std::string_view path) {
    if (path == "translation") return Property::position;
    if (path == "rotation") return Property::rotation;
    if (path == "scale") return Property::scale;
    if (path == "weights") return Property::morph_weights;
    return std::nullopt;
}

Curve curve_of(Document& document, const Json& sampler, Property property, std::size_t morph_count) {
    const std::string interpolation = sampler["interpolation"].text("LINEAR");
    if (interpolation != "LINEAR" && interpolation != "STEP" && interpolation != "CUBICSPLINE")
        sampler["interpolation"].refuse("should be LINEAR, STEP or CUBICSPLINE");
    const bool is_weights = property == Property::morph_weights, is_rotation = property == Property::rotation;
    Curve curve{.width = is_weights    ? morph_count
                         : is_rotation ? 4
                                       : 3,
                .is_rotation = is_rotation,
                .is_cubic = interpolation == "CUBICSPLINE",
                .segments = {interpolation == "STEP" ? Segment::step : Segment::linear}};

    curve.times.assign_range(document.floats(sampler["input"], 1));
    if (curve.times.empty() || !std::ranges::is_sorted(curve.times))
        sampler["input"].refuse("should have times that rise");
    curve.values = document.floats(sampler["output"], is_weights ? 1 : curve.width);
    if (const std::size_t needed = curve.times.size() * curve.width * (curve.is_cubic ? 3 : 1);
        curve.values.size() != needed)
        sampler["output"].refuse(formatted("has {} numbers where its keys need {}", curve.values.size(), needed));
    return curve;
}

}  // namespace

void read_clips(Document& document, Model& model) {
    for (const Json& animation : document["animations"].items()) {
        Clip& clip = model.clips.emplace_back(
            Clip{.name = animation["name"].text(""), .objects = {{std::string(model_object), "Node3D"}}});
        const std::vector<Json> samplers = animation["samplers"].items();
        for (const Json& channel : animation["channels"].items()) {
            const Json target = channel["target"];
            const auto property = property_of(target["path"].text());
            if (!property) document.warn(formatted("a channel that animates '{}' is skipped", target["path"].text()));
            if (!property || !target["node"]) continue;

            const ModelNode& node = model.nodes[target["node"].index(model.nodes.size())];
            if (*property == Property::morph_weights && node.morph_weights.empty()) continue;
            Curve curve = curve_of(document, samplers[channel["sampler"].index(samplers.size())], *property,
                                   node.morph_weights.size());
            clip.end = clip.cycle = std::max(clip.end, curve.times.back());
            clip.channels.push_back({node.name, static_cast<int>(target["node"].count()), *property, std::move(curve)});
        }
    }
}

}  // namespace osier::gltf
