#include "osier/assets/translations.hpp"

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
    CsvReader(const Source& source, Diagnostics& diagnostics)
        : file_(source.file), text_(source.text), diagnostics_(diagnostics) {
        // The first one is in the header, in an empty row, or in the line `sep=;` that Excel understands.
        if (const std::size_t first = text_.find_first_of(delimiters); first != std::string_view::npos)
            delimiter_ = text_[first];
        if (text_.starts_with("sep=")) at_ = text_.find('\n');
    }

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

    void refuse(Position where, std::string message) {
        has_errors = true;
        diagnostics_.error(where, std::move(message));
    }

    bool has_errors = false;

private:
    [[nodiscard]] bool is_at(char wanted) const { return at_ < text_.size() && text_[at_] == wanted; }
    [[nodiscard]] Position here() const { return {file_, static_cast<std::uint32_t>(at_)}; }

    void skip_blanks() {
        while (!is_at(delimiter_) && (is_at(' ') || is_at('\t'))) ++at_;
    }

    std::string_view rest_of_cell() {
        const std::size_t first = at_;
        while (at_ < text_.size() && !is_at(delimiter_) && !is_at('\n')) ++at_;
        const std::string_view rest = text_.substr(first, at_ - first);
        return rest.substr(0, rest.find_last_not_of(" \t") + 1);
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
        skip_blanks();
        if (const Position after = here(); !rest_of_cell().empty())
            refuse(after, "a cell ends at its closing quote; a quote inside one is written twice");
        return cell;
    }

    std::uint32_t file_;
    std::string_view text_;
    Diagnostics& diagnostics_;
    char delimiter_ = ',';
    std::size_t at_ = 0;
};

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
    CsvReader reader(source, diagnostics);
    Translations table;
    const std::vector<Cell> header = reader.next_row();
    if (!header.empty() && !equal_ignoring_case(header[0].text, "key"))
        reader.refuse(header[0].position, "the first row must be 'key' and then the locales, such as key,en,fr");
    std::vector<bool> is_locale(header.size());
    std::set<std::string> seen;
    for (std::size_t column = 1; column < header.size(); ++column) {
        std::string code = lower_ascii(header[column].text);
        if (code.empty()) continue;
        if (!seen.insert(code).second)
            reader.refuse(header[column].position, formatted("'{}' already has a column", code));
        is_locale[column] = true;
        table.locales.push_back(std::move(code));
    }
    for (std::vector<Cell> row = reader.next_row(); !row.empty(); row = reader.next_row()) {
        if (row[0].text.empty()) continue;
        if (row.size() > header.size())
            diagnostics.warn(row[header.size()].position,
                             "this cell is under no locale; text with a delimiter in it needs quotes");
        std::vector<std::string> cells;
        for (std::size_t column = 1; column < std::min(row.size(), header.size()); ++column)
            if (is_locale[column]) cells.push_back(std::move(row[column].text));
        table.rows[row[0].text] = std::move(cells);
    }
    if (reader.has_errors) return std::nullopt;
    return table;
}

}  // namespace osier
