#include "assets/fbx/records.hpp"
#include "assets/importing.hpp"
#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"

namespace osier::fbx {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

class AsciiParser {
public:
    explicit AsciiParser(std::string_view text) : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    Record run() {
        if (!at_name()) refuse("this is neither a binary nor an ASCII FBX file");
        if (text_.size() > limits::text_file_bytes)
            refuse(formatted("the file is over the limit of {} MiB for text; export it as binary",
                             limits::text_file_bytes >> 20),
                   ErrorCode::over_limit);
        Record file;
        while (!at_end()) file.children.push_back(record(0));
        return file;
    }

private:
    [[noreturn]] void expected(std::string_view wanted) {
        if (at_end()) refuse("the file is cut short");
        refuse(formatted("the file is damaged: expected {} in line {}", wanted,
                         std::ranges::count(text_.substr(0, at_), '\n') + 1));
    }

    /// Passes spaces and comments.
    bool at_end() {
        while (at_ < text_.size() && (is_space(text_[at_]) || text_[at_] == ';'))
            at_ = text_[at_] == ';' ? std::min(text_.find_first_of("\r\n", at_), text_.size()) : at_ + 1;
        return at_ == text_.size();
    }

    bool at(char mark) { return !at_end() && text_[at_] == mark; }

    bool accept(char mark) {
        if (!at(mark)) return false;
        ++at_;
        return true;
    }

    /// A name, a number or a bare word; empty at any mark.
    std::string_view word() {
        if (at_end()) return {};
        const std::size_t start = at_;
        while (at_ < text_.size() && !is_space(text_[at_]) && !std::string_view(",:;{}\"").contains(text_[at_])) ++at_;
        return text_.substr(start, at_ - start);
    }

    bool at_name() {
        AsciiParser ahead = *this;
        return !ahead.word().empty() && ahead.at(':');
    }

    Record record(std::size_t depth) {
        Record read{word()};
        if (read.name.empty() || !accept(':')) expected("a name and ':'");
        if (at('*')) {
            array(read.array);
            return read;
        }
        accept(',');  // Embedded files start with one.
        while (!at_end() && !at('{') && !at('}') && !at_name()) {
            read.arguments.push_back(argument());
            if (!accept(',')) break;
        }
        if (!accept('{')) return read;
        if (depth >= limits::value_depth) expected(formatted("records to nest at most {} deep", limits::value_depth));
        while (!accept('}')) read.children.push_back(record(depth + 1));
        return read;
    }

    Argument argument() {
        if (accept('"')) {
            const std::size_t start = at_;
            at_ = std::min(text_.find('"', start), text_.size());
            const std::string_view text = text_.substr(start, at_ - start);
            if (!accept('"')) expected("'\"'");
            return {.text = text, .is_text = true};
        }
        const std::string_view text = word();
        if (text.empty()) expected("a value");
        const auto number = parse_number<double>(text);
        if (!number) return {.text = text, .is_text = true};
        return {*number, parse_number<std::int64_t>(text).value_or(0)};
    }

    /// `*2 { a: 1,2 }`
    void array(std::vector<double>& numbers) {
        const auto count = parse_number<std::size_t>(word().substr(1));
        if (!count || !accept('{')) expected("an array's length and '{'");
        if (!at('}') && !(word() == "a" && accept(':'))) expected("'a:'");
        while (!accept('}')) {
            const std::string_view text = word();
            if (text.empty()) expected("a number");
            // Each C library has its own way to write what is not a number.
            numbers.push_back(parse_number<double>(text).value_or(std::numeric_limits<double>::quiet_NaN()));
            accept(',');
        }
        if (numbers.size() != *count) expected(formatted("an array of {} numbers, not {},", *count, numbers.size()));
    }

    std::string_view text_;
    std::size_t at_;
};

}  // namespace

Record parse_ascii(std::string_view text) { return AsciiParser(text).run(); }

}  // namespace osier::fbx
