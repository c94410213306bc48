#include "render/wgsl.hpp"

#include "osier/assets/wgsl_tokens.hpp"
#include "osier/core/strings.hpp"
#include "osier/core/trimmed.hpp"

namespace osier::render::wgsl {
namespace {

std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

/// Less the compiler's own numbering, as in "Function [3] 'f'".
std::string without_handles(std::string_view text) {
    std::string plain(text);
    for (std::size_t at = 0; (at = plain.find(" [", at)) != std::string::npos;) {
        const std::size_t end = plain.find_first_not_of("0123456789", at + 2);
        if (end != std::string::npos && end > at + 2 && plain[end] == ']')
            plain.erase(at, end + 1 - at);
        else
            ++at;
    }
    return plain;
}

}  // namespace

std::vector<std::string_view> declared_names(std::string_view code) {
    constexpr auto keywords = std::to_array<std::string_view>({"alias", "const", "fn", "override", "struct", "var"});
    std::vector<std::string_view> names;
    int braces = 0;
    bool is_awaited = false, is_in_angles = false;
    wgsl_tokens::for_each(code, [&](std::string_view token) {
        braces += token == "{" ? 1 : token == "}" ? -1 : 0;
        if (!is_awaited) {
            is_awaited = braces == 0 && std::ranges::contains(keywords, token);
        } else if (token == "<" || is_in_angles) {
            is_in_angles = token != ">";
        } else {
            names.push_back(token);
            is_awaited = false;
        }
    });
    return names;
}

std::string renamed(std::string_view code, const std::set<std::string_view>& names) {
    std::string result;
    const char* copied = code.data();
    wgsl_tokens::for_each(code, [&](std::string_view token) {
        if (!names.contains(token)) return;
        const char* end = token.data() + token.size();
        result.append(std::exchange(copied, end), end).append("_of_osier");
    });
    return result.append(copied, code.data() + code.size());
}

bool calls(std::string_view code, std::string_view name) {
    bool is_called = false;
    std::string_view last;
    wgsl_tokens::for_each(
        code, [&](std::string_view token) { is_called |= std::exchange(last, token) == name && token == "("; });
    return is_called;
}

std::string take_directives(std::string& code) {
    std::string directives;
    bool is_within = false, is_past = false;
    wgsl_tokens::for_each(code, [&](std::string_view token) {
        is_past |= !is_within && token != "enable" && token != "requires" && token != "diagnostic";
        if (is_past) return;
        is_within = token != ";";
        directives.append(token).append(" ");
        std::fill_n(code.begin() + (token.data() - code.data()), token.size(), ' ');
    });
    return directives;
}

// An error is some lines of prose, then an excerpt of numbered lines with marks under them, then notes after "=".
Complaint read_complaint(std::string_view error) {
    constexpr std::string_view bar = "│", corner = "┌─";
    Complaint complaint;
    std::size_t shown_line = 0, gutter = 0;
    const auto add = [&](std::string_view text) {
        if (text.empty() || text.starts_with("naga::") || complaint.message.contains(text)) return;
        complaint.message += (complaint.message.empty() ? "" : ": ") + without_handles(text);
    };
    for (const auto part : std::views::split(error, '\n')) {
        const std::string_view line = trimmed(std::string_view(part));
        if (const std::size_t at = line.find("error: "); at != std::string_view::npos && line.starts_with("Shader ")) {
            complaint.message.clear();
            add(line.substr(at + 7));
        } else if (line.starts_with(corner)) {
            const std::string_view place = line.substr(0, line.rfind(':'));
            complaint.line = parse_number<std::size_t>(place.substr(place.rfind(':') + 1)).value_or(0);
            complaint.column = parse_number<std::size_t>(line.substr(line.rfind(':') + 1)).value_or(1);
        } else if (const std::size_t edge = line.find(bar); edge != std::string_view::npos) {
            const std::string_view rest = line.substr(edge + bar.size());
            if (rest.contains("╭")) gutter = 2;
            if (const auto number = parse_number<std::size_t>(trimmed(line.substr(0, edge)))) {
                shown_line = *number;
            } else if (const std::size_t mark = rest.find(" ^"); mark != std::string_view::npos && gutter > 0) {
                complaint.line = shown_line;
                complaint.column = std::max(characters_in(rest.substr(0, mark)) + 1, gutter + 1) - gutter;
            }
        } else if (line.starts_with("= ")) {
            add(line.substr(line.starts_with("= note: ") ? 8 : 2));
        } else if (shown_line == 0 && line != "Validation Error" && line != "Caused by:" &&
                   !line.starts_with("In wgpu")) {
            add(line);
        }
    }
    return complaint;
}

}  // namespace osier::render::wgsl
