#include "osier/core/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "osier/core/child_process.hpp"
#include "osier/core/os.hpp"
#include "osier/core/strings.hpp"

namespace osier::os {
namespace {

std::string reason_of(int error) { return std::generic_category().message(error); }

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    return pointers;
}

std::vector<char*> environment_of(const Command& command) {
    std::vector<char*> pointers = pointers_to(command.variables);
    for (char** inherited = environ; *inherited; ++inherited) {
        const std::string_view entry = *inherited, name = entry.substr(0, entry.find('=') + 1);
        if (std::ranges::none_of(command.variables, [&](const std::string& own) { return own.starts_with(name); }))
            pointers.push_back(*inherited);
    }
    return pointers;
}

/// The child has `given` as each of the descriptors `as`. Its other standard streams lead nowhere.
Result<pid_t> spawn_program(const Command& command, int given, std::initializer_list<int> as) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : as) posix_spawn_file_actions_adddup2(&actions, given, stream);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (!std::ranges::contains(as, stream))
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    std::vector<char*> arguments = pointers_to(command.arguments), environment = environment_of(command);
    arguments.push_back(nullptr);
    environment.push_back(nullptr);
    pid_t child = 0;
    const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return fail(ErrorCode::system, "it cannot be run: " + reason_of(error), {command.arguments[0]});
    return child;
}

bool becomes_ready(int descriptor, short event, double seconds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(std::min(seconds, 1e6));
    for (pollfd waiting{descriptor, event, 0};;) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        if (left.count() <= 0) return false;
        if (poll(&waiting, 1, static_cast<int>(left.count())) > 0) return true;
    }
}

/// Returns whether the other end was closed in time.
bool read_until_closed(int input, double seconds, std::string& text) {
    constexpr std::size_t most_bytes = std::size_t{4} << 20;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    for (std::array<char, 4096> piece{};;) {
        const std::chrono::duration<double> left = deadline - std::chrono::steady_clock::now();
        if (!becomes_ready(input, POLLIN, left.count())) return false;
        const ssize_t got = read(input, piece.data(), piece.size());
        if (got == 0 || (got < 0 && errno != EINTR)) return true;
        if (got > 0 && text.size() < most_bytes) text.append(piece.data(), static_cast<std::size_t>(got));
    }
}

int reap(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const Command& command) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return fail(ErrorCode::system, reason_of(errno));
    const Result<pid_t> child = spawn_program(command, ends[1], {3});
    close(ends[1]);
    if (child) return std::make_unique<ChildProcess>(*child, ends[0]);
    close(ends[0]);
    return fail(child);
}

ChildProcess::Transfer ChildProcess::send(std::string_view bytes, double seconds) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(channel_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        else if (errno != EAGAIN && errno != EINTR)
            return Transfer::closed;
        else if (!becomes_ready(channel_, POLLOUT, seconds))
            return Transfer::late;
    }
    return Transfer::done;
}

ChildProcess::Transfer ChildProcess::receive(std::string& bytes, double seconds) const {
    if (!becomes_ready(channel_, POLLIN, seconds)) return Transfer::late;
    std::array<char, 16384> piece;
    const ssize_t got = recv(channel_, piece.data(), piece.size(), MSG_DONTWAIT);
    if (got <= 0) return Transfer::closed;
    bytes.append(piece.data(), static_cast<std::size_t>(got));
    return Transfer::done;
}

int ChildProcess::end() {
    if (channel_ < 0) return status_;
    kill(id_, SIGKILL);
    status_ = reap(id_);
    close(std::exchange(channel_, -1));
    return status_;
}

Result<Outcome> run(const Command& command, double seconds) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return fail(ErrorCode::system, reason_of(errno));
    const Result<pid_t> child = spawn_program(command, ends[1], {STDOUT_FILENO, STDERR_FILENO});
    close(ends[1]);
    Outcome outcome;
    const bool is_in_time = child && read_until_closed(ends[0], seconds, outcome.output);
    close(ends[0]);
    if (!child) return fail(child);
    if (!is_in_time) kill(*child, SIGKILL);
    outcome.status = reap(*child);
    if (!is_in_time)
        return fail(ErrorCode::over_limit, formatted("it ran for over {} s", seconds), {command.arguments[0]});
    return outcome;
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const std::string folders = variable("PATH").value_or("");
    for (const auto folder : std::views::split(folders, ':')) {
        std::filesystem::path path = std::filesystem::path(std::string_view(folder)) / name;
        std::error_code ignored;
        if (path.is_absolute() && is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) return path;
    }
    return std::nullopt;
}

std::filesystem::path cache_folder() {
    if (const auto folder = variable("XDG_CACHE_HOME"); folder && folder->starts_with('/')) return *folder;
    const std::optional<std::string> home = variable("HOME");
    return home && home->starts_with('/') ? std::filesystem::path(*home) / ".cache" : std::filesystem::path();
}

Result<std::filesystem::path> make_unique_folder(const std::filesystem::path& prefix) {
    std::error_code ignored;
    create_directories(prefix.parent_path(), ignored);
    std::string path = prefix.string() + "XXXXXX";
    if (mkdtemp(path.data())) return path;
    return fail(ErrorCode::system, "no folder can be made here: " + reason_of(errno), {prefix.parent_path().string()});
}

}  // namespace osier::os
