#include <sys/resource.h>

#include <csignal>

#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

// Saves, formatted files and packs are all written so.
TEST(WriteFile, LeavesTheOldFileWholeIfTheProcessIsKilledHalfWay) {
    const ScratchFolder folder;
    folder.write("a", "old");
    std::filesystem::create_symlink("a", folder / "link");
    const auto be_killed_writing = [&](const char* name) {
        const rlimit small{1000, 1000}, no_core{};
        setrlimit(RLIMIT_CORE, &no_core);
        setrlimit(RLIMIT_FSIZE, &small);
        folder.write(name, std::string(1 << 20, 'x'));
    };
    for (const char* name : {"a", "link"}) {
        EXPECT_EXIT(be_killed_writing(name), ::testing::KilledBySignal(SIGXFSZ), "");
        EXPECT_EQ(os::read_file(folder / "a").value(), "old");
    }
}

TEST(WriteFile, KeepsALinkAndPermissions) {
    const ScratchFolder folder;
    folder.write("a", "old");
    std::filesystem::permissions(folder / "a", std::filesystem::perms::owner_all);
    std::filesystem::create_symlink("a", folder / "link");
    folder.write("link", "new");
    EXPECT_EQ(os::read_file(folder / "a").value(), "new");
    EXPECT_EQ(std::filesystem::status(folder / "a").permissions(), std::filesystem::perms::owner_all);
}

}  // namespace
}  // namespace osier::testing
