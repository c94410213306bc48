#include "draw/text/markup.hpp"

namespace osier::draw {
namespace {

/// Of RGB, RGBA, RRGGBB or RRGGBBAA.
std::optional<Color> color_of(std::string_view digits) {
    const std::size_t each = digits.size() > 4 ? 2 : 1;
    if (digits.size() != 3 * each && digits.size() != 4 * each) return std::nullopt;
    std::array<float, 4> channels{1, 1, 1, 1};
    for (std::size_t channel = 0; channel * each < digits.size(); ++channel) {
        const char* first = &digits[channel * each];
        unsigned level = 0;
        if (std::from_chars(first, first + each, level, 16).ptr != first + each) return std::nullopt;
        channels[channel] = static_cast<float>(level) / (each == 2 ? 255.0f : 15.0f);
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace

MarkedText read_markup(std::string_view text) {
    constexpr std::string_view opening = "[color=#", closing = "[/color]";
    constexpr std::size_t longest_tag = opening.size() + 9;
    MarkedText marked;
    std::vector<Color> open;
    while (!text.empty()) {
        const std::size_t end = text.starts_with(opening) ? text.substr(0, longest_tag).find(']') : std::string::npos;
        const std::optional<Color> color =
            end == std::string::npos ? std::nullopt : color_of(text.substr(opening.size(), end - opening.size()));
        if (color) {
            open.push_back(*color);
            text.remove_prefix(end + 1);
        } else if (text.starts_with(closing) && !open.empty()) {
            open.pop_back();
            text.remove_prefix(closing.size());
        } else {
            marked.text += text[0];
            text.remove_prefix(text.starts_with("[[") ? 2 : 1);
            continue;
        }
        marked.spans.emplace_back(marked.text.size(), open.empty() ? std::nullopt : std::optional(open.back()));
    }
    return marked;
}

std::string without_markup(std::string_view text) { return read_markup(text).text; }

}  // namespace osier::draw
