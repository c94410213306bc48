#include "script/c/messages.hpp"

#include "osier/core/strings.hpp"
#include "script/c/sdk/osier_link.h"

namespace osier::native {
namespace {

constexpr std::size_t most_messages = 10;

/// Takes ":12" from the start of `text`. It is 0 if there is no such thing.
std::uint32_t take_number(std::string_view& text) {
    if (!text.starts_with(':')) return 0;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
    const std::uint32_t number = parse_number<std::uint32_t>(text.substr(1, end - 1)).value_or(0);
    if (number != 0) text.remove_prefix(end);
    return number;
}

/// Its path is empty unless the row names a line of the project, and its text unless it is an error or a warning.
Message message_of(std::string_view row) {
    Message message;
    constexpr std::string_view folder = OSIER_PROJECT_FOLDER;
    if (const std::size_t start = row.find(folder); start != std::string_view::npos && !row.starts_with(' ')) {
        const std::string_view path = row.substr(start + folder.size());
        const std::size_t slash = path.find('/');
        for (std::size_t colon = slash; (colon = path.find(':', colon)) != std::string_view::npos; ++colon) {
            std::string_view rest = path.substr(colon);
            if (message.line = take_number(rest); message.line == 0) continue;
            message.column = take_number(rest);
            const std::filesystem::path within = path.substr(slash + 1, colon - slash - 1);
            message.path = formatted("{}://{}", path.substr(0, slash), within.lexically_normal().string());
            break;
        }
    }
    for (const std::string_view mark : {": error: ", ": fatal error: ", ": warning: ", ": undefined reference to "}) {
        const std::size_t start = row.find(mark);
        if (start == std::string_view::npos || row.starts_with(' ')) continue;
        message.severity = mark.contains("warning") ? Severity::warning : Severity::error;
        message.text = row.substr(start + (mark.ends_with(": ") ? mark.size() : 2));
        break;
    }
    return message;
}

}  // namespace

std::vector<Message> messages_in(std::string_view output) {
    std::vector<Message> rows, messages;
    for (const auto row : std::views::split(output, '\n')) rows.push_back(message_of(std::string_view(row)));
    const auto is_placed = [](const Message& row) { return !row.path.empty(); };
    const auto has_text = [](const Message& row) { return !row.text.empty(); };
    for (auto row = rows.begin(); (row = std::find_if(row, rows.end(), has_text)) != rows.end(); ++row) {
        Message place = *row;
        if (!is_placed(place) && place.severity == Severity::error && !place.text.contains("linker command failed")) {
            // clang says how it came there afterwards, and gcc before.
            const auto next = std::find_if(row + 1, rows.end(), has_text), after = std::find_if(row, next, is_placed);
            const auto before = std::find_if(std::reverse_iterator(row), rows.rend(), is_placed);
            if (after != next)
                place = *after;
            else if (before != rows.rend() && !has_text(*before))
                place = *before;
        }
        if (is_placed(place)) messages.emplace_back(row->severity, place.path, place.line, place.column, row->text);
    }
    // Warnings must not crowd errors out.
    std::ranges::stable_sort(messages, std::greater(), &Message::severity);
    messages.resize(std::min(messages.size(), most_messages));
    return messages;
}

}  // namespace osier::native
