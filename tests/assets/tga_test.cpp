#include "osier/assets/tga.hpp"

#include "osier/core/random.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

struct TgaFile {
    int type = 2, bits = 32, descriptor = 0x20, width = 2, height = 1;
    int first_entry = 0, entries = 0;  ///< Of a map of 24 bits.
    std::vector<int> data;

    [[nodiscard]] std::string bytes() const {
        std::string file{1, static_cast<char>(entries > 0), static_cast<char>(type)};
        const auto word = [&](int number) { file += {static_cast<char>(number), static_cast<char>(number >> 8)}; };
        word(first_entry);
        word(entries);
        file += static_cast<char>(entries > 0 ? 24 : 0);
        for (const int number : {0, 0, width, height, bits | descriptor << 8}) word(number);
        file += '#';  // Its id.
        for (const int byte : data) file += static_cast<char>(byte);
        return file;
    }
    [[nodiscard]] std::vector<Pixel> pixels() const { return decode_image(bytes()).value().pixels; }
    [[nodiscard]] std::string error() const { return error_of(decode_image(bytes())); }
};

TEST(Tga, ReadsEveryDepth) {
    EXPECT_THAT((TgaFile{.data = {1, 2, 3, 4, 5, 6, 7, 0}}.pixels()),
                ElementsAre(Pixel{3, 2, 1, 4}, Pixel{7, 6, 5, 0}));
    EXPECT_EQ((TgaFile{.bits = 24, .data = {1, 2, 3, 4, 5, 6}}.pixels()[1]), (Pixel{6, 5, 4, 255}));
    EXPECT_THAT((TgaFile{.bits = 16, .descriptor = 1, .data = {0x00, 0xFC, 0x1F, 0x02}}.pixels()),
                ElementsAre(Pixel{255, 0, 0, 255}, Pixel{0, 132, 255, 0}));
    EXPECT_EQ((TgaFile{.bits = 16, .data = {0, 0, 0x1F, 0}}.pixels()[1]), (Pixel{0, 0, 255, 255}));
    EXPECT_EQ((TgaFile{.type = 3, .bits = 8, .data = {1, 2}}.pixels()[1]), (Pixel{2, 2, 2, 255}));
    EXPECT_EQ((TgaFile{.type = 3, .bits = 16, .data = {1, 2, 3, 4}}.pixels()[1]), (Pixel{3, 3, 3, 4}));
    EXPECT_THAT(
        (TgaFile{.type = 1, .bits = 8, .first_entry = 7, .entries = 2, .data = {1, 2, 3, 4, 5, 6, 8, 7}}.pixels()),
        ElementsAre(Pixel{6, 5, 4, 255}, Pixel{3, 2, 1, 255}));
}

TEST(Tga, RunsCrossRowsFromAnyCorner) {
    const auto greys = [](int descriptor) {
        std::string digits;
        const TgaFile file{
            .type = 11, .bits = 8, .descriptor = descriptor, .height = 3, .data = {0x82, 1, 0x02, 2, 3, 4}};
        for (const Pixel& pixel : file.pixels()) digits += std::to_string(pixel[0]);
        return digits;
    };
    EXPECT_EQ(greys(0x20), "111234");
    EXPECT_EQ(greys(0x00), "341211");
    EXPECT_EQ(greys(0x30), "112143");
    EXPECT_EQ(greys(0x10), "432111");
}

TEST(Tga, RefusesDamage) {
    EXPECT_THAT((TgaFile{.data = {1, 2, 3, 4}}.error()), HasSubstr("cut short"));
    EXPECT_THAT((TgaFile{.type = 11, .bits = 8, .data = {1, 9}}.error()), HasSubstr("cut short"));
    EXPECT_THAT((TgaFile{.type = 10, .width = 16'384, .height = 16'384}.error()), HasSubstr("cut short"));
    EXPECT_THAT(TgaFile{.width = 16'385}.error(), HasSubstr("over the limit"));
    EXPECT_THAT(TgaFile{.width = 0}.error(), HasSubstr("no size"));
    EXPECT_THAT((TgaFile{.type = 1, .bits = 8, .entries = 1, .data = {1, 2, 3, 0, 1}}.error()),
                HasSubstr("colour map"));

    const std::string whole =
        TgaFile{.type = 9, .bits = 8, .height = 2, .entries = 1, .data = {1, 2, 3, 0x81, 0, 1, 0, 0}}.bytes();
    Random random{3};
    for (int trial = 0; trial < 2000; ++trial) {
        std::string file = whole;
        file[random.next() % file.size()] = static_cast<char>(random.next());
        if (const auto image = decode_tga(file))
            EXPECT_EQ(image->pixels.size(), image->size.width * image->size.height);
    }
}

}  // namespace
}  // namespace osier::testing
