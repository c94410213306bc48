#include <array>

#include "interpreter.hpp"

namespace osier::host::php {
namespace {

/// The engine has had it checked, and each script compiles it for itself.
struct Program {
    const OsierSource& source;
};

struct Host {
    explicit Host(const OsierSetup& given) : setup(given) {}

    [[nodiscard]] static bool is_open() { return true; }
    [[nodiscard]] static std::unique_ptr<Program> compile(const OsierSource& source) {
        return std::make_unique<Program>(source);
    }

    /// Started for the first script, and again for one that comes after it was lost, such as one that was mended.
    std::shared_ptr<Interpreter> live_interpreter() {
        if (!interpreter || interpreter->is_lost()) interpreter = std::make_shared<Interpreter>(setup);
        return interpreter;
    }

    const OsierSetup& setup;
    std::shared_ptr<Interpreter> interpreter;
};

class Script {
public:
    Script(Host& host, const Program& program, OsierCaller* caller)
        : setup_(host.setup),
          source_(program.source),
          interpreter_(host.live_interpreter()),
          number_(interpreter_->add(caller)) {}
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() { interpreter_->remove(number_); }

    std::uint32_t load() {
        Arena arena;
        std::vector<OsierValue> hooks;
        for (const auto& names : setup_.hook_names)
            hooks.push_back(arena.hold(OSIER_LIST, {text_value(names[0]), text_value(names[1])}));
        return ask("load", {text_value(source_.path), text_value({source_.text, source_.size}), list_value(hooks)})
            .whole(0);
    }

    void run(std::uint32_t hook, double dt) {
        const std::array parts{number_value(hook), number_value(dt)};
        interpreter_->ask(number_, "run", std::span(parts).first(takes_dt(hook) ? 2 : 1));
    }

    /// The answer is false if it has no such function, and otherwise a list of its result, or nil after a fault.
    bool call(const char* name, std::span<const OsierValue> arguments, OsierValue& result) {
        answer_ = ask("call", {text_value(name), list_value(arguments)});
        if (!answer_.list(0).empty()) result = answer_.list(0)[0];
        return answer_.part(0).kind != OSIER_BOOLEAN;
    }

    void invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result) {
        const OsierValue wants_result{.kind = OSIER_BOOLEAN, .boolean = result != nullptr};
        answer_ = ask("invoke", {number_value(static_cast<double>(token)), list_value(arguments), wants_result});
        if (result) *result = answer_.part(0);
    }

    void drop(std::uint64_t token) { ask("drop", {number_value(static_cast<double>(token))}); }

private:
    Message ask(std::string_view verb, std::initializer_list<OsierValue> parts) {
        return interpreter_->ask(number_, verb, parts);
    }

    const OsierSetup& setup_;
    const OsierSource& source_;
    std::shared_ptr<Interpreter> interpreter_;
    std::uint32_t number_;
    Message answer_;  ///< For the engine to read.
};

}  // namespace
}  // namespace osier::host::php

const OsierHost* osier_script_host() {
    using namespace osier::host;
    return &table_of<php::Host, php::Program, php::Script>;
}
