#include "osier/assets/shader_codec.hpp"
#include "osier/scene/fields.hpp"
#include "osier/visual/environment.hpp"
#include "visual/mirror_system.hpp"
#include "visual/module.hpp"

namespace osier {

template <>
struct Codec<SkyColors> {
    static constexpr bool mixes = true;
    static std::string name() { return "vec3[]"; }
    static bool decode(const Value& value, Decoder& decoder, SkyColors& output) {
        if (!value.as<List>() || value.as<List>()->empty()) return decoder.reject(value, "a list of colours");
        output.stops.clear();
        for (const Value& item : *value.as<List>()) {
            Vec3& stop = output.stops.emplace_back();
            if (item.as<Vec3>())
                osier::decode(item, decoder, stop);
            else if (Color color; osier::decode(item, decoder, color))
                stop = item.text() ? Vec3{to_linear(color.r), to_linear(color.g), to_linear(color.b)}
                                   : Vec3{color.r, color.g, color.b};
        }
        return true;
    }
    static Value encode(const SkyColors& input) { return osier::encode(input.stops); }
};

template <>
struct Codec<SkyEnvironment> {
    static std::string name() { return "{source, intensity, rotation_degrees}"; }
    static bool decode(const Value& value, Decoder& decoder, SkyEnvironment& output) {
        if (!value.as<Map>()) return osier::decode(value, decoder, output.source);
        Record record(value, decoder, "an environment");
        record.read({"intensity", "energy"}, output.intensity);
        record.read({"rotation_degrees", "rotation"}, output.rotation_degrees);
        return record.read({"source", "image", "texture"}, output.source) ||
               decoder.reject(value, "an object with a source");
    }
    static Value encode(const SkyEnvironment& input) {
        return Map{{"source", input.source.source()},
                   {"intensity", osier::encode(input.intensity)},
                   {"rotation_degrees", osier::encode(input.rotation_degrees)}};
    }
};

namespace {

constexpr std::size_t most_sky_params = 16;

draw::Sky::Gradient gradient_of(const SkyColors& colors) {
    const std::vector<Vec3>& stops = colors.stops;
    if (stops.empty()) return {};
    return {stops.front(), mix(stops[(stops.size() - 1) / 2], stops[stops.size() / 2], 0.5f), stops.back()};
}

std::optional<draw::Sky> sky_of(const World& world, NodeId id) {
    const auto* node = world.get<Sky3D>(id);
    if (!node) return std::nullopt;
    for (const ShaderUse& use : node->shaders) {
        if (use.shader && !use.shader->defines("sky_shader")) world.warn(id, "a sky's shader needs 'sky_shader'");
        if (use.params.size() > most_sky_params || !use.images.empty())
            world.warn(id, formatted("a sky's shader takes at most {} params, and no images", most_sky_params));
    }
    const SkyEnvironment environment = node->environment.value_or({});
    return draw::Sky{world.scope_of(id).index,
                     world.render_layers(id),
                     node->active && world.visible_in_tree(id),
                     id.index,
                     gradient_of(node->day_colors),
                     gradient_of(node->evening_colors),
                     gradient_of(node->night_colors),
                     gradient_of(node->horizon_colors),
                     static_cast<float>(node->time_of_day),
                     node->shaders,
                     environment.source,
                     std::max(environment.source ? environment.intensity : node->intensity, 0.0f),
                     to_radians(environment.rotation_degrees),
                     std::max(node->fog_density, 0.0f),
                     node->fog_height,
                     std::max(node->fog_falloff, 0.0f)};
}

/// Also moves their days on.
class Skies final : public MirrorSystem<draw::Sky> {
public:
    explicit Skies(World& world)
        : MirrorSystem(world, draw_list(world).skies, sky_of, {slot_of<Sky3D>()}), world_(world) {
        world.watch<Sky3D>(edited_, Change::edited);
    }

    void run(Phase phase, double dt) override {
        if (phase == Phase::animate) advance(dt);
        MirrorSystem::run(phase, dt);
    }

    void restore(const std::any& saved) override {
        MirrorSystem::restore(saved);
        edited_ = {};
        skies_.clear();
        world_.list_all(edited_);
    }

private:
    void advance(double dt) {
        edited_.drain([&](NodeId id) {
            if (!std::ranges::contains(skies_, id)) skies_.push_back(id);
        });
        std::erase_if(skies_, [&](NodeId id) { return !world_.valid(id); });
        for (const NodeId id : skies_) {
            Sky3D& sky = *world_.owned<Sky3D>(id);
            if (sky.time_paused) continue;
            const double time = sky.time_of_day + dt * world_.rate(id) * sky.time_scale / Sky3D::seconds_a_day;
            if (std::isfinite(time)) sky.time_of_day = time - std::floor(time);
            if (draw::Sky* shown = edit(id)) shown->time_of_day = static_cast<float>(sky.time_of_day);
        }
    }

    World& world_;
    ChangeList edited_;
    std::vector<NodeId> skies_;
};

}  // namespace

static void describe(NodeType<Sky3D>& type) {
    using S = Sky3D;
    type.doc("Is behind everything in 3D, and lights it from all sides. Of several, the first counts.")
        .visibility()
        .field("day_colors", &S::day_colors, "Linear, from the horizon up.", {.aliases = {"sky_colors", "colors"}})
        .field("evening_colors", &S::evening_colors, "Likewise, around 0.75 of the day.",
               {.aliases = {"sunset_colors", "dusk_colors"}})
        .field("night_colors", &S::night_colors, "Likewise.")
        .field("horizon_colors", &S::horizon_colors, "From the horizon down.", {.aliases = {"horizon"}})
        .add(gathering_field("palette", "Those four in one object.",
                             {{"day_colors", {"day_colors", "day"}},
                              {"evening_colors", {"evening_colors", "evening"}},
                              {"night_colors", {"night_colors", "night"}},
                              {"horizon_colors", {"horizon_colors", "horizon"}}}))
        .field("time_of_day", &S::time_of_day, "0 is midnight, and 0.5 noon.", {.range = {0, 1}})
        .field("time_paused", &S::time_paused, "Stops its day.", {.aliases = {"pause_time"}})
        .field("time_scale", &S::time_scale, "Speeds only its day, which lasts 1580 seconds.",
               {.aliases = {"time_speed"}})
        .add(gathering_field("time", "Those three as `time_of_day`, `paused` and `scale`.",
                             {{"time_of_day", {"time_of_day", "of_day"}},
                              {"time_paused", {"paused", "time_paused"}},
                              {"time_scale", {"scale", "time_scale", "speed"}}}))
        .field("shaders", &S::shaders, "Files with `sky_shader`, which run in order.")
        .field("environment", &S::environment,
               "A panorama, such as an .hdr file, that lights the world in the sky's place.", {.aliases = {"ibl"}})
        .field("intensity", &S::intensity, "Of the light that it sheds when it has no environment.",
               {.range = at_least(0)})
        .field("fog_density", &S::fog_density, "Things fade into the sky: by 63% at a distance of 1 / this.",
               {.range = at_least(0)})
        .field("fog_height", &S::fog_height, "Where the fog has that density.")
        .field("fog_falloff", &S::fog_falloff, "It thins by 63% in a rise of 1 / this. At 0 it is even.",
               {.range = at_least(0)})
        .field("active", &S::active, "False turns it off.");
}

void register_sky(Registry& registry) {
    registry.add_type<Sky3D>("Sky3D");
    registry.add_system<Skies>();
    registry.add_asset_checker<Panorama>(".hdr");
}

}  // namespace osier
