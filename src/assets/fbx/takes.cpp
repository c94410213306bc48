#include "assets/fbx/deformers.hpp"
#include "assets/fbx/key_curve.hpp"
#include "assets/fbx/readers.hpp"

namespace osier::fbx {
namespace {

constexpr double bake_rate = 60, most_seconds = 3600;
/// Generous, so that the memory limit also bounds the time that baking takes.
constexpr std::size_t baked_node_bytes = 160;

/// A property as one take has it: up to three numbers, each with keys or else a fixed value.
struct KeyedProperty {
    const Element* target = nullptr;
    Vec3 Placement::* member = nullptr;  ///< Null for a blend shape's percent.
    std::array<float, 3> fixed{};
    std::array<std::optional<KeyCurve>, 3> curves;

    [[nodiscard]] float at(std::size_t axis, double time) const {
        const std::optional<KeyCurve>& curve = curves[axis];
        return curve ? curve->at(time) : fixed[axis];
    }
};

KeyedProperty keyed_property(Document& document, const Element& curve_node, const Element& target,
                             std::span<const std::string_view> axes, Vec3 rest) {
    KeyedProperty property{.target = &target, .fixed = {rest.x, rest.y, rest.z}};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        property.fixed[axis] = static_cast<float>(curve_node.number(axes[axis], property.fixed[axis]));
        for (const auto& [part, name] : curve_node.parts) {
            if (name != axes[axis] || part->record.name != "AnimationCurve") continue;
            if (KeyCurve curve(document, *part, target); !curve.empty()) property.curves[axis] = std::move(curve);
        }
    }
    return property;
}

/// Keeps one key of a curve that never changes, and says so.
bool collapse(Curve& curve) {
    for (std::size_t i = curve.width; i < curve.values.size(); ++i)
        if (curve.values[i] != curve.values[i - curve.width]) return false;
    curve.times.resize(1);
    curve.values.resize(curve.width);
    return true;
}

class TakeBaker {
public:
    TakeBaker(Document& document, Hierarchy hierarchy, const Model& model, const Element& take)
        : document_(document), hierarchy_(std::move(hierarchy)), model_(model), take_(take) {}

    Clip run() {
        document_.reserve(model_.nodes.size(), baked_node_bytes, take_);
        read_layers();
        choose_span();
        choose_times();
        bake_nodes();
        for (const Element* node : document_.all("Model"))
            if (!percents_.empty() && !model_.nodes[node->index].morph_weights.empty()) bake_shapes(*node);
        return std::move(clip_);
    }

private:
    void read_layers() {
        bool has_base = false;
        for (const Element* layer : take_.parts_of("AnimationLayer")) {
            const std::vector<const Element*> curve_nodes = layer->parts_of("AnimationCurveNode");
            if (curve_nodes.empty()) continue;
            if (std::exchange(has_base, true)) {
                if (layer->number("Mute") == 0)
                    document_.lacks("only the first animation layer is played; merge the layers", take_);
                continue;
            }
            if (layer->number("Weight", 100) != 100 || layer->number("Mute") != 0)
                document_.lacks("an animation layer is played at its full weight; merge the layers", take_);
            for (const Element* curve_node : curve_nodes)
                for (const auto& [target, property] : curve_node->owners) read_property(*curve_node, *target, property);
        }
    }

    void read_property(const Element& curve_node, const Element& target, std::string_view name) {
        static constexpr std::array<std::string_view, 3> vector_axes{"d|X", "d|Y", "d|Z"};
        static constexpr std::array<std::string_view, 1> percent_axis{"d|DeformPercent"};
        if (const auto member = Placement::member_for(name); member && target.record.name == "Model") {
            const Vec3 rest = hierarchy_.rest(target.index).*member;
            placements_[target.index]
                .emplace_back(keyed_property(document_, curve_node, target, vector_axes, rest))
                .member = member;
        } else if (name == "DeformPercent" && target.type == "BlendShapeChannel") {
            const Vec3 rest{static_cast<float>(target.number(name))};
            percents_[&target] = keyed_property(document_, curve_node, target, percent_axis, rest);
        }
    }

    void for_each_curve(const auto& visit) const {
        const auto visit_curves = [&](const KeyedProperty& property) {
            for (const std::optional<KeyCurve>& curve : property.curves)
                if (curve) visit(*curve, *property.target);
        };
        std::ranges::for_each(placements_ | std::views::values | std::views::join, visit_curves);
        std::ranges::for_each(percents_ | std::views::values, visit_curves);
    }

    /// The take's own span, or else that of its keys.
    void choose_span() {
        start_ = document_.seconds(take_.number("LocalStart"));
        double stop = document_.seconds(take_.number("LocalStop"));
        if (stop <= start_) {
            start_ = std::numeric_limits<double>::max();
            stop = -start_;
            for_each_curve([&](const KeyCurve& curve, const Element&) {
                start_ = std::min(start_, curve.first_time());
                stop = std::max(stop, curve.last_time());
            });
            if (stop < start_) start_ = stop = 0;
        }
        if (stop - start_ > most_seconds)
            refuse(formatted("the take '{}' is over the limit of {} seconds", take_.name, most_seconds),
                   ErrorCode::over_limit);
        for_each_curve([&](const KeyCurve& curve, const Element& target) {
            if (!curve.holds_within(start_, stop))
                document_.lacks("a curve's extrapolation (cycle or slope) is not played; bake the animation", target);
        });
        clip_.end = clip_.cycle = stop - start_;
    }

