#pragma once

#include "osier/assets/codec.hpp"

namespace osier {

/// A TrueType or OpenType font, which is not opened until text is shaped in it. An empty handle is the default font.
struct Font {
    std::string bytes;   ///< Of its file.
    std::string family;  ///< Instead, the name of one that is installed on the machine.
};

/// The loader that `Assets::add_loader` takes.
[[nodiscard]] Result<std::shared_ptr<const Font>> load_font(Assets& assets, const std::string& path);

/// "default", a file, or `system://Name`.
OSIER_DECLARE_CODEC(Handle<Font>, "font");

}  // namespace osier
