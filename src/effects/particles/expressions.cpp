#include "effects/particles/expressions.hpp"

#include "osier/core/limits.hpp"

namespace osier {
namespace {

using Op = Formula::Op;

/// For each of a profile's few expressions, so that all their steps fit in a Register.
constexpr std::size_t most_characters = 4096;

struct Function {
    std::string_view name;
    std::size_t arguments;
    Op op = Op::constant;  ///< For one that is a single step.
};
constexpr auto functions = std::to_array<Function>({{"sin", 1, Op::sin},
                                                    {"cos", 1, Op::cos},
                                                    {"abs", 1, Op::abs},
                                                    {"sqrt", 1, Op::sqrt},
                                                    {"fract", 1, Op::fract},
                                                    {"min", 2, Op::min},
                                                    {"max", 2, Op::max},
                                                    {"tan", 1},
                                                    {"hash", 1},
                                                    {"clamp", 3}});

bool is_digit(char c) { return (c >= '0' && c <= '9') || c == '.'; }
bool is_of_name(char c) { return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
bool takes_two(Op op) { return op >= Op::add && op <= Op::max; }

}  // namespace

/// After a mistake it is at the end of its text, and all that it returns is register 0.
class FormulaBuilder::Parser {
public:
    Parser(FormulaBuilder& builder, std::string_view text, bool sees_hidden)
        : builder_(builder), text_(text), sees_hidden_(sees_hidden) {}

    Compiled run() {
        if (text_.size() > most_characters)
            refuse(0, formatted("an expression has at most {} characters", with_thousands(most_characters)));
        const Register result = chain(0);
        if (peek() != '\0' || at_ < text_.size()) refuse(at_, "expected an operator here");
        return mistake_ ? Compiled(std::unexpect, *mistake_) : result;
    }

private:
    Register refuse(std::size_t offset, std::string message) {
        if (!mistake_) mistake_ = {offset, std::move(message)};
        at_ = text_.size();
        return 0;
    }

    char peek() {
        at_ = std::min(text_.find_first_not_of(" \t\n", at_), text_.size());
        return at_ < text_.size() ? text_[at_] : '\0';
    }
    bool accept(char mark) {
        if (peek() != mark) return false;
        ++at_;
        return true;
    }
    void expect(char mark) {
        if (!accept(mark)) refuse(at_, formatted("expected '{}' here", mark));
    }
    std::string_view take_while(bool (*belongs)(char)) {
        const std::size_t start = at_;
        while (at_ < text_.size() && belongs(text_[at_])) ++at_;
        return text_.substr(start, at_ - start);
    }

    /// Operands joined from the left, by the operators of one level.
    Register chain(std::size_t level) {
        constexpr auto levels =
            std::to_array<std::pair<std::string_view, Op>>({{"+-", Op::add}, {"*/", Op::multiply}, {"^", Op::power}});
        if (level == levels.size()) return signed_operand();
        const auto [marks, first] = levels[level];
        Register left = chain(level + 1);
        for (std::size_t mark = marks.find(peek()); mark != std::string_view::npos; mark = marks.find(peek())) {
            ++at_;
            left = builder_.apply(static_cast<Op>(std::to_underlying(first) + mark), left, chain(level + 1));
        }
        return left;
    }

    Register signed_operand() {
        bool is_negative = false;
        for (; peek() == '+' || peek() == '-'; ++at_) is_negative ^= peek() == '-';
        if (++depth_ > limits::value_depth)
            return refuse(at_, formatted("an expression nests at most {} deep", limits::value_depth));
        const Register result = operand();
        --depth_;
        return is_negative ? builder_.apply(Op::subtract, builder_.constant(0), result) : result;
    }

    Register operand() {
        if (accept('(')) return closed_by(')');
        const std::size_t start = at_;
        if (is_digit(peek())) {
            const std::string_view digits = take_while(is_digit);
            const std::optional<float> number = parse_number<float>(digits);
            return number ? builder_.constant(*number) : refuse(start, formatted("'{}' is no number", digits));
        }
        const std::string_view name = take_while(is_of_name);
        if (name.empty()) return refuse(start, "expected a number, a name or '(' here");
        if (accept('(')) return call(name, start);
        if (name == "params") return expect('['), builder_.apply(Op::param, closed_by(']'));
        const auto is_seen = [&](const std::string& known) { return sees_hidden_ || !known.starts_with('_'); };
        if (const auto known = builder_.names_.find(name); known != builder_.names_.end() && is_seen(known->first))
            return known->second;
        return refuse(start,
                      formatted("there is no input '{}'{}", name,
                                did_you_mean(name, builder_.names_ | std::views::keys | std::views::filter(is_seen))));
    }

