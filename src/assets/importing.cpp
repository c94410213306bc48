#include "assets/importing.hpp"

#include <array>

namespace osier {

void refuse(std::string message, ErrorCode code) { throw Refusal{{code, std::move(message)}}; }

std::optional<std::string> base64_decoded(std::string_view text) {
    static constexpr auto digit_of = [] {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<unsigned, 256> table{};
        table.fill(64);
        for (unsigned i = 0; i < 64; ++i) table[static_cast<unsigned char>(digits[i])] = i;
        return table;
    }();
    std::string bytes;
    unsigned pending = 0, bits = 0;
    for (const char c : text.substr(0, text.find('='))) {
        const unsigned digit = digit_of[static_cast<unsigned char>(c)];
        if (digit == 64) return std::nullopt;
        pending = pending << 6 | digit;
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        bytes += static_cast<char>(pending >> bits);
    }
    return bytes;
}

}  // namespace osier
