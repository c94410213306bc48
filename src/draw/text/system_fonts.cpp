#include "draw/text/system_fonts.hpp"

#include "osier/assets/codec.hpp"

namespace osier::draw {
namespace {

const char* text_of(const FcPattern* font, const char* property, int index = 0) {
    FcChar8* text = nullptr;
    return FcPatternGetString(font, property, index, &text) == FcResultMatch ? reinterpret_cast<char*>(text) : nullptr;
}

bool flag_of(const FcPattern* font, const char* property) {
    FcBool flag = FcFalse;
    return FcPatternGetBool(font, property, 0, &flag) == FcResultMatch && flag != FcFalse;
}

std::optional<FontFile> file_of(const FcPattern* font) {
    const char* path = text_of(font, FC_FILE);
    if (!path) return std::nullopt;
    FontFile file{path};
    FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
    return file;
}

/// A copy of fontconfig that has been moved to another machine has lost its own settings, and takes the system's.
FcConfig* load_font_settings() {
    FcConfig* const config = FcConfigCreate();
    if (FcChar8* own = FcConfigGetFilename(config, nullptr)) {
        FcStrFree(own);
        FcConfigDestroy(config);
        return FcInitLoadConfigAndFonts();
    }
    FcConfigParseAndLoad(config, reinterpret_cast<const FcChar8*>("/etc/fonts/fonts.conf"), FcFalse);
    FcConfigBuildFonts(config);
    return config;
}

}  // namespace

SystemFonts::SystemFonts() : config_(load_font_settings()) {}

SystemFonts::Pattern SystemFonts::request(const std::string& family) const {
    Pattern pattern(FcPatternCreate());
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
    FcPatternAddBool(pattern.get(), FC_OUTLINE, FcTrue);
    FcConfigSubstitute(config_.get(), pattern.get(), FcMatchPattern);
    FcConfigSetDefaultSubstitute(config_.get(), pattern.get());
    return pattern;
}

std::optional<FontFile> SystemFonts::named(const std::string& family) const {
    if (!config_) return std::nullopt;
    FcResult result{};
    const Pattern best(FcFontMatch(config_.get(), request(family).get(), &result));
    if (!best) return std::nullopt;
    // There is always a best match, however unlike the name it is.
    bool is_meant = same_word(family, "sans-serif") || same_word(family, "serif") || same_word(family, "monospace");
    for (int index = 0; const char* name = text_of(best.get(), FC_FAMILY, index); ++index)
        is_meant |= same_word(name, family);
    return is_meant ? file_of(best.get()) : std::nullopt;
}

std::optional<FontFile> SystemFonts::having(char32_t code_point) {
    FcResult result{};
    if (config_ && !by_preference_)
        by_preference_.reset(FcFontSort(config_.get(), request("sans-serif").get(), FcFalse, nullptr, &result));
    if (!by_preference_) return std::nullopt;
    for (const FcPattern* font : std::span(by_preference_->fonts, static_cast<std::size_t>(by_preference_->nfont))) {
        FcCharSet* covered = nullptr;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) == FcResultMatch &&
            FcCharSetHasChar(covered, code_point) != FcFalse && flag_of(font, FC_OUTLINE) && !flag_of(font, FC_COLOR))
            return file_of(font);
    }
    return std::nullopt;
}

}  // namespace osier::draw
