#include "osier/core/diagnostics.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <span>

#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"
#include "osier/core/utf16.hpp"

namespace osier {
namespace {

bool starts_code_point(char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; }

std::string prefix_of(const SourceLocation& where) {
    if (where.path.empty()) return "";
    return where.line == 0 ? where.path + ": " : formatted("{}:{}:{}: ", where.path, where.line, where.column);
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        const int first = static_cast<unsigned char>(bytes[at]), second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        int code_point = unit(at);
        if ((code_point & 0xFC00) == 0xD800 && at + 3 < bytes.size()) {
            at += 2;
            code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (unit(at) & 0x3FF);
        }
        std::array<utf8proc_uint8_t, 4> encoded{};
        text.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(code_point, encoded.data()));
    }
    return text;
}

std::string clean_text(std::string text) {
    text = utf8_if_utf16(std::move(text));
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (!text.contains('\r')) return text;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at)
        if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
    text.resize(kept);
    return text;
}

/// With no early exit, so that it is vectorised.
bool is_plain_ascii(const auto& bytes) {
    signed char lowest = 1;
    for (const char c : bytes) lowest = std::min(lowest, static_cast<signed char>(c));
    return lowest > 0;
}

std::size_t first_bad_byte(std::string_view text) {
    constexpr std::size_t run = 64;
    for (std::size_t at = 0; at < text.size();) {
        if (at % run == 0 && at + run <= text.size() && is_plain_ascii(std::span<const char, run>(&text[at], run))) {
            at += run;
            continue;
        }
        const std::size_t bytes = static_cast<signed char>(text[at]) > 0 ? 1 : first_code_point(text.substr(at)).bytes;
        if (bytes == 0 || text[at] == '\0') return at;
        at += bytes;
    }
    return std::string_view::npos;
}

/// A long line is cut to the part around `offset`.
std::string excerpt_at(std::string_view text, std::size_t offset) {
    constexpr std::size_t reach = 100;
    const auto inside = [&](std::size_t at, std::size_t distance) {
        return distance < reach || !starts_code_point(text[at]);
    };
    std::size_t first = offset, last = offset;
    while (first > 0 && text[first - 1] != '\n' && inside(first, offset - first)) --first;
    while (last < text.size() && text[last] != '\n' && inside(last, last - offset)) ++last;
    std::string line(text.substr(first, last - first)), caret;
    // A file's control characters must not reach the terminal.
    std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; }, ' ');
    for (const char c : text.substr(first, offset - first))
        if (starts_code_point(c)) caret += c == '\t' ? '\t' : ' ';
    return line + '\n' + caret + "^\n";
}

}  // namespace

std::string utf8_if_utf16(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, bytes[0] == '\xFE');
    return bytes;
}

std::string Error::text() const { return prefix_of(where) + message; }

std::string Diagnostic::text() const {
    return prefix_of(where) + (severity == Severity::error ? "error: " : "warning: ") + message + '\n' + excerpt;
}

Result<Source> Diagnostics::add_source(std::string path, std::string bytes) {
    std::string text = clean_text(std::move(bytes));
    // A file is read again whenever what was made from it has been freed, so one that is as it was is not kept twice.
    // Only the latest are looked through, so that reading many files takes linear time.
    constexpr std::ptrdiff_t latest = 2048;
    const auto known = std::find_if(files_.end() - std::min(latest, std::ssize(files_)), files_.end(),
                                    [&](const File& old) { return old.path == path && old.text == text; });
    const auto id = static_cast<std::uint32_t>(known - files_.begin() + 1);
    File& file = known == files_.end() ? files_.emplace_back(std::move(path), std::move(text)) : *known;
    file.listed = {};
    if (const std::size_t bad = first_bad_byte(file.text); bad != std::string_view::npos)
        return fail(ErrorCode::bad_file, "this is not UTF-8 text; save the file as UTF-8",
                    locate({id, static_cast<std::uint32_t>(bad)}));
    return Source{id, file.path, file.text};
}

const Diagnostics::File* Diagnostics::with_lines(std::uint32_t file) const {
    if (file == 0 || file > files_.size()) return nullptr;
    const File& found = files_[file - 1];
    if (found.line_starts.empty()) {
        found.line_starts.push_back(0);
        for (std::uint32_t at = 0; at < found.text.size(); ++at)
            if (found.text[at] == '\n') found.line_starts.push_back(at + 1);
    }
    return &found;
}

Position Diagnostics::line_start(std::uint32_t file, std::uint32_t line) const {
    const File* found = with_lines(file);
    if (!found) return {};
    const std::size_t start = found->line_starts[std::clamp<std::size_t>(line, 1, found->line_starts.size()) - 1];
    return {file,
            static_cast<std::uint32_t>(std::min(found->text.find_first_not_of(" \t", start), found->text.size()))};
}

SourceLocation Diagnostics::locate(Position where) const {
    if (!with_lines(where.file)) return {};
    const File& file = files_[where.file - 1];
    const auto next_line = std::ranges::upper_bound(file.line_starts, where.offset);
    const auto before = std::string_view(file.text).substr(next_line[-1], where.offset - next_line[-1]);
    return {file.path, static_cast<std::uint32_t>(next_line - file.line_starts.begin()),
            static_cast<std::uint32_t>(std::ranges::count_if(before, starts_code_point) + 1)};
}

void Diagnostics::report(Severity severity, Position where, std::string message, std::string_view notes) {
    if (where.file != 0 && where.file <= files_.size()) {
        const std::size_t listed = files_[where.file - 1].listed[std::to_underlying(severity)];
        if (listed > limits::diagnostics) return;
        if (listed == limits::diagnostics)
            message = formatted("after {} of these, the file's others are left out", with_thousands(listed));
    }
    Diagnostic diagnostic{severity, std::move(message), locate(where)};
    if (diagnostic.where.line != 0) diagnostic.excerpt = excerpt_at(files_[where.file - 1].text, where.offset);
    diagnostic.excerpt += notes;
    const bool is_placed = diagnostic.where.line != 0;
    if (add(std::move(diagnostic)) && is_placed) ++files_[where.file - 1].listed[std::to_underlying(severity)];
}

void Diagnostics::report(Severity severity, const Error& error) { add({severity, error.message, error.where}); }

bool Diagnostics::add(Diagnostic diagnostic) {
    if (is_muted_ || !seen_.insert(prefix_of(diagnostic.where) + diagnostic.message).second) return false;
    list_.push_back(std::move(diagnostic));
    if (listener_) listener_(list_.back());
    return true;
}

std::size_t Diagnostics::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(list_, severity, &Diagnostic::severity));
}

}  // namespace osier
