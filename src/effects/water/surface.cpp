#include "effects/water/surface.hpp"

namespace osier::water {
namespace {

using physics::Shape;

/// One of a kind of water's waves.
struct Swell {
    float length = 1;  ///< Times `wave_length`.
    float turn = 0;    ///< Radians from the wind.
    float height = 0;  ///< Metres each way, times `wave_scale`.
};
using Spectrum = std::array<Swell, WaterSheet::wave_count>;

constexpr Spectrum calm{{{1, 0, 0.012f}, {0.41f, -0.6f, 0.006f}}}, sine{{{1, 0, 0.35f}}};
constexpr Spectrum chop{{{1, 0, 0.2f},
                         {0.61f, 0.55f, 0.14f},
                         {0.37f, -0.7f, 0.09f},
                         {0.23f, 1.25f, 0.055f},
                         {0.147f, -0.25f, 0.032f},
                         {0.083f, 0.8f, 0.016f}}};
constexpr Spectrum storm{{{1, 0, 0.5f},
                          {0.67f, 0.45f, 0.3f},
                          {0.41f, -0.6f, 0.2f},
                          {0.26f, 1.05f, 0.12f},
                          {0.153f, -1.15f, 0.065f},
                          {0.089f, 0.3f, 0.035f}}};
constexpr Spectrum river{
    {{0.35f, 0, 0.06f}, {0.22f, 0.35f, 0.04f}, {0.14f, -0.4f, 0.028f}, {0.09f, 0.8f, 0.016f}, {0.06f, -0.15f, 0.01f}}};
constexpr std::array spectra{calm, sine, chop, storm, river};

/// The most that a wave's height is of its length.
constexpr float steepest = 0.06f;
/// At a `wave_speed` of 1, times the speed of real waves.
constexpr double haste = 1.5;

Vec2 half_size_of(const Shape& shape, bool is_flat) {
    if (shape.kind != Shape::Kind::box) return {shape.radius, shape.radius};
    return Vec2{shape.size.x, is_flat ? shape.size.y : shape.size.z} * 0.5f;
}

Vec2 across(Vec2 axis) { return {-axis.y, axis.x}; }

void place_flat(WaterSheet& sheet, const Shape& shape, const Affine3& matrix, float per_metre) {
    const Vec2 half = max(half_size_of(shape, true), {});
    const Vec3 side = matrix.x_axis() * (half.x / per_metre), up = matrix.y_axis() * (half.y / per_metre);
    const Vec3 reach =
        shape.kind == Shape::Kind::box ? abs(side) + abs(up) : Vec3{std::hypot(side.x, up.x), std::hypot(side.y, up.y)};
    const Vec3 centre = matrix.origin() * (1 / per_metre);
    sheet.centre = {centre.x, 0};
    sheet.half_size = {reach.x, 1e9f};
    sheet.level = centre.y + reach.y;
    sheet.floor = centre.y - reach.y;
    sheet.dome = shape.kind == Shape::Kind::box ? 0 : reach.y;
}

void place_deep(WaterSheet& sheet, const Shape& shape, const Affine3& matrix) {
    const Vec2 axis{matrix.x_axis().x, matrix.x_axis().z};
    const float depth = shape.kind == Shape::Kind::box ? shape.size.y : 2 * shape.half_height;
    sheet.centre = {matrix.origin().x, matrix.origin().z};
    if (length(axis) > 0) sheet.axis = axis * (1 / length(axis));
    sheet.half_size = max(half_size_of(shape, false), {}) * Vec2{length(matrix.x_axis()), length(matrix.z_axis())};
    sheet.level = matrix.origin().y;
    sheet.floor = sheet.level - std::max(depth, 0.0f) * length(matrix.y_axis());
    sheet.is_round = shape.kind == Shape::Kind::box ? 0 : 1;
}

}  // namespace

Basin::Basin(const World& world, NodeId node_id, const Tide& tide)
    : id(node_id), scope(world.scope_of(id)), is_flat(!world.is_3d(id)), is_suspended(world.is_suspended(id)) {
    const Affine3 matrix = world.world_matrix(id);
    if (is_flat) {
        node = world.get<WaterBody2D>(id);
        per_metre = physics::settings(world).pixels_per_meter;
        place_flat(sheet, world.get<WaterBody2D>(id)->shape, matrix, per_metre);
    } else {
        node = world.get<WaterBody3D>(id);
        place_deep(sheet, world.get<WaterBody3D>(id)->shape, matrix);
    }
    constexpr float furthest = 1e9f;
    if (!(length(sheet.centre) + sheet.half_size.x + length(node->flow) + std::abs(sheet.level) +
                  std::abs(sheet.floor) <
              furthest &&
          sheet.half_size.y <= furthest)) {
        sheet = {};
        return;
    }
    const auto along_surface = [&](Vec2 own) {
        return is_flat ? Vec2{own.x, 0} : sheet.axis * own.x + across(sheet.axis) * own.y;
    };
    flow = along_surface(node->flow);
    rise = is_flat ? node->flow.y : 0;
    sheet.deep_color = node->deep_color;
    sheet.shallow_color = node->shallow_color;
    sheet.blend_width =
        node->blend_width > 0 ? node->blend_width : 0.4f * std::min(sheet.half_size.x, sheet.half_size.y);
    sheet.wave_transfer = node->wave_transfer;

    const Vec2 way = node->idle_mode == WaterBody::Idle::river && flow != Vec2{} ? flow : along_surface(node->wind);
    const float heading = std::atan2(way.y, way.x);
    for (std::size_t i = 0; i < sheet.waves.size(); ++i) {
        const Swell swell = spectra[std::to_underlying(node->idle_mode)][i];
        const float wave_length = swell.length * std::max(node->wave_length, 0.01f);
        // From the side, those that would cross the wind run against it.
        const float angle = heading + (!is_flat ? swell.turn : swell.turn < 0 ? pi : 0);
        sheet.waves[i] = {Vec2{std::cos(angle), is_flat ? 0 : std::sin(angle)} * (2 * pi / wave_length),
                          std::min(swell.height * node->wave_scale, steepest * wave_length),
                          static_cast<float>(tide.phases[i]) + 1.7f * static_cast<float>(i)};
    }
}

Tide Basin::later(Tide tide, double dt) const {
    constexpr double gravity = 9.81, hour = 3600;
    for (const auto& [phase, wave] : std::views::zip(tide.phases, sheet.waves)) {
        const double rate = haste * node->wave_speed * std::sqrt(gravity * length(wave.slope)) + dot(wave.slope, flow);
        phase = std::remainder(phase - rate * dt, 2 * std::numbers::pi);
    }
    tide.drift = {std::fmod(tide.drift[0] + flow.x * dt, hour), std::fmod(tide.drift[1] + flow.y * dt, hour)};
    tide.seconds = std::fmod(tide.seconds + dt * std::sqrt(node->wave_speed), hour);
    return tide;
}

Bounds Basin::bounds() const {
    const Vec2 half = sheet.half_size, axis{std::abs(sheet.axis.x), std::abs(sheet.axis.y)};
    if (!(half.x > 0 && half.y > 0)) return {};
    const Vec2 reach = is_flat ? Vec2{half.x, 0} : Vec2{dot(axis, half), dot({axis.y, axis.x}, half)};
    const Vec2 low = sheet.centre - reach, high = sheet.centre + reach;
    return {Vec3{low.x, sheet.floor, low.y} * per_metre, Vec3{high.x, sheet.level + sheet.swell(), high.y} * per_metre};
}

bool Basin::links_with(const Basin& other) const {
    if (other.id == id || other.is_flat != is_flat || other.scope != scope ||
        node->link_mask.intersects(other.node->link_layers) || other.node->link_mask.intersects(node->link_layers))
        return false;
    const Bounds own = bounds(), others = other.bounds();
    const Vec3 overlap = min(own.high, others.high) - max(own.low, others.low);
    return std::min({overlap.x, overlap.y, overlap.z}) >= 0;
}

float inside(const WaterSheet& sheet, Vec2 place) {
    const Vec2 offset = place - sheet.centre, half = sheet.half_size;
    const Vec2 own{std::abs(dot(offset, sheet.axis)), std::abs(dot(offset, across(sheet.axis)))};
    if (sheet.is_round == 0) return std::min(half.x - own.x, half.y - own.y);
    return (1 - length(Vec2{own.x / half.x, own.y / half.y})) * std::min(half.x, half.y);
}

float presence(const WaterSheet& sheet, Vec2 place) {
    const float share = std::min(inside(sheet, place) / sheet.blend_width, 1.0f);
    return share > 0 ? share * share * (3 - 2 * share) : 0;
}

float height_of(const WaterSheet& sheet, Vec2 place) {
    float height = sheet.level;
    if (sheet.dome > 0) {
        const float out = (place.x - sheet.centre.x) / sheet.half_size.x;
        height -= sheet.dome * (1 - std::sqrt(std::max(1 - out * out, 0.0f)));
    }
    for (const draw::Wave& wave : sheet.waves) {
        // The second term sharpens crests and flattens troughs.
        const float sine_of = std::sin(dot(wave.slope, place) + wave.phase);
        height += wave.amplitude * (sine_of + 0.44f * sine_of * sine_of - 0.22f);
    }
    return height;
}

float height_of(std::span<const Basin* const> linked, Vec2 place) {
    float weights = 1e-6f, sum = height_of(linked[0]->sheet, place);
    if (linked.size() == 1) return sum;
    sum *= weights;
    for (const Basin* basin : linked) {
        if (!linked[0]->is_level_with(*basin)) continue;
        const float weight = presence(basin->sheet, place) * basin->sheet.wave_transfer;
        sum += weight * height_of(basin->sheet, place);
        weights += weight;
    }
    return sum / weights;
}

}  // namespace osier::water
