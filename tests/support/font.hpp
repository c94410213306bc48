#pragma once

#include <map>
#include <string>

namespace osier::testing {

/// A TrueType font whose only letter is a square that fills its em and its line.
inline std::string square_font(char16_t letter = u'A') {
    const auto words = [](std::initializer_list<int> numbers) {
        std::string bytes;
        for (const int number : numbers) bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
        return bytes;
    };
    const std::map<std::string, std::string> tables{
        {"cmap", words({0, 1, 3, 1, 0, 12, 6, 12, 0, letter, 1, 1})},
        {"glyf", words({1, 0, 0, 1000, 1000, 3, 0, 0x101, 0x101, 0, 0, 1000, 0, 0, 1000, 0, -1000, 0})},
        {"head", words({1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000}) + std::string(16, '\0') +
                     words({0, 0, 1000, 1000, 0, 8, 2, 0, 0})},
        {"hhea", words({1, 0, 1000, 0, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, 2})},
        {"hmtx", words({1000, 0, 1000, 0})},
        {"loca", words({0, 0, 18})},
        {"maxp", words({1, 0, 2, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0})}};
    const auto count = static_cast<int>(tables.size());
    std::string directory = words({1, 0, count, 64, 2, 48}), body;
    for (const auto& [tag, bytes] : tables) {
        directory +=
            tag + words({0, 0, 0, 12 + 16 * count + static_cast<int>(body.size()), 0, static_cast<int>(bytes.size())});
        body += bytes + std::string(bytes.size() % 4, '\0');
    }
    return directory + body;
}

}  // namespace osier::testing
