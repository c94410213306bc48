#include "osier/assets/shader_codec.hpp"
#include "osier/scene/api.hpp"
#include "visual/module.hpp"
#include "visual/views/effect_codec.hpp"

namespace osier {

namespace post {

constexpr auto words_of(ColorVision::Kind) {
    using enum ColorVision::Kind;
    return std::to_array<Word<ColorVision::Kind>>(
        {{"off", off}, {"protan", protan}, {"deuteran", deuteran}, {"tritan", tritan}, {"achroma", achroma}});
}

}  // namespace post

namespace {

/// Gives the window's view its effects.
class PostProcessing final : public System {
public:
    explicit PostProcessing(World& world) : world_(world), list_(draw_list(world)) {}

    void run(Phase phase, double) override {
        if (phase != Phase::draw || list_.views.empty()) return;
        const auto* deep = world_.get<Camera3D>(active_camera(world_));
        const auto* flat = world_.get<Camera2D>(active_camera_2d(world_));
        join(list_.views[0].effects,
             {deep ? &deep->post_processing : nullptr, flat ? &flat->post_processing : nullptr, &global});
    }

    [[nodiscard]] std::any save() const override { return global; }
    void restore(const std::any& saved) override { global = std::any_cast<post::Chain>(saved); }
    /// It affects only what is drawn.
    void hash(Hasher&) const override {}

