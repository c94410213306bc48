#include "osier/assets/translations.hpp"
#include "osier/scene/api.hpp"
#include "osier/visual/text.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

class Localisation final : public System {
public:
    explicit Localisation(World&) {}

    void choose(std::string code) {
        if (code != locale) ++version;
        locale = std::move(code);
    }

    void check_key(const World& world, std::string_view key, NodeId owner) {
        if (table->rows.contains(key) || !missing_keys.emplace(key).second) return;
        if (table->locales.empty()) {
            if (missing_keys.size() == 1)
                world.warn(owner, "`%loc:` text needs a localization.csv beside project.toml");
            return;
        }
        const std::set<std::string_view> keys(std::from_range, std::views::keys(table->rows));
        world.warn(owner, formatted("the localisation table has no key '{}'{}", key, did_you_mean(key, keys)));
    }

    void run(Phase, double) override {}
    [[nodiscard]] std::any save() const override { return locale; }
    void restore(const std::any& saved) override { choose(std::any_cast<std::string>(saved)); }
    void hash(Hasher& hasher) const override { hasher.add_text(locale); }

    std::shared_ptr<const Translations> table = std::make_shared<const Translations>();
    std::string locale = "en";
    std::uint64_t version = 1;
    std::set<std::string> missing_keys;  ///< That have been warned of.
};

void add_locale_api(Api& api) {
    api.module("Locale", "The language in which text is shown.")
        .add("get()", "The current locale, in lower case.", [](Call& call) { return locale(call.world); })
        .add("set(locale)", "Changes all `%loc:` text. It is an error if the table has no such column.",
             [](Call& call, const std::string& code) { return set_locale(call.world, code); })
        .add("list()", "The columns of the table.", [](Call& call) { return locales(call.world); })
        .add("translate(key)", "In the current locale, else in `en`, else the key itself.",
             [](Call& call, const std::string& key) { return translate(call.world, key); });
    api.module("Text", "What labels show.")
        .add("length(text)", "How many characters a label shows for it, as `visible_characters` counts them.",
             [](Call& call, const std::string& text) {
                 const std::string shown = draw::without_markup(localised(call.world, text));
                 return static_cast<int>(draw::grapheme_boundaries(shown).size() - 1);
             });
}

}  // namespace

void register_locales(Registry& registry) {
    registry.add_system<Localisation>();
    add_locale_api(registry.api());
}

void set_default_fonts(World& world, std::vector<Handle<Font>> fonts) {
    typesetter(world).set_default_fonts(std::move(fonts));
    ++world.system<Localisation>().version;
}

std::string localised(const World& world, std::string_view text, NodeId owner) {
    constexpr std::string_view marker = "%loc:";
    if (text.starts_with(marker)) {
        const std::string_view key = text.substr(marker.size());
        if (owner) world.system<Localisation>().check_key(world, key, owner);
        return translate(world, key);
    }
    return std::string(text.substr(text.starts_with("%%loc:") ? 1 : 0));
}

std::string translate(const World& world, std::string_view key) {
    const auto& state = world.system<Localisation>();
    return std::string(state.table->find(key, state.locale));
}

std::uint64_t locale_version(const World& world) { return world.system<Localisation>().version; }
std::string locale(const World& world) { return world.system<Localisation>().locale; }
std::vector<std::string> locales(const World& world) { return world.system<Localisation>().table->locales; }

Result<void> set_locale(World& world, std::string_view code) {
    auto& state = world.system<Localisation>();
    std::string wanted = lower_ascii(code);
    if (wanted == state.locale) return {};
    if (!state.table->covers(wanted))
        return fail(ErrorCode::not_found, formatted("the localisation table has no column '{}'{}", code,
                                                    did_you_mean(wanted, state.table->locales)));
    state.choose(std::move(wanted));
    return world.events().emit("locale_changed", List{state.locale});
}

void set_translations(World& world, std::shared_ptr<const Translations> table, std::string_view code) {
    auto& state = world.system<Localisation>();
    state.table = table ? std::move(table) : std::make_shared<const Translations>();
    state.locale = lower_ascii(code);
    state.missing_keys.clear();
    ++state.version;
}

}  // namespace osier
