#pragma once

#include "osier/core/process.hpp"

namespace osier::os {

/// A program that runs beside this one, with a two-way channel on its descriptor 3. It has nothing on its input, and
/// its standard output and error are thrown away.
class ChildProcess {
public:
    enum class Transfer : std::uint8_t { done, closed, late };

    [[nodiscard]] static Result<std::unique_ptr<ChildProcess>> start(const Command& command);
    ChildProcess(int id, int channel) : id_(id), channel_(channel) {}
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { end(); }

    /// Raises no signal if the child has gone.
    [[nodiscard]] Transfer send(std::string_view bytes, double seconds) const;
    /// Waits for some bytes, and appends them.
    [[nodiscard]] Transfer receive(std::string& bytes, double seconds) const;
    /// Kills it if need be, and reaps it. Returns its status: 128 and more for a signal.
    int end();

private:
    int id_, channel_, status_ = 0;
};

}  // namespace osier::os
