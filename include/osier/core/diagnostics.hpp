#pragma once

#include <array>
#include <deque>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "osier/core/result.hpp"

namespace osier {

/// A byte of a file that a Diagnostics holds. Small enough for every parsed value and node to keep one.
struct Position {
    std::uint32_t file = 0;  ///< 0 for what came from no file.
    std::uint32_t offset = 0;
};

/// A text file: UTF-8 with no byte-order mark, whose lines end in LF.
struct Source {
    std::uint32_t file = 0;
    std::string_view path;
    std::string_view text;
};

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string message;
    SourceLocation where;
    std::string excerpt;  ///< The line and a caret under it, then any notes.

    /// `path:line:column: severity: message`, then the excerpt. Ends with a line break.
    [[nodiscard]] std::string text() const;
};

/// Collects the problems in a project's files, and keeps the files' text so as to show them.
/// A problem is listed once, however many instances of a file meet it.
class Diagnostics {
public:
    /// Takes bytes as an editor saved them: UTF-8 or, after a byte-order mark, UTF-16, with any line ends.
    /// The views last as long as this object.
    [[nodiscard]] Result<Source> add_source(std::string path, std::string bytes);

    /// `notes` are whole lines to show after the excerpt, such as a script's stack.
    void report(Severity severity, Position where, std::string message, std::string_view notes = {});
    void report(Severity severity, const Error& error);
    void warn(Position where, std::string message) { report(Severity::warning, where, std::move(message)); }
    void error(Position where, std::string message) { report(Severity::error, where, std::move(message)); }

    [[nodiscard]] SourceLocation locate(Position where) const;
    /// Where the text of a line starts, counting lines from 1.
    [[nodiscard]] Position line_start(std::uint32_t file, std::uint32_t line) const;
    [[nodiscard]] const std::vector<Diagnostic>& all() const { return list_; }
    [[nodiscard]] std::size_t count(Severity severity) const;

    /// Lets problems be listed again, for when files have changed and may still have them.
    void forget_seen() { seen_.clear(); }

    /// While it is muted, what is reported is dropped.
    void mute(bool muted) { is_muted_ = muted; }

    /// Hears each new problem as it is found.
    void listen(std::function<void(const Diagnostic&)> listener) { listener_ = std::move(listener); }

private:
    struct File {
        std::string path;
        std::string text;
        mutable std::vector<std::uint32_t> line_starts;  ///< Made by the first problem.
        std::array<std::size_t, 2> listed{};             ///< By severity.
    };

    /// False if it is already listed.
    bool add(Diagnostic diagnostic);
    /// Null if there is no such file.
    [[nodiscard]] const File* with_lines(std::uint32_t file) const;

    std::deque<File> files_;
    std::vector<Diagnostic> list_;
    std::set<std::string> seen_;
    bool is_muted_ = false;
    std::function<void(const Diagnostic&)> listener_;
};

}  // namespace osier
