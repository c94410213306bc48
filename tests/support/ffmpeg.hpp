#pragma once

#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "osier/core/os.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {

#ifdef OSIER_HAS_FFMPEG
/// What the ffmpeg program makes of a WAV file, which is its first input. `options` are split at spaces.
inline std::string converted_by_ffmpeg(const std::string& wav, std::string_view options, const std::string& extension) {
    const ScratchFolder folder;
    folder.write("in.wav", wav);
    std::vector<std::string> words{OSIER_FFMPEG_PROGRAM, "-nostdin", "-v", "error", "-i", folder / "in.wav"};
    for (const auto word : std::views::split(options, ' ')) words.emplace_back(std::string_view(word));
    words.push_back(folder / ("out." + extension));
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    return os::read_file(words.back()).value();
}
#endif

}  // namespace osier::testing
