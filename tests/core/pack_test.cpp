#include "osier/core/pack.hpp"

#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

const std::map<std::string, std::string> packed{
    {"project.toml", "[project]"}, {"res/empty", ""}, {"res/звук.wav", "RIFF"}};

TEST(Pack, TheKeptSampleOfVersion1Opens) {
    const auto mount = Pack::open("tests/core/samples/version_1.pack").value().mount("res/");
    EXPECT_THAT(mount->list(), ElementsAre("empty", "звук.wav"));
    EXPECT_EQ(mount->read("звук.wav", 100).value(), "RIFF");
    EXPECT_EQ(mount->read("empty", 100).value(), "");
    EXPECT_THAT(error_of(mount->read("project.toml", 100)), HasSubstr("no such file"));
    std::array<char, 8> bytes{};
    EXPECT_EQ(std::string_view(bytes.data(), mount->open("звук.wav").value()->read(1, bytes)), "IFF");
    EXPECT_EQ(make_pack(packed).value(), os::read_file("tests/core/samples/version_1.pack").value());
}

TEST(Pack, AnyChangedOrMissingByteIsRefusedByName) {
    const ScratchFolder folder;
    const std::string sound = make_pack(packed).value();
    for (std::size_t at = 0; at < 2 * sound.size(); ++at) {
        std::string bytes = sound.substr(0, at < sound.size() ? at : sound.size());
        if (at >= sound.size()) bytes[at - sound.size()] ^= 2;
        folder.write("a.pack", bytes);
        const Result<Pack> pack = Pack::open(folder / "a.pack");
        std::string read = error_of(pack), opened = read;
        for (const std::string& file : pack ? pack->mount()->list() : std::vector<std::string>()) {
            read += error_of(pack->mount()->read(file, 100));
            opened += error_of(pack->mount()->open(file));
        }
        const bool is_in_version = at >= sound.size() + 8 && at < sound.size() + 12;
        EXPECT_THAT(read, HasSubstr(is_in_version ? "a.pack is of version" : "a.pack is damaged")) << at;
        EXPECT_EQ(opened, read);
    }
}

}  // namespace
}  // namespace osier::testing
