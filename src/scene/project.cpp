#include "osier/scene/project.hpp"

#include "scene/toml.hpp"

namespace osier {

namespace {

/// In a project file a bad value is an error.
class SettingDecoder final : public Decoder {
public:
    SettingDecoder(Assets& no_assets, Diagnostics& reports) : Decoder(no_assets), diagnostics(reports) {}

    void complain(Position where, std::string message) override {
        failed = true;
        diagnostics.error(where, std::move(message));
    }

    Diagnostics& diagnostics;
    bool failed = false;
};

void read_aspect_ratio(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    const std::string_view text = value.text() ? *value.text() : std::string_view();
    const std::size_t colon = text.find(':');
    const float width = parse_number<float>(text.substr(0, colon)).value_or(0),
                height = parse_number<float>(text.substr(colon + 1)).value_or(0);
    if (!(text.contains(':') && height > 0 && width / height > 0.01f && width / height < 100)) {
        decoder.reject(value, "a ratio such as \"16:9\"");
        return;
    }
    settings.aspect_ratio = width / height;
    settings.canvas.size = Vec2{width, height} * (1080 / std::min(width, height));
}

/// Keys are read in the order of their names, so this comes after `aspect_ratio`, and wins.
void read_base_resolution(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    Vec2 size;
    if (!decode(value, decoder, size)) return;
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::texture_side) {
        decoder.reject(value, "a width and a height from 1 to 16,384");
        return;
    }
    settings.canvas.size = size;
    settings.aspect_ratio = size.x / size.y;
}

template <auto member>
void read_canvas(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    decode(value, decoder, settings.canvas.*member);
}

void read_anti_alias(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    AntiAlias& method = settings.graphics.anti_alias;
    if (!value.is_word("smaa") && !value.is_word("taa") && !value.is_word("msaa2")) {
        decode(value, decoder, method);
        return;
    }
    method = value.is_word("msaa2") ? AntiAlias::msaa4 : AntiAlias::fxaa;
    decoder.diagnostics.warn(
        value.position, formatted(R"("{}" is not available, so "{}" is used)", *value.text(), *encode(method).text()));
}

void read_msaa(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    if (bool on = false; decode(value, decoder, on) && on) settings.graphics.anti_alias = AntiAlias::msaa4;
}

void read_particle_mode(const Value& value, SettingDecoder& decoder, ProjectSettings&) {
    if (value.is_word("gpu") || value.is_word("hybrid"))
        decoder.diagnostics.warn(value.position,
                                 formatted(R"("{}" particles are not available, so "cpu" is used)", *value.text()));
    else if (!value.is_word("cpu"))
        decoder.reject(value, R"("cpu", "hybrid" or "gpu")");
}

void read_render_scale(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    if (const double* scale = value.as<double>(); scale && *scale >= 0.25 && *scale <= 1)
        settings.graphics.render_scale = static_cast<float>(*scale);
    else
        decoder.reject(value, "a number from 0.25 to 1");
}

void read_frame_rate_cap(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    if (value.is_word("unlimited") || value.is_word("uncapped"))
        settings.frame_rate_cap = std::numeric_limits<double>::infinity();
    else if (value.as<double>() && *value.as<double>() >= 1)
        settings.frame_rate_cap = *value.as<double>();
    else if (!value.is_word("refresh_rate"))
        decoder.reject(value, R"(a number from 1, "refresh_rate" or "unlimited")");
}

void read_main_scene(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    if (decode(value, decoder, settings.main_scene) && settings.main_scene.empty())
        decoder.reject(value, "a scene's path");
    settings.main_scene_position = value.position;
}

void read_default_locale(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    decode(value, decoder, settings.default_locale);
    settings.default_locale_position = value.position;
}

template <auto member>
void read_plain(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    decode(value, decoder, settings.*member);
}

template <auto member>
void read_graphics(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    decode(value, decoder, settings.graphics.*member);
}

void read_autoload(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.autoload = value.as<List>() ? *value.as<List>() : List{value};
    for (const Value& path : settings.autoload)
        if (!path.text()) decoder.reject(path, "a list of paths");
}

void read_launchable(const Value& table, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.launchable = *table.as<Map>();
    for (const Entry& project : settings.launchable) {
        decoder.subject = project.key;
        if (!project.value.text() || project.value.text()->empty()) decoder.reject(project.value, "a project's folder");
    }
}

void read_default_font(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.default_fonts = value.as<List>() ? *value.as<List>() : List{value};
    for (const Value& font : settings.default_fonts)
        if (!font.text()) decoder.reject(font, "a font, or a list of fonts");
}

double number_within(const Value& value, SettingDecoder& decoder, double low, double high) {
    if (value.as<double>() && *value.as<double>() >= low && *value.as<double>() <= high) return *value.as<double>();
    decoder.reject(value, formatted("a number from {} to {}", low, with_thousands(static_cast<std::size_t>(high))));
    return low;
}

void read_fixed_rate(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.fixed_rate = number_within(value, decoder, 1, 10'000);
}

void read_script_seconds(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.limits.script_seconds = number_within(value, decoder, 0.01, 86'400);
}

void read_script_heap(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.limits.script_bytes = static_cast<std::size_t>(number_within(value, decoder, 1, 1'000'000)) << 20;
}

void read_gravity(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    if (value.as<double>())
        settings.physics.gravity.y = static_cast<float>(number_within(value, decoder, -1e6, 1e6));
    else
        decode(value, decoder, settings.physics.gravity);
}

template <auto member, double low, double high>
void read_physics(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    auto& setting = settings.physics.*member;
    setting = static_cast<std::remove_reference_t<decltype(setting)>>(number_within(value, decoder, low, high));
}

template <auto member>
void read_limit(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.limits.*member = static_cast<std::size_t>(number_within(value, decoder, 1, 2e9));
}

template <auto member>
void read_audio_switch(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    decode(value, decoder, settings.audio.*member);
}

template <auto member, double low, double high>
void read_audio(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    settings.audio.*member = number_within(value, decoder, low, high);
}

/// Keys are read in the order of their names, so one with a suffix comes after the plain one, and wins.
template <auto member, double high, bool in_2d, bool in_3d>
void read_rays(const Value& value, SettingDecoder& decoder, ProjectSettings& settings) {
    using Number = std::remove_reference_t<decltype(settings.audio.rays_2d.*member)>;
    const auto number = static_cast<Number>(number_within(value, decoder, 0, high));
    if (in_2d) settings.audio.rays_2d.*member = number;
    if (in_3d) settings.audio.rays_3d.*member = number;
}

template <bool in_2d, bool in_3d>
constexpr auto read_bounces = read_rays<&AudioSettings::Rays::max_bounces, 32.0, in_2d, in_3d>;
template <bool in_2d, bool in_3d>
constexpr auto read_ray_distance = read_rays<&AudioSettings::Rays::max_distance, 1e6, in_2d, in_3d>;
template <bool in_2d, bool in_3d>
constexpr auto read_ray_count = read_rays<&AudioSettings::Rays::per_tick, 4096.0, in_2d, in_3d>;

struct Setting {
    std::string_view table, key;
    void (*read)(const Value&, SettingDecoder&, ProjectSettings&);
    bool required = false;
};

constexpr auto known_settings = std::to_array<Setting>({
    {"project", "name", read_plain<&ProjectSettings::name>, true},
    {"project", "main_scene", read_main_scene, true},
    {"project", "autoload", read_autoload},
    {"graphics", "clear_color", read_plain<&ProjectSettings::clear_color>},
    {"graphics", "aspect_ratio", read_aspect_ratio},
    {"graphics", "base_resolution", read_base_resolution},
    {"graphics", "letterbox", read_canvas<&CanvasSettings::letterbox>},
    {"graphics", "integer_scale", read_canvas<&CanvasSettings::integer_scale>},
    {"graphics", "pixel_snap", read_canvas<&CanvasSettings::pixel_snap>},
    {"graphics", "default_font", read_default_font},
    {"rendering", "default_font", read_default_font},
    {"graphics", "vsync", read_graphics<&GraphicsSettings::vsync>},
    {"graphics", "anti_alias", read_anti_alias},
    {"graphics", "msaa", read_msaa},
    {"graphics", "particle_sim_default", read_particle_mode},
    {"graphics", "ssao", read_graphics<&GraphicsSettings::ssao>},
    {"graphics", "shadow_quality", read_graphics<&GraphicsSettings::shadow_quality>},
    {"graphics", "render_scale", read_render_scale},
    {"graphics", "texture_filter", read_graphics<&GraphicsSettings::texture_filter>},
    {"ui", "pixel_snapping", read_plain<&ProjectSettings::snaps_ui>},
    {"rendering.ui", "pixel_snapping", read_plain<&ProjectSettings::snaps_ui>},
    {"localization", "default_locale", read_default_locale},
    {"runtime", "frame_rate_cap", read_frame_rate_cap},
    {"runtime", "target_fixed_update", read_fixed_rate},
    {"physics", "gravity", read_gravity},
    {"physics", "coef", read_physics<&PhysicsSettings::coefficient, 1e-6, 1e6>},
    {"physics", "pixels_per_meter", read_physics<&PhysicsSettings::pixels_per_meter, 1e-3, 1e6>},
    {"physics", "max_bodies", read_physics<&PhysicsSettings::max_bodies, 1.0, 4e6>},
    {"physics", "max_body_pairs", read_physics<&PhysicsSettings::max_body_pairs, 4.0, 4e6>},
    {"physics", "max_contacts", read_physics<&PhysicsSettings::max_contacts, 4.0, 1e6>},
    {"audio", "hrtf", read_audio_switch<&AudioSettings::hrtf>},
    {"audio", "max_voices", read_audio<&AudioSettings::max_voices, 1.0, 65'536.0>},
    {"audio", "listener_max_distance", read_audio<&AudioSettings::listener_max_distance, 1e-3, 1e6>},
    {"audio", "propagation_tick_hz", read_audio<&AudioSettings::propagation_tick_hz, 0.1, 1000.0>},
    {"audio", "energy_cutoff", read_audio<&AudioSettings::energy_cutoff, 0.0, 1.0>},
    {"audio", "debug_rays", read_audio_switch<&AudioSettings::debug_rays>},
    {"audio", "max_bounces", read_bounces<true, true>},
    {"audio", "max_bounces_2d", read_bounces<true, false>},
    {"audio", "max_bounces_3d", read_bounces<false, true>},
    {"audio", "max_ray_distance", read_ray_distance<true, true>},
    {"audio", "max_ray_distance_2d", read_ray_distance<true, false>},
    {"audio", "max_ray_distance_3d", read_ray_distance<false, true>},
    {"audio", "rays_per_tick", read_ray_count<true, true>},
    {"audio", "rays_per_tick_2d", read_ray_count<true, false>},
    {"audio", "rays_per_tick_3d", read_ray_count<false, true>},
    {"audio.propagation_2d", "max_bounces", read_bounces<true, false>},
    {"audio.propagation_2d", "max_ray_distance", read_ray_distance<true, false>},
    {"audio.propagation_2d", "rays_per_tick", read_ray_count<true, false>},
    {"audio.propagation_3d", "max_bounces", read_bounces<false, true>},
    {"audio.propagation_3d", "max_ray_distance", read_ray_distance<false, true>},
    {"audio.propagation_3d", "rays_per_tick", read_ray_count<false, true>},
    {"limits", "max_nodes", read_limit<&WorldLimits::nodes>},
    {"limits", "max_queued_events", read_limit<&WorldLimits::queued_events>},
    {"limits", "max_subscriptions", read_limit<&WorldLimits::subscriptions>},
    {"limits", "max_operations", read_limit<&WorldLimits::operations>},
    {"limits", "max_script_seconds", read_script_seconds},
    {"limits", "max_script_heap_mib", read_script_heap},
});

/// They concern only Perro's own builds.
constexpr std::array<std::string_view, 4> skipped_tables{"steam", "web", "demo", "metadata"};

constexpr std::size_t most_key_parts = 16;

/// Turns toml++'s lines and columns, which count characters, into positions.
class Places {
public:
    explicit Places(const Source& source) : file_(source.file) {
        for (std::size_t at = 0; at < source.text.size(); ++at) {
            if ((source.text[at] & 0xC0) != 0x80) characters_.push_back(static_cast<std::uint32_t>(at));
            if (source.text[at] == '\n') lines_.push_back(characters_.size());
        }
        characters_.push_back(static_cast<std::uint32_t>(source.text.size()));
    }

    [[nodiscard]] Position of(toml::source_position where) const {
        const std::size_t first = lines_[std::clamp<std::size_t>(where.line, 1, lines_.size()) - 1];
        return {file_, characters_[std::min(first + std::max(where.column, 1u) - 1, characters_.size() - 1)]};
    }

private:
    std::uint32_t file_;
    std::vector<std::uint32_t> characters_;  ///< The offset of each, and then the text's size.
    std::vector<std::size_t> lines_{0};      ///< The first character of each.
};

/// toml++ limits the nesting of values but not that of dotted keys, through which it recurses. This finds a key with
/// too many parts: only space and the names of its parts can come between its dots.
std::optional<std::size_t> overlong_key(std::string_view text) {
    std::size_t dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '#') {
            at = std::min(text.find('\n', at), text.size()) - 1;
        } else if (c == '"' || c == '\'') {
            const std::string_view quote = text.substr(at, text.substr(at, 3) == std::string(3, c) ? 3 : 1);
            for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at)
                if (c == '"' && text[at] == '\\') ++at;
            at += quote.size() - 1;
            while (quote.size() == 3 && at + 1 < text.size() && text[at + 1] == c) ++at;  // It may end in quotes.
        } else if (c == '\n' || c == ',' || c == '=') {
            dots = 0;
        } else if (c == '.' && ++dots >= most_key_parts) {
            return at;
        }
    }
    return std::nullopt;
}

Value value_of(const Places& places, const toml::node& node) {
    Value value;
    if (const auto text = node.value_exact<std::string>()) {
        value = *text;
    } else if (const auto flag = node.value_exact<bool>()) {
        value = *flag;
    } else if (const auto number = node.value<double>()) {
        value = *number;
    } else if (const toml::array* items = node.as_array()) {
        List list;
        for (const toml::node& item : *items) list.push_back(value_of(places, item));
        value = std::move(list);
    } else if (const toml::table* entries = node.as_table()) {
        Map map;
        for (const auto& [key, item] : *entries)
            map.emplace_back(std::string(key.str()), value_of(places, item), places.of(key.source().begin));
        value = std::move(map);
    }
    return std::move(value).at(places.of(node.source().begin));
}

/// The tables within it come first, so that its own keys win over those older spellings.
void read_table(const Places& places, std::string_view name, const toml::table& table, SettingDecoder& decoder,
                ProjectSettings& settings) {
    const auto inner_name = [&](const toml::key& key) { return formatted("{}.{}", name, key.str()); };
    const auto is_known_table = [&](const toml::key& key, const toml::node& node) {
        return node.is_table() && std::ranges::contains(known_settings, inner_name(key), &Setting::table);
    };
    for (const auto& [key, node] : table)
        if (is_known_table(key, node)) read_table(places, inner_name(key), *node.as_table(), decoder, settings);

    auto of_table = std::views::filter(known_settings, [&](const Setting& setting) { return setting.table == name; });
    for (const auto& [key, node] : table) {
        const auto setting = std::ranges::find(of_table, key.str(), &Setting::key);
        decoder.subject = key.str();
        if (setting != of_table.end())
            setting->read(value_of(places, node), decoder, settings);
        else if (!is_known_table(key, node))
            decoder.diagnostics.warn(places.of(key.source().begin),
                                     formatted("[{}] {} has no effect{}", name, key.str(),
                                               did_you_mean(key.str(), of_table, &Setting::key)));
    }
}

}  // namespace

