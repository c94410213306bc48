#pragma once

#include "osier/core/strings.hpp"
#include "osier/text/parser.hpp"

namespace osier {

/// The `$variables` of one scene file. Problems are reported through the parser.
class Variables {
public:
    explicit Variables(text::Parser& parser) : parser_(parser) {}

    /// `value` may use only those defined before. It holds from `where` on.
    void define(const std::string& name, const Value& value, Position where);
    /// `value` with each variable replaced by the definition in force there or, failing that, the first.
    [[nodiscard]] Value expand(const Value& value) const;
    /// Null if it is never defined.
    [[nodiscard]] const Value* last(std::string_view name) const;

private:
    /// Shared lists can stand for far more than they store, so their size is tracked.
    struct Measured {
        Value value;
        std::size_t depth = 0, parts = 1;
        std::uint32_t offset = 0;
    };

    [[nodiscard]] Measured measure(const Value& value) const;

    text::Parser& parser_;
    mutable HintBudget hints_;
    std::map<std::string, std::vector<Measured>, std::less<>> definitions_;
};

}  // namespace osier
