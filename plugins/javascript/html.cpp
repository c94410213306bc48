#include "html.hpp"

#include <algorithm>
#include <map>

#include "osier/core/strings.hpp"

namespace osier::host::js {
namespace {

constexpr std::string_view spaces = " \t\n\f", name_ends = " \t\n\f/>=";

/// Goes through a page's tags, as far as finding its scripts needs.
class PageReader {
public:
    explicit PageReader(std::string_view page) : page_(page), lower_(lower_ascii(page)) {}

    std::vector<ScriptElement> scripts() {
        std::vector<ScriptElement> found;
        while (go_to(lower_.find('<', at_))) {
            if (page_.substr(at_).starts_with("<!--")) {
                go_to(lower_.find("-->", at_ + 2));
                continue;
            }
            const std::uint32_t line = line_;
            go_to(at_ + 1);
            if (at_ == lower_.size() || lower_[at_] < 'a' || lower_[at_] > 'z') continue;
            const std::string tag = lower_ascii(take_until(name_ends));
            std::map<std::string, std::string> attributes = take_attributes();
            if (tag != "script" && tag != "style" && tag != "textarea" && tag != "title") continue;

            const std::size_t line_start = page_.rfind('\n', at_ - 1) + 1, start = at_;
            ScriptElement script{line, attributes["src"], std::string(line_ - 1, '\n').append(start - line_start, ' ')};
            if (!go_to(lower_.find("</" + tag, at_))) script.problem = "this <script> is never closed";
            script.text += page_.substr(start, at_ - start);
            const std::string type = lower_ascii(attributes["type"]);
            if (type == "module") script.problem = "a script of type \"module\" is not run; use require()";
            if (tag == "script" && (type.empty() || type == "module" || type.ends_with("script")))
                found.push_back(std::move(script));
        }
        return found;
    }

private:
    /// Returns false at the end of the page.
    bool go_to(std::size_t place) {
        place = std::min(place, page_.size());
        line_ += static_cast<std::uint32_t>(std::ranges::count(page_.substr(at_, place - at_), '\n'));
        return (at_ = place) < page_.size();
    }

    std::string_view take_until(std::string_view ends) {
        const std::size_t start = at_;
        go_to(page_.find_first_of(ends, at_));
        return page_.substr(start, at_ - start);
    }

    /// Up to the end of the tag, which it passes.
    std::map<std::string, std::string> take_attributes() {
        std::map<std::string, std::string> attributes;
        while (go_to(page_.find_first_not_of(" \t\n\f/=", at_)) && page_[at_] != '>') {
            const std::string name = lower_ascii(take_until(name_ends));
            if (!go_to(page_.find_first_not_of(spaces, at_)) || page_[at_] != '=') continue;
            if (!go_to(page_.find_first_not_of(spaces, at_ + 1))) break;
            const std::string_view quote = page_[at_] == '"' || page_[at_] == '\'' ? page_.substr(at_, 1) : "";
            go_to(at_ + quote.size());
            attributes.try_emplace(name, take_until(quote.empty() ? " \t\n\f>" : quote));
            go_to(at_ + quote.size());
        }
        go_to(at_ + 1);
        return attributes;
    }

    std::string_view page_;
    std::string lower_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1;
};

}  // namespace

std::vector<ScriptElement> scripts_in_html(std::string_view page) { return PageReader(page).scripts(); }

}  // namespace osier::host::js
