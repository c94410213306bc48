#include <random>

#include "osier/core/files.hpp"
#include "osier/core/json_writer.hpp"
#include "osier/core/names.hpp"
#include "osier/core/sparse_map.hpp"
#include "osier/core/strings.hpp"
#include "osier/core/task_pool.hpp"
#include "osier/core/value.hpp"
#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

TEST(Math, MatricesAndEulerAnglesRoundTrip) {
    std::mt19937 dice(1);
    const auto any = [&] { return std::uniform_real_distribution(-3.0f, 3.0f)(dice); };
    for (int round = 0; round < 500; ++round) {
        const auto scale = [&] { return dice() % 5 == 0 ? 0 : any(); };
        const Quat turn = from_euler({any(), round % 10 == 0 ? pi / 2 : any(), any()});
        const Affine3 matrix = Transform3D{{any(), any(), any()}, turn, {scale(), scale(), scale()}}.matrix();
        EXPECT_THAT(Transform3D::from_matrix(matrix).matrix(), IsWithin(matrix, 1e-4f));
        const Affine3 turned = Transform3D{{1, 2, 3}, turn}.matrix();
        EXPECT_THAT((Transform3D{{1, 2, 3}, from_euler(to_euler(turn))}.matrix()), IsWithin(turned, 2e-3f));
        EXPECT_THAT(inverse(turned) * turned, IsWithin(Affine3{}, 1e-4f));
    }
}

TEST(Math, EulerAnglesTurnAboutXThenYThenZ) {
    EXPECT_THAT(Transform3D{.rotation = from_euler_degrees({90, 90, 0})}.matrix().point({0, 1, 0}), IsAt(1, 0, 0));
    EXPECT_THAT((Transform3D{.rotation = {0, 0, 0, 0}}.matrix()), IsWithin(Affine3{}, 0));
}

TEST(Value, MixesWhatCanBeMixedAndHoldsTheRest) {
    EXPECT_EQ(mix(Value(List{0, Vec2{}}), Value(List{4, Vec2{8, 0}}), 0.25f), Value(List{1, Vec2{2, 0}}));
    EXPECT_EQ(mix(Value("a"), Value("b"), 0.9f), Value("a"));
    EXPECT_EQ(mix(Value("a"), Value("b"), 1), Value("b"));
}

TEST(Strings, SuggestsOnlyWhatIsClose) {
    const std::array words{"position", "rotation", "scale"};
    EXPECT_EQ(did_you_mean("positon", words), "; did you mean 'position'?");
    EXPECT_EQ(did_you_mean("SCAEL", words), "; did you mean 'scale'?");
    EXPECT_EQ(did_you_mean("colour", words), "");
    EXPECT_EQ(with_thousands(4000000), "4,000,000");
}

TEST(Names, StayTheSameAsTheTableGrows) {
    NameTable table;
    const Name first = table.intern("n0");
    for (int i = 0; i < 1000; ++i) EXPECT_EQ(table.text(table.intern(formatted("n{}", i))), formatted("n{}", i));
    EXPECT_EQ(table.find("n0"), first);
    EXPECT_EQ(table.find("other"), Name{});
}

TEST(SparseMap, AgreesWithAMap) {
    SparseMap<int> sparse;
    std::map<std::uint32_t, int> model;
    std::mt19937 dice(2);
    for (int round = 0; round < 5000; ++round) {
        const auto key = static_cast<std::uint32_t>(dice() % 60 * 100);
        ASSERT_EQ(sparse.find(key) ? *sparse.find(key) : -1, model.contains(key) ? model[key] : -1);
        if (dice() % 2 == 0) {
            sparse[key] = model[key] = round;
        } else {
            sparse.erase(key);
            model.erase(key);
        }
        ASSERT_EQ(sparse.size(), model.size());
    }
}

TEST(TaskPool, CutsTheSameChunksForAnyThreads) {
    for (const unsigned threads : {1, 2, 5}) {
        TaskPool pool(threads);
        for (std::size_t count = 0; count < 300; ++count) {
            std::vector<std::size_t> chunk_of(count, 1);
            pool.for_chunks(count, 7, [&](std::size_t first, std::size_t last, unsigned thread) {
                for (std::size_t i = first; i < last && thread < threads; ++i) chunk_of[i] += first - 1;
            });
            for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(chunk_of[i], i / 7 * 7);
        }
    }
}

TEST(Json, TextStaysText) {
    JsonWriter json;
    json.begin_object()
        .key("a\"")
        .string("é\\\n\xFF")
        .key("b")
        .begin_array()
        .number(0.1f)
        .number(NAN)
        .end_array()
        .end_object();
    EXPECT_EQ(json.finish(), "{\"a\\\"\":\"é\\\\\\u000a\\ufffd\",\"b\":[0.1,null]}\n");
}

