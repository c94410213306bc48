#pragma once

#include <map>
#include <utility>

#include "osier/core/child_process.hpp"
#include "wire.hpp"

namespace osier::host::php {

/// A PHP process, and the scripts that run in it. Once it has been lost, it only disables the scripts that ask for it.
class Interpreter {
public:
    /// Returns when PHP is ready, or has been lost.
    explicit Interpreter(const OsierSetup& setup);

    /// Returns the script's number.
    std::uint32_t add(OsierCaller* caller);
    /// Makes no call of the engine.
    void remove(std::uint32_t script);

    /// Has a script do something, and serves its calls until it is done. The answer's first part is its result, which
    /// is nil if PHP is lost.
    Message ask(std::uint32_t script, std::string_view verb, std::span<const OsierValue> parts);

    [[nodiscard]] bool is_lost() const { return !why_lost_.empty(); }

private:
    /// These three leave PHP lost if they fail. `seconds` is what is left of the callback's time.
    bool send(std::string_view bytes, double seconds);
    std::optional<Message> receive(double seconds);
    Message await_done(double seconds);

    void serve(const Message& request);
    void lose(os::ChildProcess::Transfer how);
    void disable(std::uint32_t script, const std::string& message) const;

    const OsierSetup& setup_;
    const std::int32_t print_;
    std::unique_ptr<os::ChildProcess> child_;
    std::string received_, why_lost_;
    std::size_t read_ = 0;  ///< Of `received_`.
    std::map<std::uint32_t, OsierCaller*> callers_;
    std::uint32_t scripts_added_ = 0;
};

}  // namespace osier::host::php