    /// Each frame, and the file's own keys between them, so that no pose of a 24 Hz take is cut off.
    void choose_times() {
        constexpr double same_seconds = 1e-4;
        const auto frames = static_cast<std::size_t>(std::ceil(std::max(clip_.end - same_seconds, 0.0) * bake_rate));
        document_.reserve(frames, baked_node_bytes, take_);
        for (std::size_t frame = 0; frame < frames; ++frame) times_.push_back(static_cast<double>(frame) / bake_rate);

        std::vector<double> corners;
        for_each_curve([&](const KeyCurve& curve, const Element&) { curve.append_corners(corners); });
        for (const double corner : corners) {
            const double time = corner - start_, from_frame = std::remainder(time, 1 / bake_rate);
            if (time > 0 && time < clip_.end - same_seconds && std::abs(from_frame) > same_seconds)
                times_.push_back(time);
        }
        std::ranges::sort(times_);
        times_.erase(std::ranges::unique(times_, [](double a, double b) { return b - a < same_seconds; }).begin(),
                     times_.end());
        times_.push_back(clip_.end);
    }

    void bake_nodes() {
        // Parents come first.
        std::vector<std::uint32_t> moving;
        std::vector<bool> moves(model_.nodes.size());
        for (const std::uint32_t node : model_.scene) {
            moves[node] = placements_.contains(node) ||
                          (hierarchy_.undoes_scale(node) && moves[static_cast<std::size_t>(hierarchy_.parent(node))]);
            if (moves[node]) moving.push_back(node);
        }
        document_.reserve(moving.size(), times_.size() * baked_node_bytes, take_);

        std::vector<std::vector<Transform3D>> baked(moving.size());
        for (const double time : times_) {
            for (const auto [node, transforms] : std::views::zip(moving, baked)) {
                Placement placement = hierarchy_.rest(node);
                for (const KeyedProperty& keyed : placements_[node])
                    placement.*keyed.member = {keyed.at(0, start_ + time), keyed.at(1, start_ + time),
                                               keyed.at(2, start_ + time)};
                transforms.push_back(hierarchy_.place(node, placement));
            }
        }
        for (const auto [node, transforms] : std::views::zip(moving, baked)) {
            add_channel(node, transforms, Property::position, &Transform3D::position, &Placement::translation);
            add_channel(node, transforms, Property::rotation, &Transform3D::rotation, &Placement::rotation);
            add_channel(node, transforms, Property::scale, &Transform3D::scale, &Placement::scaling);
        }
    }

    /// Adds none for what the take doesn't key, unless a pivot or a parent's scale moves it.
    template <class T>
    void add_channel(std::uint32_t node, std::span<const Transform3D> transforms, Property property,
                     T Transform3D::* part, Vec3 Placement::* source) {
        constexpr std::size_t width = sizeof(T) / sizeof(float);
        Curve curve{.width = width, .is_rotation = property == Property::rotation, .times = times_};
        for (const Transform3D& transform : transforms)
            curve.values.append_range(std::bit_cast<std::array<float, width>>(transform.*part));
        const bool rests = collapse(curve) && transforms[0].*part == model_.nodes[node].transform.*part;
        if (!rests || std::ranges::contains(placements_[node], source, &KeyedProperty::member))
            clip_.channels.push_back({model_.nodes[node].name, static_cast<int>(node), property, std::move(curve)});
    }

    void bake_shapes(const Element& node) {
        const std::vector<ShapeChannel> channels = shape_channels_of(*geometry_of(node));
        if (std::ranges::none_of(channels, [&](const ShapeChannel& each) { return percents_.contains(each.element); }))
            return;
        const ModelNode& target = model_.nodes[node.index];
        Curve curve{.width = target.morph_weights.size(), .times = times_};
        document_.reserve(times_.size(), (curve.width + 2) * sizeof(double), take_);
        for (const double time : times_) {
            for (const ShapeChannel& channel : channels) {
                const auto keyed = percents_.find(channel.element);
                channel.append_weights(
                    keyed == percents_.end() ? channel.rest_percent : keyed->second.at(0, start_ + time), curve.values);
            }
        }
        for (const float weight : curve.values) std::ignore = checked_float(weight, node);
        collapse(curve);
        clip_.channels.push_back(
            {target.name, static_cast<int>(node.index), Property::morph_weights, std::move(curve)});
    }

    Document& document_;
    Hierarchy hierarchy_;  ///< A copy, since placing nodes changes it.
    const Model& model_;
    const Element& take_;
    Clip clip_{.name = take_.name, .fps = bake_rate, .objects = {{std::string(model_object), "Node3D"}}};
    std::map<std::size_t, std::vector<KeyedProperty>> placements_;  ///< By node.
    std::map<const Element*, KeyedProperty> percents_;              ///< By blend shape channel.
    double start_ = 0;                                              ///< Seconds on the file's clock.
    std::vector<double> times_;                                     ///< Of the baked keys, from `start_`.
};

}  // namespace

void read_takes(Document& document, const Hierarchy& hierarchy, Model& model) {
    for (const Element* take : document.all("AnimationStack"))
        model.clips.push_back(TakeBaker(document, hierarchy, model, *take).run());
}

}  // namespace osier::fbx
