#pragma once

#include <map>

#include "osier/core/strings.hpp"
#include "osier/effects/formula.hpp"

namespace osier {

/// Compiles expressions into one formula. What is constant is worked out at once, and what repeats is done once.
class FormulaBuilder {
public:
    using Register = Formula::Register;
    struct Mistake {
        std::size_t offset = 0;  ///< In the text.
        std::string message;
    };
    using Compiled = std::expected<Register, Mistake>;

    explicit FormulaBuilder(std::size_t input_count) { formula.input_count = input_count; }

    /// Each replaces what the name meant. One that starts with `_` is hidden from users.
    void define(const std::string& name, Register meaning) { names_[name] = meaning; }
    void define_constant(const std::string& name, float value) { define(name, constant(value)); }
    /// For text of our own.
    void define_as(const std::string& name, std::string_view expression);
    [[nodiscard]] Register meaning_of(const std::string& name) const { return names_.at(name); }

    [[nodiscard]] Compiled compile(std::string_view expression);
    /// Drops the steps that no output needs.
    [[nodiscard]] Formula finish() const;

    Formula formula;

private:
    class Parser;

    Register constant(float value) { return add({.constant = value}); }
    Register apply(Formula::Op op, Register a, Register b = 0);
    Register add(const Formula::Step& step);
    [[nodiscard]] std::optional<float> value_of(Register held) const;

    std::map<std::string, Register, std::less<>> names_;
    std::map<std::tuple<Formula::Op, Register, Register, std::uint32_t>, Register> known_;
};

}  // namespace osier