std::optional<ProjectSettings> parse_project(const Source& source, Diagnostics& diagnostics) {
    if (const std::optional<std::size_t> offset = overlong_key(source.text)) {
        diagnostics.error({source.file, static_cast<std::uint32_t>(*offset)},
                          formatted("a key has at most {} parts", most_key_parts));
        return std::nullopt;
    }
    const Places places(source);
    const toml::parse_result parsed = toml::parse(source.text);
    if (!parsed) {
        diagnostics.error(places.of(parsed.error().source().begin), std::string(parsed.error().description()));
        return std::nullopt;
    }
    Assets no_assets;
    SettingDecoder decoder(no_assets, diagnostics);
    ProjectSettings settings;
    for (const auto& [name, table] : parsed.table()) {
        if (std::ranges::contains(skipped_tables, name.str())) continue;
        if (name.str() == "input") {
            settings.input = decode_input_actions(value_of(places, table), decoder);
            continue;
        }
        if (name.str() == "launch" && table.is_table()) {
            read_launchable(value_of(places, table), decoder, settings);
            continue;
        }
        if (!table.is_table() || !std::ranges::contains(known_settings, name.str(), &Setting::table)) {
            diagnostics.warn(places.of(name.source().begin),
                             formatted("[{}] has no effect{}", name.str(),
                                       did_you_mean(name.str(), known_settings, &Setting::table)));
            continue;
        }
        read_table(places, name.str(), *table.as_table(), decoder, settings);
    }
    for (const Setting& setting : known_settings)
        if (setting.required && !parsed.table()[setting.table][setting.key])
            decoder.complain({source.file}, formatted("[{}] needs a {}", setting.table, setting.key));
    if (decoder.failed) return std::nullopt;
    return settings;
}

}  // namespace osier
