#include "effects/particles/profile.hpp"

#include "effects/particles/expressions.hpp"
#include "osier/visual/canvas_nodes.hpp"

namespace osier {

constexpr auto words_of(ParticleProfile::SizeUnit) {
    using enum ParticleProfile::SizeUnit;
    return std::to_array<Word<ParticleProfile::SizeUnit>>({{"pixels", pixels}, {"world", world}});
}

namespace {

enum class Preset : std::uint8_t { none, ballistic, spiral, orbit_y, noise_drift, flat_disk };

constexpr auto words_of(Preset) {
    using enum Preset;
    return std::to_array<Word<Preset>>({{"none", none},
                                        {"ballistic", ballistic},
                                        {"spiral", spiral},
                                        {"orbit_y", orbit_y},
                                        {"noise_drift", noise_drift},
                                        {"flat_disk", flat_disk}});
}

using Definitions = std::initializer_list<std::pair<const char*, const char*>>;

constexpr std::array expression_keys{"x", "y", "z", "scale", "angle", "alpha"};
constexpr float shortest_life = 0.001f, longest_life = 3600;

void define_all(FormulaBuilder& builder, Definitions definitions) {
    for (const auto& [name, expression] : definitions) builder.define_as(name, expression);
}

void define_inputs(FormulaBuilder& builder) {
    constexpr std::array<const char*, ParticleProfile::input_count> names{
        "life",         "lifetime",      "spawn_time", "id",        "_slot", "rand", "rand2", "rand3",
        "_rand4",       "emitter_x",     "emitter_y",  "emitter_z", "_qx",   "_qy",  "_qz",   "_qw",
        "emitter_time", "_frame_length", "_slots"};
    for (std::size_t index = 0; index < names.size(); ++index)
        builder.define(names[index], static_cast<Formula::Register>(index));
    builder.define_constant("pi", pi);
    define_all(builder, {{"tau", "2 * pi"},
                         {"t", "life / lifetime"},
                         {"age01", "t"},
                         {"age_left", "lifetime - life"},
                         {"seed", "id"},
                         {"index01", "_slot / (_slots - 1)"},
                         {"ring_u", "fract(0.618034 * id + 0.1234567 * _rand4)"}});
}

void define_settings(FormulaBuilder& builder, Record& record) {
    for (auto [key, value] : {std::pair("speed_min", 1.0f),
                              {"speed_max", 3},
                              {"spread_radians", pi / 3},
                              {"size", 6},
                              {"size_min", 0.65f},
                              {"size_max", 1.35f},
                              {"spin", 0}}) {
        record.read({key}, value);
        builder.define_constant('_' + std::string(key), value);
    }
    for (auto [key, value] :
         {std::pair("preset_param_a", 1.0f), {"preset_param_b", 1}, {"preset_param_c", 0}, {"preset_param_d", 0}}) {
        record.read({key}, value);
        builder.define_constant(key, value);
    }
    Vec3 force;
    if (const Value* written = record.find({"force"}); written && written->as<Vec2>())
        force = {written->as<Vec2>()->x, written->as<Vec2>()->y, 0};
    else
        record.read({"force"}, force);
    for (auto [key, value] : {std::pair("force_x", force.x), {"force_y", force.y}, {"force_z", force.z}}) {
        record.read({key}, value);
        builder.define_constant('_' + std::string(key), value);
    }
    define_all(builder, {{"speed", "_speed_min + (_speed_max - _speed_min) * rand2"},
                         {"_yaw", "tau * rand"},
                         {"_tilt", "_spread_radians * (2 * rand3 - 1)"},
                         {"dir_x", "sin(_yaw) * sqrt(0.5)"},
                         {"dir_y", "(cos(_tilt) - cos(_yaw) * sin(_tilt)) * sqrt(0.5)"},
                         {"dir_z", "(sin(_tilt) + cos(_yaw) * cos(_tilt)) * sqrt(0.5)"},
                         {"vel_x", "dir_x * speed"},
                         {"vel_y", "dir_y * speed"},
                         {"vel_z", "dir_z * speed"}});
}

/// `_px`, `_py` and `_pz`, at `_age`.
void define_preset(FormulaBuilder& builder, Preset preset) {
    define_all(builder, {{"_px", "0"}, {"_py", "0"}, {"_pz", "0"}, {"_radius", "preset_param_b"}});
    switch (preset) {
        case Preset::none: return;
        case Preset::ballistic:
            return define_all(builder, {{"_px", "vel_x * _age"}, {"_py", "vel_y * _age"}, {"_pz", "vel_z * _age"}});
        case Preset::noise_drift:
            return define_all(builder, {{"_n", "sin(preset_param_b * _age + 37 * rand3)"},
                                        {"_m", "cos(1.37 * preset_param_b * _age + 17 * rand2)"},
                                        {"_px", "preset_param_a * _n"},
                                        {"_py", "preset_param_a * _m"},
                                        {"_pz", "_px * _m"}});
        case Preset::spiral: builder.define_as("_turn", "preset_param_a * _age + tau * rand"); break;
        case Preset::orbit_y: builder.define_as("_turn", "preset_param_a * _age + tau * rand2"); break;
        case Preset::flat_disk:
            define_all(builder, {{"_radius", "preset_param_a * _age / lifetime * sqrt((_slot + 0.5) / _slots)"},
                                 {"_turn", "2.3999631 * _slot + 0.35 * _rand4"}});
    }
    define_all(builder, {{"_px", "_radius * cos(_turn)"}, {"_pz", "_radius * sin(_turn)"}});
}

/// `_world_x` and so on, at `_age`, with the offsets `_x`, `_y` and `_z`.
void define_place(FormulaBuilder& builder, Preset preset) {
    define_preset(builder, preset);
    define_all(builder, {{"_fall", "0.5 * _age * _age"},
                         {"_ox", "_px + _force_x * _fall + _x"},
                         {"_oz", "_pz + _force_z * _fall + _z"},
                         {"_vx", "_ox * cos(_spin * _age) - _oz * sin(_spin * _age)"},
                         {"_vy", "_py + _force_y * _fall + _y"},
                         {"_vz", "_ox * sin(_spin * _age) + _oz * cos(_spin * _age)"},
                         {"_tx", "2 * (_qy * _vz - _qz * _vy)"},
                         {"_ty", "2 * (_qz * _vx - _qx * _vz)"},
                         {"_tz", "2 * (_qx * _vy - _qy * _vx)"},
                         {"_world_x", "emitter_x + _vx + _qw * _tx + _qy * _tz - _qz * _ty"},
                         {"_world_y", "emitter_y + _vy + _qw * _ty + _qz * _tx - _qx * _tz"},
                         {"_world_z", "emitter_z + _vz + _qw * _tz + _qx * _ty - _qy * _tx"}});
}

void read_look(Record& record, ParticleProfile& profile) {
    constexpr int most_cells = 256;
    record.read({"lifetime_min"}, profile.lifetime_min);
    const bool has_longest = record.read({"lifetime_max"}, profile.lifetime_max);
    if (has_longest && !record.find({"lifetime_min"}))
        profile.lifetime_min = std::min(profile.lifetime_min, profile.lifetime_max);
    profile.lifetime_min = std::clamp(profile.lifetime_min, shortest_life, longest_life);
    profile.lifetime_max = std::clamp(profile.lifetime_max, profile.lifetime_min, longest_life);
    record.read({"size_unit"}, profile.size_unit);
    record.read({"color_start"}, profile.color_start);
    record.read({"color_end"}, profile.color_end);
    if (const Value* glow = record.find({"emissive"}); glow && glow->as<double>())
        profile.emissive = Vec3{1, 1, 1} * static_cast<float>(std::clamp(*glow->as<double>(), 0.0, 1e4));
    else
        record.read({"emissive"}, profile.emissive);
    record.read({"texture"}, profile.texture);
    record.read({"blend_mode", "blend"}, profile.blend_mode);
    record.read({"fps"}, profile.fps);
    for (const auto& [key, count] : {std::pair("columns", &profile.columns), {"rows", &profile.rows}}) {
        record.read({key}, *count);
        *count = std::clamp(*count, 1, most_cells);
    }
    profile.frames = profile.columns * profile.rows;
    record.read({"frames"}, profile.frames);
    profile.frames = std::clamp(profile.frames, 1, profile.columns * profile.rows);
}

}  // namespace

bool takes_expression(std::string_view key) {
    return std::ranges::any_of(expression_keys, [&](const char* known) { return same_word(known, key); });
}

std::optional<ParticleProfile> read_profile(const Value& object, Decoder& decoder,
                                            const std::function<void(Position, std::string)>& refuse) {
    Record record(object, decoder, "a particle profile");
    ParticleProfile profile;
    read_look(record, profile);
    Preset preset = Preset::none;
    record.read({"preset"}, preset);

    FormulaBuilder builder(ParticleProfile::input_count);
    define_inputs(builder);
    define_settings(builder, record);
    define_all(builder, {{"_x", "0"},
                         {"_y", "0"},
                         {"_z", "0"},
                         {"_scale", "1"},
                         {"_angle", "0"},
                         {"_alpha", "1"},
                         {"_age", "max(life - _frame_length, 0)"}});
    define_place(builder, preset);
    define_all(builder, {{"prev_x", "_world_x"}, {"prev_y", "_world_y"}, {"prev_z", "_world_z"}, {"_age", "life"}});

    bool is_sound = true;
    for (const char* key : expression_keys) {
        const Value* written = record.find({key});
        const std::string name = '_' + std::string(key);
        if (float number = 0; written && !written->text() && decode(*written, decoder, number))
            builder.define_constant(name, number);
        if (!written || !written->text()) continue;
        const FormulaBuilder::Compiled compiled = builder.compile(*written->text());
        is_sound &= compiled.has_value();
        if (compiled) {
            builder.define(name, *compiled);
        } else {
            // A string's position is that of its quote.
            const std::size_t offset =
                written->position.offset + compiled.error().offset + (written->as<Symbol>() ? 0 : 1);
            refuse({written->position.file, static_cast<std::uint32_t>(offset)}, compiled.error().message);
        }
    }
    if (!is_sound) return std::nullopt;
    define_place(builder, preset);
    builder.define_as("_width", "_size * (_size_min + (_size_max - _size_min) * rand3) * _scale");
    for (const char* output : {"_world_x", "_world_y", "_world_z", "_width", "_angle", "_alpha"})
        builder.formula.outputs.push_back(builder.meaning_of(output));
    profile.formula = builder.finish();
    return profile;
}

bool Codec<Handle<ParticleProfile>>::decode(const Value& value, Decoder& decoder, Handle<ParticleProfile>& output) {
    if (!entries_of(value)) return decode_asset(value, decoder, output);
    std::optional<ParticleProfile> profile = read_profile(
        value, decoder, [&](Position where, std::string message) { decoder.complain(where, std::move(message)); });
    if (profile) output = Handle(std::move(*profile), value);
    return profile.has_value();
}

Value Codec<Handle<ParticleProfile>>::encode(const Handle<ParticleProfile>& input) { return input.source(); }

}  // namespace osier