TEST(Diagnostics, ReadsFilesAsPeopleSaveThem) {
    using namespace std::string_literals;
    Diagnostics diagnostics;
    for (const std::string& bytes :
         {"\xEF\xBB\xBFé\r\nb"s, "é\rb"s, "\xFF\xFE\xE9\0\n\0b\0"s, "\xFE\xFF\0\xE9\0\n\0b"s})
        EXPECT_EQ(diagnostics.add_source("f", bytes).value().text, "é\nb");
    EXPECT_THAT(error_of(diagnostics.add_source("f", "a\nb\xE9")), HasSubstr("f:2:2: this is not UTF-8"));
}

TEST(Diagnostics, PointsAtTheCharacterOnceAndStopsAFlood) {
    Diagnostics diagnostics;
    const Source source = diagnostics.add_source("a.scn", "one\n\tяя x\n").value();
    for (int repeat = 0; repeat < 2; ++repeat) diagnostics.warn({source.file, 10}, "odd");
    ASSERT_EQ(diagnostics.all().size(), 1);
    EXPECT_EQ(diagnostics.all()[0].text(), "a.scn:2:5: warning: odd\n\tяя x\n\t   ^\n");
    for (std::size_t i = 0; i < 2 * limits::diagnostics; ++i) diagnostics.warn({source.file, 0}, std::to_string(i));
    diagnostics.error({source.file, 0}, "still heard");
    EXPECT_EQ(diagnostics.count(Severity::warning), limits::diagnostics + 1);
    EXPECT_EQ(diagnostics.count(Severity::error), 1);
}

TEST(Files, APathStaysInItsMountAndKeepsItsCase) {
    const ScratchFolder folder;
    folder.write("res/ход/Fox.txt", "fox");
    folder.write("res/big.glb", "version https://git-lfs.example/spec/v1\noid sha256:00\nsize 5\n");
    folder.write("secret.txt", "secret");
    std::filesystem::create_symlink(folder / "secret.txt", folder / "res/link.txt");
    Files files;
    files.mount("res", folder_mount(folder / "res"));
    files.mount("user", folder_mount(folder / "user", Access::read_write));

    EXPECT_EQ(files.read("res://ход/Fox.txt"), "fox");
    EXPECT_EQ(files.read("ход/Fox.txt"), "fox");
    EXPECT_THAT(error_of(files.read("res://ход/fox.txt")), HasSubstr("did you mean 'ход/Fox.txt'"));
    EXPECT_THAT(error_of(files.read("res://big.glb")), AllOf(HasSubstr("big.glb"), HasSubstr("LFS")));
    EXPECT_THAT(error_of(files.read("res://ход")), HasSubstr("folder"));
    EXPECT_EQ(files.read("res://ход/Fox.txt", 2).error().code, ErrorCode::over_limit);
    for (const std::string& path : {std::string("res://../secret.txt"), folder / "secret.txt",
                                    std::string("res://link.txt"), std::string("ход\\Fox.txt"), std::string("dlc://a")})
        EXPECT_EQ(files.read(path).error().code, ErrorCode::bad_path) << path;

    EXPECT_THAT(error_of(files.write("res://new.txt", "")), HasSubstr("read-only"));
    EXPECT_FALSE(files.write("user://../secret.txt", ""));
    EXPECT_TRUE(files.write("user://saves/one", "saved"));
    EXPECT_EQ(files.read("user://saves/one"), "saved");
    EXPECT_THAT(files.list("user"), ElementsAre("user://saves/one"));
    EXPECT_EQ(path_beside("res://a/b/c.gltf", "../d.png"), "res://a/d.png");
}

TEST(Files, AnOpenFileIsReadInPartsAndRefusedAsAWholeOneIs) {
    const ScratchFolder folder;
    folder.write("res/Digits.txt", "0123456789");
    folder.write("res/sub/big.ogg", "version https://git-lfs.example/spec/v1\noid sha256:00\nsize 5\n");
    folder.write("secret.txt", "secret");
    std::filesystem::create_symlink(folder / "secret.txt", folder / "res/link.txt");
    Files files;
    files.mount("res", folder_mount(folder / "res"));
    for (const char* path : {"digits.txt", "sub/big.ogg", "sub", "link.txt", "../secret.txt"}) {
        EXPECT_FALSE(files.open(path)) << path;
        EXPECT_EQ(error_of(files.open(path)), error_of(files.read(path)));
    }

    const std::shared_ptr<const OpenFile> file = files.open("Digits.txt").value();
    const auto four_at = [&](std::uint64_t offset) {
        std::array<char, 4> bytes{};
        return std::string(bytes.data(), file->read(offset, bytes));
    };
    files = {};
    EXPECT_EQ(file->size(), 10u);
    EXPECT_EQ(four_at(3), "3456");
    EXPECT_EQ(four_at(8), "89");
    EXPECT_EQ(four_at(UINT64_MAX), "");
    std::filesystem::resize_file(folder / "res/Digits.txt", 5);
    folder.write("res/Digits.txt", "replaced by another file");
    EXPECT_EQ(four_at(3), "34");
}

}  // namespace
}  // namespace osier::testing
