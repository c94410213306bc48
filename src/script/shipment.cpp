#include "script/shipment.hpp"

#include "osier/assets/json.hpp"
#include "osier/core/json_writer.hpp"
#include "osier/core/os.hpp"
#include "osier/core/shared_library.hpp"
#include "osier/script/shipping.hpp"
#include "script/plugin_host.hpp"
#include "script/workshop.hpp"

namespace osier {
namespace {

/// A JSON object of places in the export: "toolchain", "support", and each script's by its path.
std::filesystem::path index_of(const Language& language) {
    return formatted("scripts/{}.json", language.extensions[0].substr(1));
}

class Shipper {
public:
    using Path = std::filesystem::path;

    Shipper(World& world, const Language& language, const Path& toolchain, os::Bundle& bundle)
        : language_(language), bundle_(bundle), workshop_(world, language, toolchain) {}

    Result<void> ship(std::span<const std::string> scripts) {
        index_.begin_object();
        Result<void> done = bundle_.add_library(os::plugin_path(std::string(language_.id)));
        if (const Path place = Path("runtimes") / language_.id; done && language_.ship)
            done = language_.ship(workshop_.toolchain, bundle_, place).transform([&](const Path& inner) {
                index_.key("toolchain").string((place / inner).string());
            });
        if (done && language_.prepare)
            done = language_.prepare(workshop_).and_then(
                [&](const Path& support) { return copy("support", workshop_.support = support); });
        for (const std::string& script : language_.build ? scripts : std::span<const std::string>())
            if (done)
                done =
                    language_.build(workshop_, script).and_then([&](const Path& built) { return copy(script, built); });
        return done.and_then([&] { return bundle_.add_file(index_of(language_), index_.end_object().finish()); });
    }

private:
    /// A folder of the cache, or a file in one.
    Result<void> copy(std::string_view key, const Path& made) {
        std::error_code ignored;
        const Path cache = (is_directory(made, ignored) ? made : made.parent_path()).parent_path();
        const Path inner = made.lexically_relative(cache);
        index_.key(key).string(("scripts" / inner).string());
        return bundle_.mirror(cache, inner, "scripts");
    }

    const Language& language_;
    os::Bundle& bundle_;
    Workshop workshop_;
    JsonWriter index_;
};

}  // namespace

Result<Shipment> Shipment::read(const Path& folder, const Language& language) {
    const Result<Value> index = os::read_file(folder / index_of(language)).and_then(parse_json);
    if (!index || !index->as<Map>())
        return fail(ErrorCode::not_found,
                    formatted("the game was exported without them, or has lost {}", index_of(language).string()));
    Shipment shipment;
    for (const Entry& entry : *index->as<Map>()) {
        Path& path = entry.key == "toolchain" ? shipment.toolchain
                     : entry.key == "support" ? shipment.support
                                              : shipment.built[entry.key];
        if (entry.value.text()) path = folder / *entry.value.text();
    }
    return shipment;
}

Result<std::filesystem::path> Shipment::built_from(const std::string& script) const {
    if (const auto found = built.find(script); found != built.end()) return found->second;
    return fail(ErrorCode::not_found, "an exported game has no compiler, and this script was not among its files");
}

Result<void> ship_scripts(World& world, os::Bundle& bundle) {
    for (const Language* language : languages()) {
        std::vector<std::string> scripts = world.assets().files().list("res");
        std::erase_if(scripts, [&](const std::string& file) {
            return !std::ranges::contains(language->extensions, extension_of(file));
        });
        if (scripts.empty()) continue;
        const Result<std::filesystem::path> toolchain = language->find_toolchain ? language->find_toolchain() : "";
        if (!toolchain) return fail(toolchain);
        if (const auto plugin = open_plugin_of(*language); !plugin) return fail(plugin);
        if (Result<void> shipped = Shipper(world, *language, *toolchain, bundle).ship(scripts); !shipped)
            return shipped;
    }
    return {};
}

}  // namespace osier
