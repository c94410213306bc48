#include "harness.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>
#include <stdexcept>

namespace osier::bench {

Row compare(std::string name, std::string unit, const std::vector<Contender>& contenders, int rounds, int repeats) {
    std::vector<std::vector<double>> samples(contenders.size());
    for (int round = 0; round < rounds; ++round)
        for (std::size_t i = 0; i < contenders.size(); ++i)
            for (int repeat = 0; repeat < repeats; ++repeat) samples[i].push_back(contenders[i].measure());
    Row row{std::move(name), std::move(unit)};
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        std::ranges::sort(samples[i]);
        row.figures.push_back({contenders[i].name, samples[i].front(), samples[i][samples[i].size() / 2]});
    }
    return row;
}

Row single(std::string name, std::string unit, double value) {
    return {std::move(name), std::move(unit), {{"osier", value, value}}};
}

void require(bool condition, const std::string& what) {
    if (!condition) throw std::runtime_error(what);
}

std::optional<std::string> output_of(const std::vector<std::string>& command) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::string output;
    std::array<char, 4096> chunk{};
    for (ssize_t count = 0; (count = read(ends[0], chunk.data(), chunk.size())) > 0;)
        output.append(chunk.data(), static_cast<std::size_t>(count));
    close(ends[0]);
    if (status == 0) waitpid(child, &status, 0);
    return status == 0 ? std::optional(output) : std::nullopt;
}

std::vector<double> results_of(const std::vector<std::string>& command) {
    constexpr std::string_view label = "result ";
    const std::string output = output_of(command).value_or("");
    if (!output.contains(label)) return {};
    std::istringstream words(output.substr(output.find(label) + label.size()));
    return {std::istream_iterator<double>(words), {}};
}

}  // namespace osier::bench