    Register closed_by(char mark) {
        const Register inner = chain(0);
        expect(mark);
        return inner;
    }

    Register call(std::string_view name, std::size_t start) {
        const auto function = std::ranges::find(functions, name, &Function::name);
        if (function == functions.end())
            return refuse(
                start, formatted("there is no function '{}'{}", name, did_you_mean(name, functions, &Function::name)));
        std::vector<Register> given{chain(0)};
        while (accept(',')) given.push_back(chain(0));
        expect(')');
        if (given.size() != function->arguments)
            return refuse(start, formatted("'{}' takes {} argument{}", name, function->arguments,
                                           function->arguments == 1 ? "" : "s"));
        FormulaBuilder& b = builder_;
        if (function->op != Op::constant) return b.apply(function->op, given.front(), given.back());
        if (name == "clamp") return b.apply(Op::min, b.apply(Op::max, given[0], given[1]), given[2]);
        if (name == "tan") {
            const Register sine = b.apply(Op::sin, given[0]);
            return b.apply(Op::divide, sine, b.apply(Op::cos, given[0]));
        }
        const auto with = [&](Op op, Register value, float number) { return b.apply(op, value, b.constant(number)); };
        const Register wave = b.apply(Op::sin, with(Op::add, with(Op::multiply, given[0], 12.9898f), 78.233f));
        return b.apply(Op::fract, with(Op::multiply, wave, 43758.547f));
    }

    FormulaBuilder& builder_;
    std::string_view text_;
    bool sees_hidden_;
    std::size_t at_ = 0, depth_ = 0;
    std::optional<Mistake> mistake_;
};

void FormulaBuilder::define_as(const std::string& name, std::string_view expression) {
    define(name, Parser(*this, expression, true).run().value());
}

FormulaBuilder::Compiled FormulaBuilder::compile(std::string_view expression) {
    return Parser(*this, expression, false).run();
}

std::optional<float> FormulaBuilder::value_of(Register held) const {
    if (held < formula.input_count) return std::nullopt;
    const Formula::Step& step = formula.steps[held - formula.input_count];
    return step.op == Op::constant ? std::optional(step.constant) : std::nullopt;
}

FormulaBuilder::Register FormulaBuilder::apply(Op op, Register a, Register b) {
    if (!takes_two(op)) b = a;
    const std::optional<float> first = value_of(a), second = value_of(b);
    if (first && second && op != Op::param) return constant(compute(op, *first, *second));
    if (op == Op::multiply && (first == 0.0f || second == 1.0f)) return a;
    if (op == Op::multiply && (second == 0.0f || first == 1.0f)) return b;
    if ((op == Op::add || op == Op::subtract) && second == 0.0f) return a;
    if (op == Op::add && first == 0.0f) return b;
    if (op == Op::power && second == 2.0f) return add({Op::multiply, a, a});
    return add({op, a, b});
}

FormulaBuilder::Register FormulaBuilder::add(const Formula::Step& step) {
    const auto [known, is_new] =
        known_.try_emplace({step.op, step.a, step.b, std::bit_cast<std::uint32_t>(step.constant)},
                           static_cast<Register>(formula.register_count()));
    if (is_new) formula.steps.push_back(step);
    return known->second;
}

Formula FormulaBuilder::finish() const {
    const std::size_t inputs = formula.input_count;
    std::vector<bool> is_needed(formula.register_count());
    for (const Register output : formula.outputs) is_needed[output] = true;
    for (std::size_t held = is_needed.size(); held-- > inputs;)
        if (const Formula::Step& step = formula.steps[held - inputs]; is_needed[held])
            is_needed[step.a] = is_needed[step.b] = true;

    Formula lean{inputs};
    std::vector<Register> moved(is_needed.size());
    for (std::size_t held = 0; held < moved.size(); ++held) {
        moved[held] = static_cast<Register>(held < inputs ? held : lean.register_count());
        if (held < inputs || !is_needed[held]) continue;
        const Formula::Step& step = formula.steps[held - inputs];
        lean.steps.push_back({step.op, moved[step.a], moved[step.b], step.constant});
    }
    for (const Register output : formula.outputs) lean.outputs.push_back(moved[output]);
    return lean;
}

}  // namespace osier
