#include "fuzz/fuzz.hpp"
#include "osier/core/strings.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

std::string with_all_replaced(std::string_view text, std::string_view from, std::string_view to) {
    return {std::from_range, std::views::split(text, from) | std::views::join_with(to)};
}

/// With its mark. The samples stay below U+10000.
std::string as_utf16(std::string_view text, std::endian order) {
    std::string bytes;
    const auto add = [&](char32_t unit) {
        const char low = static_cast<char>(unit), high = static_cast<char>(unit >> 8);
        bytes += order == std::endian::little ? std::string{low, high} : std::string{high, low};
    };
    add(0xFEFF);
    while (!text.empty()) {
        const auto [unit, size] = first_code_point(text);
        add(unit);
        text.remove_prefix(size);
    }
    return bytes;
}

std::map<std::string, std::string> saved_forms(const std::string& text) {
    const std::string windows = with_all_replaced(text, "\n", "\r\n");
    return {{"a byte-order mark", "\xEF\xBB\xBF" + text},
            {"CRLF", windows},
            {"tabs", with_all_replaced(with_all_replaced(text, "    ", "\t"), " = ", "\t=\t")},
            {"no final newline", text.substr(0, text.find_last_not_of('\n') + 1)},
            {"UTF-16LE", as_utf16(windows, std::endian::little)},
            {"UTF-16BE", as_utf16(text, std::endian::big)}};
}

TEST(SavedForms, EveryTextFormatReadsTheSame) {
    for (const std::string name :
         {"main.scn",        "a.panim", "arm.pskel3d",  "paw.pskel2d", "g.panimtree", "marked.pmarkers",
          "moved.pretarget", "m.pmat",  "s.uistyle",    "t.ptileset",  "p.ppart",     "m.gltf",
          "text.fbx",        "i.svg",   "project.toml", "locale.csv",  "run.jsonl",   "save.json",
          "input.json",      "s.wgsl",  "page.html"}) {
        const std::string& text = fuzz::companions().at(name);
        const auto read = [&](std::string_view bytes) { return fuzz::read_input(formatted("{}\n{}", name, bytes)); };
        const std::string plain = read(text);
        EXPECT_NE(read(text.substr(0, text.size() / 2)), plain) << "the account of " << name << " shows nothing of it";
        for (const auto& [form, bytes] : saved_forms(text)) EXPECT_EQ(read(bytes), plain) << name << " with " << form;
    }
}

TEST(SavedForms, AScriptRunsTheSame) {
    const std::string script =
        "-- A comment.\nlocal text = [[é\nb]]\nfunction Start()\n    print(text)\n    error('no')\nend\n";
    for (const auto& [form, bytes] : saved_forms(script)) {
        Scripted game("", "", {{"main.lua", bytes}});
        EXPECT_THAT(game.printed(), ElementsAre("é\nb")) << form;
        EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("main.lua:6:"))) << form;
    }
}

TEST(SavedForms, Utf16WithNoMarkIsRefusedWithWhatToDo) {
    const std::string bytes = as_utf16(fuzz::companions().at("main.scn"), std::endian::little).substr(2);
    EXPECT_THAT(fuzz::read_input("main.scn\n" + bytes), HasSubstr("save the file as UTF-8"));
}

}  // namespace
}  // namespace osier::testing
