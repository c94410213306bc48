#include "effects/module.hpp"
#include "osier/effects/water.hpp"
#include "osier/scene/api.hpp"
#include "osier/scene/fields.hpp"

namespace osier {

constexpr auto words_of(WaterBody::Quality) {
    using enum WaterBody::Quality;
    return std::to_array<Word<WaterBody::Quality>>({{"low", low},
                                                    {"medium", medium},
                                                    {"high", high},
                                                    {"ultra", ultra},
                                                    {"lowest", low},
                                                    {"fast", low},
                                                    {"mid", medium},
                                                    {"med", medium},
                                                    {"max", ultra},
                                                    {"highest", ultra}});
}

constexpr auto words_of(WaterBody::Idle) {
    using enum WaterBody::Idle;
    return std::to_array<Word<WaterBody::Idle>>(
        {{"calm", calm}, {"sine", sine}, {"chop", chop}, {"storm", storm}, {"river", river}, {"choppy", chop}});
}

namespace {

using physics::Shape;
using W = WaterBody;

constexpr Range share{0, 1}, positive{0, 1e6};

/// Makes a field read what `convert` makes of a value, unless that is nothing.
void convert_with(Field& field, std::optional<Value> (*convert)(const Value&, Decoder&)) {
    field.set = [convert, set = field.set](World& world, NodeId id, const Value& value, Decoder& decoder) {
        const std::optional<Value> plain = convert(value, decoder);
        return plain && set(world, id, *plain, decoder);
    };
    field.canonical = [convert, canonical = field.canonical](const Value& value, Decoder& decoder) {
        return convert(value, decoder).and_then([&](const Value& plain) { return canonical(plain, decoder); });
    };
}

std::optional<Value> plain_sky_bias(const Value& value, Decoder& decoder) {
    constexpr float usual = 0.35f;
    if (means_none(value)) return 0;
    if (value.is_word("active")) return usual;
    if (!value.as<Map>()) return value;
    Record record(value, decoder, "a sky bias");
    float ratio = usual;
    bool is_active = true;
    record.read({"ratio"}, ratio);
    record.read({"active"}, is_active);
    return is_active ? ratio : 0;
}

template <class S>
std::optional<Value> plain_shape(const Value& value, Decoder& decoder) {
    constexpr bool is_3d = std::is_same_v<S, physics::Shape3D>;
    S shape;
    if (!decode(value, decoder, shape)) return std::nullopt;
    if (is_3d && shape.kind == Shape::Kind::sphere)
        shape = {{.kind = Shape::Kind::cylinder, .radius = shape.radius, .half_height = shape.radius}};
    if (shape.kind == Shape::Kind::box || shape.kind == (is_3d ? Shape::Kind::cylinder : Shape::Kind::sphere))
        return encode(shape);
    decoder.complain(value.position, is_3d ? "water is a cube or a cylinder" : "water is a quad or a circle");
    return std::nullopt;
}

void describe_motion(const Fields::Members<W>& field) {
    field("quality", &W::quality, "How fine its mesh and its wakes are.", {.aliases = {"water_quality", "fidelity"}});
    field("flow", &W::flow, "Its current, in metres a second along its own axes.");
    field("wind", &W::wind, "The way that its waves go.");
    field("idle_mode", &W::idle_mode, "The kind of waves. A river's go with its flow.", {.aliases = {"idle"}});
    field("wave_speed", &W::wave_speed, "Multiplies their speed.", {.range = positive});
    field("wave_scale", &W::wave_scale, "Multiplies their height.", {.range = positive});
    field("wave_length", &W::wave_length, "Of the longest, in metres.",
          {.range = {0.01, 1e6}, .aliases = {"wavelength", "wave_size"}});
    field("damping", &W::damping, "What is left of a wake after a sixtieth of a second.", {.range = share});
    field("wake_strength", &W::wake_strength, "Of the rings that bodies and force emitters stir up.",
          {.range = positive});
    field("buoyancy", &W::buoyancy, "Its density: a body of less floats.", {.range = positive});
    field("drag", &W::drag, "How fast it brings bodies to its own speed.", {.range = positive});
    field("collision_layers", &W::collision_layers, "The layers that it is on.");
    field("collision_mask", &W::collision_mask, "The layers that it ignores.");
    field("link_layers", &W::link_layers, "Likewise, for joining other water that it overlaps.",
          {.aliases = {"water_link_layers"}});
    field("link_mask", &W::link_mask, "Likewise.", {.aliases = {"water_link_mask"}});
    field("blend_width", &W::blend_width, "Over which it gives way to that, in metres; 0 for a fifth of its width.",
          {.range = positive, .aliases = {"link_blend_width"}});
    field("wave_transfer", &W::wave_transfer, "How much its waves count there.",
          {.range = positive, .aliases = {"link_wave_transfer"}});
    field("flow_transfer", &W::flow_transfer, "How much its flow does.",
          {.range = positive, .aliases = {"link_flow_transfer"}});
    field("debug", &W::debug, "Shows its mesh, or in 2D its level and shores.");
}

void describe_optics(const Fields::Members<W>& field) {
    field("deep_color", &W::deep_color, "With its opacity. Colours are linear in 3D.",
          {.aliases = {"deep_water_color"}});
    field("shallow_color", &W::shallow_color, "Likewise.", {.aliases = {"shallow_water_color"}});
    field("shallow_depth", &W::shallow_depth, "The metres from the one to the other; below 0, it follows `depth`.",
          {.aliases = {"shallow_cutoff", "shallowness", "shallowness_depth"}});
    field("sky_bias", &W::sky_bias,
          "How much of the sky's colour it takes, or in 2D the background's. `active` is 0.35.",
          {.range = share, .aliases = {"sky_reflect", "sky_reflection"}});
    convert_with(field.fields.named("sky_bias"), plain_sky_bias);
    field.fields.add(gathering_field("optics", "Those four in one object.",
                                     {{"deep_color", {"deep_color", "deep"}},
                                      {"shallow_color", {"shallow_color", "shallow"}},
                                      {"shallow_depth", {"shallow_depth"}},
                                      {"sky_bias", {"sky_bias"}}},
                                     {.aliases = {"water_colors", "colors"}}));
}

/// Declares fields that can also be given together in an object, each under its name less `prefix`.
class Group {
public:
    Group(const Fields::Members<W>& field, std::string_view prefix) : field_(field), prefix_(prefix) {}

