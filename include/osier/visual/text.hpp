#pragma once

#include "osier/draw/text.hpp"
#include "osier/scene/world.hpp"

// What a module needs to show text.
namespace osier {

struct Translations;

/// The type of a field of text. In a file, but not from a script or C++, `\n`, `\r`, `\t` and `\\` are escapes.
struct ShownText : std::string {
    using std::string::string;
    ShownText(std::string text) : std::string(std::move(text)) {}
};
OSIER_DECLARE_CODEC(ShownText, "text");

/// For the world's canvas.
[[nodiscard]] draw::Typesetter& typesetter(World& world);
/// As `Typesetter::set_default_fonts`, and what is already shown follows. The engine does this for a project.
void set_default_fonts(World& world, std::vector<Handle<Font>> fonts);

/// What a field of text shows: the translation for `%loc:key`, `%loc:x` for `%%loc:x`, and else itself.
/// A key that the table lacks is a warning at `owner`, if that is given.
[[nodiscard]] std::string localised(const World& world, std::string_view text, NodeId owner = {});
/// In the current locale, else in `en`, else the key itself.
[[nodiscard]] std::string translate(const World& world, std::string_view key);
/// Changes with the locale, the table and the default fonts: keep it, and compare it each frame.
[[nodiscard]] std::uint64_t locale_version(const World& world);

/// In lower case.
[[nodiscard]] std::string locale(const World& world);
/// Fails for one that the table has no column for. A change queues the global event `locale_changed`.
Result<void> set_locale(World& world, std::string_view code);
/// The columns of the table, in its order.
[[nodiscard]] std::vector<std::string> locales(const World& world);
/// Replaces the table, which may be null, and takes any locale. The engine does this for a project.
void set_translations(World& world, std::shared_ptr<const Translations> table, std::string_view code);

}  // namespace osier
