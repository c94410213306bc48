#include "anim/graph/parts.hpp"

namespace osier::graph {
namespace {

using Condition = Graph::Condition;
constexpr std::array<std::string_view, 6> tests{"<", "<=", "==", "!=", ">=", ">"};

/// Words, numbers and runs of comparison signs.
class Scanner {
public:
    explicit Scanner(const Value& text) : text_(*text.text()), start_(text.position) {
        if (text.as<std::string>()) ++start_.offset;  // Past the quote.
        take();
    }

    std::string_view take() {
        const std::string_view taken = token;
        const std::size_t first = std::min(text_.find_first_not_of(" \t\n", end_), text_.size());
        const bool is_sign = first < text_.size() && std::string_view("<>=!").contains(text_[first]);
        end_ = std::min(is_sign ? text_.find_first_not_of("<>=!", first) : text_.find_first_of("<>=! \t\n", first),
                        text_.size());
        token = text_.substr(first, end_ - first);
        return taken;
    }
    bool accept(std::string_view word, std::string_view sign) {
        return (token == word || token == sign) && (take(), true);
    }
    [[nodiscard]] Position position() const {
        return {start_.file, start_.offset + static_cast<std::uint32_t>(end_ - token.size())};
    }
    [[nodiscard]] std::string expected(std::string_view what) const {
        return formatted("expected {}, found {}", what,
                         token.empty() ? "the end of the condition" : formatted("'{}'", token));
    }

    std::string_view token;

private:
    std::string_view text_;
    Position start_;
    std::size_t end_ = 0;
};

/// On failure the scanner is at the fault.
std::expected<Condition, std::string> read_condition(Scanner& scanner, const Graph& graph) {
    const bool is_negated = scanner.accept("not", "!");
    if (scanner.token.empty()) return std::unexpected(scanner.expected("a parameter"));
    Condition condition{graph.find_parameter(scanner.token)};
    if (condition.parameter == Graph::none) return std::unexpected(no_such_parameter(graph, scanner.token));
    scanner.take();
    if (const auto* test = std::ranges::find(tests, scanner.token); test != tests.end()) {
        scanner.take();
        const auto number = scanner.token == "true"    ? 1
                            : scanner.token == "false" ? 0
                                                       : parse_number<float>(scanner.token);
        if (!number || !std::isfinite(*number)) return std::unexpected(scanner.expected("a number"));
        scanner.take();
        condition.test = static_cast<Condition::Test>(test - tests.begin());
        condition.value = *number;
    }
    using enum Condition::Test;
    constexpr std::array opposite{at_least, above, unequal, equal, below, at_most};
    if (is_negated) condition.test = opposite[std::to_underlying(condition.test)];
    return condition;
}

}  // namespace

std::string no_such_parameter(const Graph& graph, std::string_view name) {
    return formatted("there is no parameter '{}'{}", name,
                     did_you_mean(name, graph.parameters, &Graph::Parameter::name));
}

std::optional<std::vector<std::vector<Condition>>> parse_conditions(const Value& text, const Graph& graph,
                                                                    Diagnostics& diagnostics) {
    Scanner scanner(text);
    std::vector<std::vector<Condition>> alternatives(1);
    for (;;) {
        const auto condition = read_condition(scanner, graph);
        if (!condition) return diagnostics.error(scanner.position(), condition.error()), std::nullopt;
        alternatives.back().push_back(*condition);
        if (scanner.token.empty()) return alternatives;
        if (scanner.accept("or", "||"))
            alternatives.emplace_back();
        else if (!scanner.accept("and", "&&"))
            return diagnostics.error(scanner.position(), scanner.expected("a comparison, 'and' or 'or'")), std::nullopt;
    }
}

bool holds(const Condition& condition, std::span<const float> parameters) {
    const float value = parameters[condition.parameter];
    switch (condition.test) {
        using enum Condition::Test;
        case below: return value < condition.value;
        case at_most: return value <= condition.value;
        case equal: return value == condition.value;
        case unequal: return value != condition.value;
        case at_least: return value >= condition.value;
        case above: return value > condition.value;
    }
    return false;
}

}  // namespace osier::graph
