#include "osier/assets/translations.hpp"

#include "osier/core/trimmed.hpp"

namespace osier {
namespace {

constexpr std::string_view delimiters = ",;\t";

struct Cell {
    std::string text;
    Position position;
};

std::string_view language_of(std::string_view locale) { return locale.substr(0, locale.find_first_of("-_")); }

class CsvReader {
public:
    CsvReader(const Source& source, char delimiter) : file_(source.file), text_(source.text), delimiter_(delimiter) {}

    /// The next that has something in it, less its last empty cells. Empty at the end.
    std::vector<Cell> next_row() {
        std::vector<Cell> row;
        while (row.empty() && at_ < text_.size()) {
            for (bool has_more = true; has_more; ++at_) {
                row.push_back(next_cell());
                has_more = is_at(delimiter_);
            }
            while (!row.empty() && row.back().text.empty()) row.pop_back();
        }
        return row;
    }

    void refuse(Position where, std::string message) { errors.emplace_back(where, std::move(message)); }

    std::vector<std::pair<Position, std::string>> errors;

private:
    [[nodiscard]] bool is_at(char wanted) const { return at_ < text_.size() && text_[at_] == wanted; }
    [[nodiscard]] Position here() const { return {file_, static_cast<std::uint32_t>(at_)}; }

    void skip_blanks() {
        while (!is_at(delimiter_) && (is_at(' ') || is_at('\t'))) ++at_;
    }

    std::string_view rest_of_cell() {
        const std::size_t first = at_;
        while (at_ < text_.size() && !is_at(delimiter_) && !is_at('\n')) ++at_;
        return trimmed(text_.substr(first, at_ - first));
    }

    Cell next_cell() {
        skip_blanks();
        Cell cell{{}, here()};
        if (!is_at('"')) {
            cell.text = rest_of_cell();
            return cell;
        }
        for (bool is_first = true; is_at('"'); is_first = false) {
            const std::size_t close = text_.find('"', at_ + 1);
            if (close == std::string_view::npos) {
                refuse(cell.position, "this quote is never closed");
                at_ = text_.size();
                return cell;
            }
            if (!is_first) cell.text += '"';
            cell.text += text_.substr(at_ + 1, close - at_ - 1);
            at_ = close + 1;
        }
        cell.text = std::string(trimmed(cell.text));
        skip_blanks();
        if (const Position after = here(); !rest_of_cell().empty())
            refuse(after, "a cell ends at its closing quote; a quote inside one is written twice");
        return cell;
    }

    std::uint32_t file_;
    std::string_view text_;
    char delimiter_;
    std::size_t at_ = 0;
};

struct Header {
    CsvReader below;
    std::vector<Cell> cells;
    std::size_t key_column = 0;
};

/// The first row with a cell `key`. Those above it must have fewer cells, as a title has, so that no text is taken for
/// it.
std::optional<Header> find_header(CsvReader reader) {
    std::ptrdiff_t most_cells = 0;
    for (std::vector<Cell> row = reader.next_row(); !row.empty(); row = reader.next_row()) {
        const auto count = std::ranges::count_if(row, [](const Cell& cell) { return !cell.text.empty(); });
        const auto key =
            std::ranges::find_if(row, [](const Cell& cell) { return equal_ignoring_case(cell.text, "key"); });
        if (key != row.end() && count > most_cells)
            return Header{std::move(reader), row, static_cast<std::size_t>(key - row.begin())};
        most_cells = std::max(most_cells, count);
    }
    return std::nullopt;
}

/// With the delimiter that gives the earliest one.
std::optional<Header> find_header(const Source& source) {
    const auto offset_of = [](const Header& header) { return header.cells[header.key_column].position.offset; };
    std::optional<Header> first;
    for (const char delimiter : delimiters)
        if (auto header = find_header(CsvReader(source, delimiter));
            header && (!first || offset_of(*header) < offset_of(*first)))
            first = std::move(header);
    return first;
}

}  // namespace

std::string_view Translations::find(std::string_view key, std::string_view locale) const {
    const auto row = rows.find(key);
    if (row == rows.end()) return key;
    for (const std::string_view wanted : {locale, language_of(locale), std::string_view("en")}) {
        const auto column = static_cast<std::size_t>(std::ranges::find(locales, wanted) - locales.begin());
        if (column < row->second.size() && !row->second[column].empty()) return row->second[column];
    }
    return key;
}

bool Translations::covers(std::string_view locale) const {
    return std::ranges::contains(locales, locale) || std::ranges::contains(locales, language_of(locale));
}

std::optional<Translations> parse_translations(const Source& source, Diagnostics& diagnostics) {
    Translations table;
    if (source.text.find_first_not_of(",;\t \n") == std::string_view::npos) return table;
    std::optional<Header> found = find_header(source);
    if (!found) {
        diagnostics.error({source.file}, "the table needs a header of 'key' and then the locales, such as key,en,fr");
        return std::nullopt;
    }
    auto& [reader, header, key_column] = *found;
    std::vector<bool> is_locale(header.size());
    std::set<std::string> seen;
    for (std::size_t column = 0; column < header.size(); ++column) {
        std::string code = lower_ascii(header[column].text);
        if (code.empty() || column == key_column) continue;
        if (!seen.insert(code).second)
            reader.refuse(header[column].position, formatted("'{}' already has a column", code));
        is_locale[column] = true;
        table.locales.push_back(std::move(code));
    }
    for (std::vector<Cell> row = reader.next_row(); !row.empty(); row = reader.next_row()) {
        if (row.size() <= key_column || row[key_column].text.empty()) continue;
        if (row.size() > header.size())
            diagnostics.warn(row[header.size()].position,
                             "this cell is under no locale; text with a delimiter in it needs quotes");
        std::vector<std::string> cells;
        for (std::size_t column = 0; column < std::min(row.size(), header.size()); ++column)
            if (is_locale[column]) cells.push_back(std::move(row[column].text));
        table.rows[row[key_column].text] = std::move(cells);
    }
    for (const auto& [where, message] : reader.errors) diagnostics.error(where, message);
    if (!reader.errors.empty()) return std::nullopt;
    return table;
}

}  // namespace osier
