#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace osier {

/// Arithmetic that is done alike on many numbers. Its inputs are the first registers, and each step writes the next.
struct Formula {
    using Register = std::uint16_t;
    /// Dividing by 0, the root of a negative number and its power to a fraction all give 0.
    enum class Op : std::uint8_t {
        constant,
        add,
        subtract,
        multiply,
        divide,
        power,
        min,
        max,
        sin,
        cos,
        abs,
        sqrt,
        fract,
        param
    };
    struct Step {
        Op op = Op::constant;
        Register a = 0, b = 0;
        float constant = 0;
    };

    [[nodiscard]] std::size_t register_count() const { return input_count + steps.size(); }

    std::size_t input_count = 0;
    std::vector<Step> steps;
    std::vector<Register> outputs;
};

/// One register, for each of a batch.
struct alignas(64) FormulaLanes {
    static constexpr std::size_t count = 64;
    std::array<float, count> values{};
};

/// What one step gives, but for `constant` and `param`.
[[nodiscard]] float compute(Formula::Op op, float a, float b);

/// `run` uses the best instruction set; `run_scalar` is its plain twin.
struct FormulaJob {
    const Formula& formula;
    std::span<const float> params;      ///< Any beyond these is 0.
    std::span<FormulaLanes> registers;  ///< All of the formula's, with the inputs filled in.

    void run() const;
    void run_scalar() const;
};

}  // namespace osier
