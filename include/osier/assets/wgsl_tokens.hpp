#pragma once

#include <algorithm>
#include <string_view>

namespace osier::wgsl_tokens {

[[nodiscard]] constexpr bool is_of_word(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

/// Visits each word, and each other character that is neither space nor comment.
void for_each(std::string_view code, const auto& visit) {
    for (std::size_t comments = 0; !code.empty();) {
        std::size_t length = 1;
        if (code.starts_with("/*") || (comments > 0 && code.starts_with("*/"))) {
            comments = code[0] == '/' ? comments + 1 : comments - 1;
            length = 2;
        } else if (comments == 0 && code.starts_with("//")) {
            length = std::min(code.find('\n'), code.size());
        } else if (comments == 0 && (is_of_word(code[0]) || code[0] > ' ')) {
            length = std::max<std::size_t>(1, std::ranges::find_if_not(code, is_of_word) - code.begin());
            visit(code.substr(0, length));
        }
        code.remove_prefix(length);
    }
}

}  // namespace osier::wgsl_tokens
