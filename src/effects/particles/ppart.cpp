#include "effects/particles/profile.hpp"

#include "osier/core/trimmed.hpp"

namespace osier {
namespace {

std::optional<double> number_in(std::string_view text) {
    const std::optional<double> number = parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
    return number && std::abs(*number) < 1e30 ? number : std::nullopt;
}

/// A number, a tuple of them, or else text.
Value value_in(std::string_view text) {
    if (const std::optional<double> number = number_in(text)) return *number;
    if (!text.starts_with('(') || !text.ends_with(')')) return text;
    std::vector<float> parts;
    for (const auto part : std::views::split(text.substr(1, text.size() - 2), ',')) {
        const std::optional<double> number = number_in(trimmed(std::string_view(part)));
        if (!number) return text;
        parts.push_back(static_cast<float>(*number));
    }
    if (parts.size() < 2 || parts.size() > 4) return text;
    return with_components(parts.size() == 2   ? Value(Vec2{})
                           : parts.size() == 3 ? Value(Vec3{})
                                               : Value(Vec4{}),
                           parts);
}

}  // namespace

Result<std::shared_ptr<const ParticleProfile>> load_profile(Assets& assets, const std::string& path) {
    const Result<Source> source = assets.read_text(path);
    if (!source) return fail(source);
    bool is_sound = true;
    const auto refuse = [&](Position where, std::string message) {
        is_sound = false;
        assets.diagnostics().error(where, std::move(message));
    };
    const auto position_of = [&](std::string_view part) {
        return Position{source->file, static_cast<std::uint32_t>(part.begin() - source->text.begin())};
    };

    Map entries;
    for (const auto whole : std::views::split(source->text, '\n')) {
        const std::string_view line = trimmed(std::string_view(whole));
        if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos) {
            refuse(position_of(line), "expected key = value");
            continue;
        }
        const std::string_view key = trimmed(line.substr(0, equals));
        std::string_view text = trimmed(line.substr(equals + 1));
        if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
        Value value = takes_expression(key) ? Value(Symbol{std::string(text)}) : value_in(text);
        entries.emplace_back(std::string(key), std::move(value).at(position_of(text)), position_of(key));
    }
    Decoder decoder(assets);
    std::optional<ParticleProfile> profile =
        read_profile(Value(std::move(entries)).at({source->file}), decoder, refuse);
    if (!profile || !is_sound) return assets.unusable(path);
    return std::make_shared<const ParticleProfile>(std::move(*profile));
}

}  // namespace osier
