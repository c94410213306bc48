#include "assets/svg_limits.hpp"

#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"

namespace osier {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t most_elements = 1'000'000;
constexpr double most_dashes = 1e7;

/// What follows `name` and its `=` or `:`, up to the next quote or semicolon.
std::string_view attribute(std::string_view tag, std::string_view name) {
    for (std::size_t at = tag.find(name); at != npos; at = tag.find(name, at + 1)) {
        const std::size_t sign = tag.find_first_not_of(" \t\r\n", at + name.size());
        if (at == 0 || !std::string_view(" \t\r\n:;\"'").contains(tag[at - 1]) || sign == npos ||
            (tag[sign] != '=' && tag[sign] != ':'))
            continue;
        const std::string_view value = tag.substr(std::min(tag.find_first_not_of(" \t\r\n\"'", sign + 1), tag.size()));
        return value.substr(0, value.find_first_of("\"';"));
    }
    return {};
}

double largest_number(std::string_view text) {
    double largest = 0;
    for (const char *at = std::to_address(text.begin()), *last = std::to_address(text.end()); at != last;) {
        double number = 0;
        at = *at >= '.' && *at <= '9' ? std::max(std::from_chars(at, last, number).ptr, at + 1) : at + 1;
        largest = std::max(largest, number);
    }
    return largest;
}

/// The elements, and which of them each `use` draws again.
class Outline {
public:
    explicit Outline(std::string_view text) {
        std::vector<std::size_t> open{0};
        for (std::size_t start = text.find('<'), end = 0; start != npos && end != npos; start = text.find('<', end)) {
            end = text.substr(start).starts_with("<!--") ? text.find("-->", start) : end_of_tag(text, start);
            const std::string_view tag = text.substr(start + 1, end - start - 1);
            if (tag.starts_with('/') && open.size() > 1) open.pop_back();
            if (tag.empty() || std::string_view("/!?").contains(tag[0])) continue;
            elements_[open.back()].children.push_back(elements_.size());
            ids_[attribute(tag, "id")] = elements_.size();
            if (!tag.ends_with('/')) open.push_back(elements_.size());
            elements_.push_back({.used = tag.starts_with("use") ? attribute(tag, "href") : ""});
            note_dashes(tag);
        }
    }

    /// How many elements drawing one visits. Too deep counts as too many.
    std::size_t size_of(std::size_t index, std::size_t depth) {
        Element& element = elements_[index];
        if (depth + element.height > limits::value_depth) return most_elements + 1;
        if (element.size != 0) return element.size;
        element.size = 1;  // Which is what a cycle finds.
        if (const auto used = element.used.starts_with('#') ? ids_.find(element.used.substr(1)) : ids_.end();
            used != ids_.end())
            element.children.push_back(used->second);
        std::size_t size = 1;
        for (const std::size_t child : element.children) {
            size = std::min(size + size_of(child, depth + 1), most_elements + 1);
            element.height = std::max(element.height, elements_[child].height + 1);
        }
        return element.size = size;
    }

    [[nodiscard]] bool has_too_many_dashes() const { return extent_ > most_dashes * shortest_dash_; }

private:
    struct Element {
        std::vector<std::size_t> children;
        std::string_view used;
        std::size_t size = 0, height = 0;
    };

    static std::size_t end_of_tag(std::string_view text, std::size_t at) {
        for (at = text.find_first_of(">\"'", at); at != npos && text[at] != '>';
             at = text.find_first_of(">\"'", at + 1)) {
            at = text.find(text[at], at + 1);
            if (at == npos) break;
        }
        return at;
    }

    void note_dashes(std::string_view tag) {
        if (const double dash = largest_number(attribute(tag, "stroke-dasharray")); dash > 0)
            shortest_dash_ = std::min(shortest_dash_, dash);
        for (const char* name : {"d", "points", "x1", "y1", "x2", "y2", "r", "rx", "ry", "width", "height"})
            extent_ = std::max(extent_, largest_number(attribute(tag, name)));
    }

    std::vector<Element> elements_{1};
    std::map<std::string_view, std::size_t> ids_;
    double extent_ = 0, shortest_dash_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Result<void> check_svg_limits(std::string_view text) {
    if (text.size() > limits::text_file_bytes)
        return fail(ErrorCode::over_limit, "the file is over the limit of 256 MiB");
    Outline outline(text);
    if (outline.size_of(0, 0) > most_elements)
        return fail(ErrorCode::over_limit, formatted("the SVG is over the limit of {} elements, nested {} deep",
                                                     with_thousands(most_elements), limits::value_depth));
    if (outline.has_too_many_dashes())
        return fail(ErrorCode::over_limit, "the SVG's dashes are over the limit of 10,000,000 to a line");
    return {};
}

}  // namespace osier