    post::Chain global;

private:
    World& world_;
    draw::DrawList& list_;
};

std::string_view name_of(const post::Effect& effect) { return effect.name.empty() ? type_of(effect) : effect.name; }

Result<post::Effect*> find_effect(post::Chain& chain, std::string_view name) {
    if (const auto found = std::ranges::find(chain, name, name_of); found != chain.end()) return &*found;
    return fail(ErrorCode::not_found, formatted("there is no effect '{}'{}", name, did_you_mean(name, chain, name_of)));
}

/// One of an effect's keys, or of a custom one's params.
Result<Value> setting_of(const post::Effect& effect, std::string_view key) {
    if (const auto* custom = std::get_if<post::Custom>(&effect.settings))
        if (const auto param = std::ranges::find(custom->params, key, &ShaderParameter::name);
            param != custom->params.end())
            return encode(*param);
    const Value all = encode(effect);
    if (const Value* found = all.find(key)) return *found;
    return fail(ErrorCode::not_found,
                formatted("the effect has no '{}'{}", key, did_you_mean(key, *all.as<Map>(), &Entry::key)));
}

bool change(post::Effect& effect, const std::string& key, const Value& value, Decoder& decoder) {
    if (auto* custom = std::get_if<post::Custom>(&effect.settings))
        if (const auto param = std::ranges::find(custom->params, key, &ShaderParameter::name);
            param != custom->params.end())
            return decode(value, decoder, *param);
    Map all = *encode(effect).as<Map>();
    all.emplace_back(key, value);
    return decode(std::move(all), decoder, effect);
}

/// `post.NAME.KEY`, of a node that has a chain.
Result<PartField> find_effect_field(const World& world, NodeId id, std::string_view path) {
    constexpr std::string_view opening = "post.";
    const Field* whole = world.type_of(id)->find_field("post_processing");
    const std::size_t dot = path.find('.', opening.size());
    if (!whole || !path.starts_with(opening) || dot == std::string_view::npos) return PartField{};
    const std::size_t end = std::min(path.find_first_of(".[", dot + 1), path.size());
    const std::string name(path.substr(opening.size(), dot - opening.size())), key(path.substr(dot + 1, end - dot - 1));

    const auto chain_of = [whole](const World& in, NodeId node) {
        StrictDecoder decoder(in);
        post::Chain chain;
        decode(whole->get(in, node), decoder, chain);
        return chain;
    };
    const auto read = [=](const World& in, NodeId node) {
        post::Chain chain = chain_of(in, node);
        return find_effect(chain, name).and_then([&](const post::Effect* effect) { return setting_of(*effect, key); });
    };
    return read(world, id).transform([&](const Value& now) {
        Field field{.name = std::string(path.substr(0, end)), .type = "any"};
        field.between = now.as<double>() || !now.components().empty() ? Field::Between::mixes : Field::Between::holds;
        field.get = [read](const World& in, NodeId node) { return read(in, node).value_or({}); };
        field.set = [=](World& in, NodeId node, const Value& value, Decoder& decoder) {
            post::Chain chain = chain_of(in, node);
            const Result<post::Effect*> effect = find_effect(chain, name);
            return effect && change(**effect, key, value, decoder) && whole->set(in, node, encode(chain), decoder);
        };
        field.canonical = [first = chain_of(world, id), name, key](const Value& value, Decoder& decoder) {
            post::Chain chain = first;
            post::Effect& effect = **find_effect(chain, name);
            return change(effect, key, value, decoder) ? std::optional(*setting_of(effect, key)) : std::nullopt;
        };
        return PartField{std::make_shared<const Field>(std::move(field)), end};
    });
}

Result<void> add_global(Call& call, const Value& written) {
    post::Chain added;
    if (!decode(written, call, added) || !call.result) return call.result;
    post::Chain& chain = global_effects(call.world);
    post::Chain joined = chain;
    for (post::Effect& effect : added) {
        const auto known = std::ranges::find(chain, name_of(effect), name_of) - chain.begin();
        (known < std::ssize(chain) ? *(joined.begin() + known) : joined.emplace_back()) = std::move(effect);
    }
    if (joined.size() > most_effects)
        return fail(ErrorCode::over_limit, formatted("there are at most {} effects", most_effects));
    chain = std::move(joined);
    return {};
}

Result<Value> global_setting(Call& call, const std::string& name, const std::string& key, std::optional<Value> value) {
    const Result<post::Effect*> effect = find_effect(global_effects(call.world), name);
    if (!effect) return fail(effect);
    if (value && setting_of(**effect, key) && (!change(**effect, key, *value, call) || !call.result))
        return fail(call.result);
    return setting_of(**effect, key);
}

void add_effects_api(Api& api) {
    api.module("PostProcessing", "Effects on the window, after its cameras'. Each goes by its name, or else its type.")
        .add("add(effects)", "Takes one or a list, as a camera does. Each replaces any of its name.", add_global)
        .add("remove(name)", "Returns whether there was one.",
             [](Call& call, const std::string& name) {
                 return std::erase_if(global_effects(call.world),
                                      [&](const post::Effect& effect) { return name_of(effect) == name; }) > 0;
             })
        .add("clear()", "Removes all.", [](Call& call) { global_effects(call.world).clear(); })
        .add("list()", "In order.", [](Call& call) { return encode(global_effects(call.world)); })
        .add("setting(name, key, value)", "Sets it if a value is given, and returns it.", global_setting);
    api.module("Graphics")
        .add("colorVision(kind, strength = 1)",
             "Sets the filter for colour blindness if a kind is given, and returns the kind.",
             [](Call& call, std::optional<post::ColorVision::Kind> kind, float strength) {
                 if (kind) color_vision(call.world) = {*kind, std::clamp(strength, 0.0f, 1.0f)};
                 return color_vision(call.world).kind;
             });
}

}  // namespace

void join(post::Chain& chain, std::initializer_list<const post::Chain*> parts) {
    std::size_t count = 0;
    for (const post::Chain* part : parts)
        for (std::size_t i = 0; part && i < part->size(); ++i, ++count)
            (count < chain.size() ? chain[count] : chain.emplace_back()) = (*part)[i];
    chain.resize(count);
}

post::Chain& global_effects(World& world) { return world.system<PostProcessing>().global; }
post::ColorVision& color_vision(World& world) { return draw_list(world).color_vision; }

void register_post_processing(Registry& registry) {
    registry.add_system<PostProcessing>();
    registry.add_part_finder(find_effect_field);
    add_effects_api(registry.api());
}

}  // namespace osier