    template <class V>
    void operator()(const char* name, V draw::WaterLook::* member, const char* doc,
                    const FieldOptions& options = {.range = positive}) {
        field_(name, member, doc, options);
        keys.push_back({name, {std::string_view(name).substr(prefix_.size())}});
    }

    std::vector<KeyForField> keys;

private:
    Fields::Members<W> field_;
    std::string_view prefix_;
};

void describe_look(const Fields::Members<W>& field) {
    field("foam_strength", &W::foam_strength, "Of the foam on crests and wakes.", {.range = positive});
    Group material(field, "");
    material("transparency", &W::transparency, "Takes from the colours' opacity.", {.range = share});
    material("reflectivity", &W::reflectivity, "How much it mirrors.",
             {.range = share, .aliases = {"reflection_strength"}});
    material("roughness", &W::roughness, "Blurs what it mirrors.", {.range = share});
    material("fresnel_power", &W::fresnel_power, "Higher mirrors only at flatter angles.");
    material("normal_strength", &W::normal_strength, "Of its small ripples.");
    material("ripple_scale", &W::ripple_scale, "Higher makes them finer.");
    material("foam_color", &W::foam_color, "On crests and wakes.");
    material("foam_amount", &W::foam_amount, "Of the foam on crests.");
    material("crest_foam_threshold", &W::crest_foam_threshold,
             "The share of the waves' height at which that is whole.");
    material("caustic_strength", &W::caustic_strength, "Of the net of light under it.");
    material("refraction_strength", &W::refraction_strength, "How much it bends what is seen in it.");
    material("scattering_strength", &W::scattering_strength, "How much light glows through it.");
    material("distance_fog_strength", &W::distance_fog_strength,
             "How much it fades far away, or in 2D darkens deep down.");
    field.fields.add(gathering_field("material", "Those thirteen in one object.", material.keys,
                                     {.aliases = {"visual", "water_material"}}));

    Group coast(field, "coast_");
    coast("coast_foam_color", &W::coast_foam_color, "Where it meets something.");
    coast("coast_foam_strength", &W::coast_foam_strength, "Of that foam.");
    coast("coast_foam_width", &W::coast_foam_width,
          "How far the shore's effects reach, in metres. Foam takes a quarter.");
    coast("coast_cutoff_softness", &W::coast_cutoff_softness, "How gently it fades out there.");
    coast("coast_wave_reflection", &W::coast_wave_reflection, "Of the ripples that run back from it.");
    coast("coast_wave_damping", &W::coast_wave_damping, "How much smoother it is there.", {.range = share});
    coast("coast_edge_noise", &W::coast_edge_noise, "How ragged the foam's edge is.");
    field.fields.add(gathering_field("coastline", "Those seven in one object, without `coast_`.", coast.keys));
}

void describe_water(const Fields::Members<W>& field) {
    describe_motion(field);
    describe_optics(field);
    describe_look(field);
}

}  // namespace

WaterBody3D::WaterBody3D() {
    flow = {0.1f, 0.03f};
    wind = {0.8f, 0.2f};
    idle_mode = Idle::chop;
    wave_speed = 0.38f;
    wave_scale = 0.55f;
    wave_length = 22;
    damping = 0.988f;
    wake_strength = 1.2f;
    foam_strength = 0.72f;
    buoyancy = 2.4f;
    drag = 0.85f;
    deep_color = {0, 0.045f, 0.14f, 0.98f};
    shallow_color = {0.035f, 0.32f, 0.48f, 0.9f};
    coast_foam_color = {0.78f, 0.92f, 0.98f, 0.92f};
    coast_foam_strength = 0.92f;
    coast_foam_width = 2.35f;
    coast_cutoff_softness = 0.42f;
    coast_wave_reflection = 0.42f;
    coast_wave_damping = 0.52f;
    coast_edge_noise = 0.14f;
}

static void describe(NodeType<WaterBody2D>& described) {
    Fields type(described);
    type.is_a<Node2D>("Water that is seen from the side, in which rigid bodies float.");
    const auto field = type.members<WaterBody2D>();
    field("shape", &WaterBody2D::shape, "A quad or a circle, which it fills.");
    convert_with(type.named("shape"), plain_shape<physics::Shape2D>);
    field("depth", &WaterBody2D::depth, "The metres at which it has its deep colour.", {.range = positive});
    describe_water(type.members<WaterBody2D, W>());
}

static void describe(NodeType<WaterBody3D>& described) {
    Fields type(described);
    type.is_a<Node3D>("Water whose surface is level with the node, and in which rigid bodies float.");
    const auto field = type.members<WaterBody3D>();
    field("shape", &WaterBody3D::shape, "A cube or a cylinder, which hangs from the surface.");
    convert_with(type.named("shape"), plain_shape<physics::Shape3D>);
    field.view<float>(
        "depth",
        [](const WaterBody3D& node) {
            return node.shape.kind == Shape::Kind::box ? node.shape.size.y : 2 * node.shape.half_height;
        },
        [](WaterBody3D& node, float depth) { node.shape.size.y = depth, node.shape.half_height = depth / 2; },
        "The height of its shape.", {.range = positive});
    type.named("depth").comes_last = true;
    describe_water(type.members<WaterBody3D, W>());
}

void add_water_types(Registry& registry) {
    registry.add_type<WaterBody2D>("WaterBody2D");
    registry.add_type<WaterBody3D>("WaterBody3D");
    registry.api()
        .module("Water", "Bodies of water.")
        .add("heightAt(water, position)", "The y of its surface over or under a point of the world; nil beside it.",
             [](Call& call, NodeId water, const Vector& position) {
                 return water_height(call.world, water, position.xyz);
             });
}

}  // namespace osier
