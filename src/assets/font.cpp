#include "osier/assets/font.hpp"

namespace osier {

Result<std::shared_ptr<const Font>> load_font(Assets& assets, const std::string& path) {
    using namespace std::string_view_literals;
    constexpr std::array signatures{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv};
    auto bytes = assets.files().read(path);
    if (!bytes) return fail(bytes);
    if (!std::ranges::contains(signatures, std::string_view(*bytes).substr(0, 4)))
        return fail(ErrorCode::bad_file, "this is not a TrueType or OpenType font", {assets.files().shown_path(path)});
    return std::make_shared<const Font>(std::move(*bytes));
}

bool Codec<Handle<Font>>::decode(const Value& value, Decoder& decoder, Handle<Font>& output) {
    constexpr std::string_view scheme = "system://";
    const std::string_view text = value.text() ? *value.text() : std::string_view();
    if (text == scheme) return decoder.reject(value, "a font's name after system://");
    if (text == "default")
        output = {};
    else if (text.starts_with(scheme))
        output = Handle<Font>(Font{.family = std::string(text.substr(scheme.size()))}, text);
    else
        return decode_asset(value, decoder, output);
    return true;
}

Value Codec<Handle<Font>>::encode(const Handle<Font>& input) { return input.slot() ? input.source() : "default"; }

}  // namespace osier
