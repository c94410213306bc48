#include "interpreter.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <ranges>

#include "osier/core/strings.hpp"

namespace osier::host::php {
namespace {

using Transfer = os::ChildProcess::Transfer;

constexpr double seconds_to_start = 30;

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

}  // namespace

Interpreter::Interpreter(const OsierSetup& setup) : setup_(setup), print_(setup.api->find(setup.caller, "print")) {
    Result<std::unique_ptr<os::ChildProcess>> started = os::ChildProcess::start(
        {{setup.toolchain, "-d", "display_errors=0", "-d", "log_errors=0", "-d", "html_errors=0", "-d",
          formatted("memory_limit={}", setup.bytes), formatted("{}/php/host/osier_host.php", setup.support)}});
    if (!started) {
        why_lost_ = "PHP cannot be started: " + started.error().text();
        return;
    }
    child_ = std::move(*started);
    await_done(seconds_to_start);
}

std::uint32_t Interpreter::add(OsierCaller* caller) {
    callers_.emplace(++scripts_added_, caller);
    return scripts_added_;
}

void Interpreter::remove(std::uint32_t script) {
    callers_.erase(script);
    if (send(message_of("unload", script, list_value({})), setup_.seconds)) await_done(setup_.seconds);
}

Message Interpreter::ask(std::uint32_t script, std::string_view verb, std::span<const OsierValue> parts) {
    Message answer;
    if (send(message_of(verb, script, list_value(parts)), setup_.seconds)) answer = await_done(setup_.seconds);
    if (!is_lost()) return answer;
    disable(script, why_lost_ + ", so every PHP script is disabled");
    // Disabling one may unload another.
    for (const std::uint32_t other : std::vector(std::from_range, std::views::keys(callers_)))
        if (other != script) disable(other, "it is disabled, since PHP has stopped");
    return {};
}

bool Interpreter::send(std::string_view bytes, double seconds) {
    if (const Transfer how = is_lost() ? Transfer::done : child_->send(bytes, seconds); how != Transfer::done)
        lose(how);
    return !is_lost();
}

std::optional<Message> Interpreter::receive(double seconds) {
    for (const double deadline = now() + seconds; !is_lost();) {
        if (const std::optional frame = first_frame(std::string_view(received_).substr(read_)); frame && seconds > 0) {
            read_ += sizeof(std::uint32_t) + frame->size();
            std::optional<Message> message = read_message(*frame);
            if (!message) lose(Transfer::done);
            return message;
        }
        received_.erase(0, std::exchange(read_, 0));
        if (const Transfer how = child_->receive(received_, deadline - now()); how != Transfer::done) lose(how);
    }
    return std::nullopt;
}

Message Interpreter::await_done(double seconds) {
    while (true) {
        const double asked = now();
        std::optional<Message> message = receive(seconds);
        if (!message) return {};
        if (message->verb == "done") return std::move(*message);
        const double heard = now();
        serve(*message);
        // As in Lua, one slow call of the engine is not held against the script.
        seconds -= heard - asked + std::min(now() - heard, setup_.seconds / 8);
    }
}

void Interpreter::serve(const Message& request) {
    const OsierApi& api = *setup_.api;
    const std::string_view verb = request.verb;
    const auto found = callers_.find(request.script);
    OsierCaller* caller = found != callers_.end() ? found->second : nullptr;
    const OsierValue first = request.part(0);
    if (verb == "print" || verb == "release" || verb == "fail") {
        const OsierFault fault{request.text(0), request.text(1), request.whole(2), 0, request.text(3)};
        if (caller && verb == "print") api.call(caller, print_, &first, 1, nullptr);
        if (caller && verb == "release") api.release(caller, &first);
        if (caller && verb == "fail") api.fail(caller, &fault);
        return;
    }
    // Whatever the verb, the arguments come last.
    const std::span<const OsierValue> arguments = request.list(request.parts.size() - 1);
    OsierValue result = text_value("the script has stopped");
    bool succeeded = false;
    if (caller && verb == "call")
        succeeded =
            api.call(caller, static_cast<std::int32_t>(request.whole(0)), arguments.data(), arguments.size(), &result);
    else if (caller && verb == "route")
        succeeded = api.route(caller, request.text(0), request.text(1), arguments.data(), arguments.size(), &result);
    else if (caller && verb == "invoke")
        succeeded = api.invoke(caller, &first, arguments.data(), arguments.size(), &result);
    else if (caller && verb == "read")
        succeeded = api.read(caller, request.text(0), &result);
    send(message_of(succeeded ? "value" : "error", request.script, result), setup_.seconds);
}

void Interpreter::lose(Transfer how) {
    const int status = child_->end();
    why_lost_ = how == Transfer::late     ? formatted("it ran for over {} s, and PHP was stopped", setup_.seconds)
                : how == Transfer::closed ? formatted("PHP ended with status {}", status)
                                          : "PHP sent something that is no message, and was stopped";
}

void Interpreter::disable(std::uint32_t script, const std::string& message) const {
    const OsierFault fault{message.c_str()};
    if (const auto found = callers_.find(script); found != callers_.end()) setup_.api->fail(found->second, &fault);
}

}  // namespace osier::host::php
