#include "osier/scene/node_type.hpp"
#include "puppet/module.hpp"

// Parameters and parts, as scenes, tweens and scripts see them.
namespace osier::puppet {
namespace {

/// A number of a node's channels, or several in a row.
struct Member {
    std::string_view name;
    Channel first;
    std::size_t count;
    bool needs_shading = false;
};
constexpr std::array<Member, 7> part_members{{{"position", Channel::translation_x, 2},
                                              {"rotation", Channel::rotation_z, 1},
                                              {"scale", Channel::scale_x, 2},
                                              {"zsort", Channel::zsort, 1},
                                              {"opacity", Channel::opacity, 1, true},
                                              {"tint", Channel::tint_r, 3, true},
                                              {"screen_tint", Channel::screen_tint_r, 3, true}}};

std::vector<std::string> members_of(const Node& node) {
    std::vector<std::string> names{"enabled"};
    for (const Member& member : part_members)
        if (!member.needs_shading || dynamic_cast<const Shading*>(&node)) names.emplace_back(member.name);
    if (const auto* path = dynamic_cast<const PathDeform*>(&node))
        for (std::size_t joint = 0; joint < path->joints.size(); ++joint) names.push_back(formatted("joint_{}", joint));
    return names;
}

/// One thing in a state. It is found again by its UUID, since the puppet may have been reloaded.
struct Slot {
    Uuid uuid = none;
    std::string member;  ///< Empty for a parameter.

    /// None for `enabled`, or if the puppet no longer has it.
    [[nodiscard]] std::span<float> numbers_in(State& state) const {
        const Result<std::uint32_t> index =
            member.empty() ? find_parameter(*state.rig, uuid) : find_node(*state.rig, uuid);
        if (!index) return {};
        if (member.empty()) return {&state.values[*index].x, state.rig->model().parameters[*index].is_vec2 ? 2U : 1U};
        if (const auto* known = std::ranges::find(part_members, member, &Member::name); known != part_members.end())
            return std::span(state.channels[*index].values).subspan(std::to_underlying(known->first), known->count);
        const std::span<Vec2> joints = state.joints_of(*index);
        const std::size_t joint =
            parse_number<std::size_t>(std::string_view(member).substr(member.find('_') + 1)).value_or(joints.size());
        return joint < joints.size() ? std::span(&joints[joint].x, 2) : std::span<float>();
    }

    [[nodiscard]] Value read(const State& state) const {
        if (member == "enabled") {
            const Result<std::uint32_t> node = find_node(*state.rig, uuid);
            return node && state.enabled[*node] != 0;
        }
        const std::span<const float> n = numbers_in(const_cast<State&>(state));
        if (n.size() > 1) return n.size() == 2 ? Value(Vec2{n[0], n[1]}) : Value(Vec3{n[0], n[1], n[2]});
        return encode(n.empty() ? 0 : n[0]);
    }

    /// `value` is of the kind that `read` gives.
    void write(State& state, const Value& value) const {
        const std::span<float> numbers = numbers_in(state);
        if (const Result<std::uint32_t> node = value.as<bool>() ? find_node(*state.rig, uuid) : 0;
            node && value.as<bool>())
            state.enabled[*node] = *value.as<bool>() ? 1 : 0;
        if (value.as<double>() && numbers.size() == 1) numbers[0] = static_cast<float>(*value.as<double>());
        if (value.components().size() == numbers.size()) std::ranges::copy(value.components(), numbers.begin());
        state.stir();
    }
};

template <class V>
Field slot_field(std::string name, const Slot& slot) {
    const auto get = [slot](const World& world, NodeId id) {
        const State* state = state_of(world, id);
        const Value value = state ? slot.read(*state) : Value();
        if constexpr (std::is_same_v<V, float>)
            return value.as<double>() ? static_cast<float>(*value.as<double>()) : 0;
        else
            return value.as<V>() ? *value.as<V>() : V{};
    };
    const auto set = [slot](World& world, NodeId id, V value) {
        if (State* state = edit_state(world, id)) slot.write(*state, value);
    };
    return make_field<V>(std::move(name), get, set);
}

Field field_of(std::string name, const Slot& slot, const State& state) {
    const Value now = slot.read(state);
    if (now.as<bool>()) return slot_field<bool>(std::move(name), slot);
    if (now.as<Vec2>()) return slot_field<Vec2>(std::move(name), slot);
    return now.as<Vec3>() ? slot_field<Vec3>(std::move(name), slot) : slot_field<float>(std::move(name), slot);
}

Result<Slot> parameter_slot(const Rig& rig, const Value& key) {
    return find_parameter(rig, key).transform([&](std::uint32_t at) { return Slot{rig.model().parameters[at].uuid}; });
}

Result<Slot> part_slot(const Rig& rig, const Value& key, std::string_view member) {
    return find_node(rig, key).and_then([&](std::uint32_t index) -> Result<Slot> {
        const Node& node = *rig.nodes()[index];
        const std::vector<std::string> known = members_of(node);
        if (std::ranges::contains(known, lower_ascii(member))) return Slot{node.uuid, lower_ascii(member)};
        return fail(ErrorCode::not_found, formatted("the {} '{}' has no '{}'{}", node.type_id(), node.name, member,
                                                    did_you_mean(member, known)));
    });
}

void read_entry(const Result<Slot>& slot, const Entry& entry, Decoder& decoder, State& state) {
    if (!slot) return decoder.complain(entry.position, slot.error().message);
    if (const auto value = field_of({}, *slot, state).canonical(entry.value, decoder)) slot->write(state, *value);
}

/// Its name, unless that finds another.
std::string key_for(const std::string& name, Uuid uuid, const Result<std::uint32_t>& found, std::size_t index) {
    return found == index ? name : std::to_string(uuid);
}

/// What is in the brackets that `path` starts with, and how long that is with them.
std::optional<std::pair<Value, std::size_t>> bracketed_key(std::string_view path) {
    const bool is_quoted = path.starts_with("[\"") || path.starts_with("['");
    const std::size_t close = is_quoted ? path.find(std::string{path[1], ']'}, 2) : path.find(']');
    if (close == std::string_view::npos) return std::nullopt;
    if (is_quoted) return std::pair(Value(path.substr(2, close - 2)), close + 2);
    const std::optional<Uuid> uuid = parse_number<Uuid>(path.substr(1, close - 1));
    return std::pair(uuid ? Value(*uuid) : Value(path.substr(1, close - 1)), close + 1);
}

}  // namespace

Value parameters_as_value(const State& state) {
    Map map;
    for (const auto& [index, parameter] : std::views::enumerate(state.rig->model().parameters)) {
        const Vec2 value = state.values[static_cast<std::size_t>(index)];
        if (value.x == parameter.defaults.x && (!parameter.is_vec2 || value.y == parameter.defaults.y)) continue;
        map.emplace_back(key_for(parameter.name, parameter.uuid, find_parameter(*state.rig, parameter.name),
                                 static_cast<std::size_t>(index)),
                         Slot{parameter.uuid}.read(state));
    }
    return map;
}

Value parts_as_value(const State& state) {
    State stored(state.rig);
    Map parts;
    for (std::uint32_t index = 0; index < state.channels.size(); ++index) {
        if (state.channels[index].values == stored.channels[index].values &&
            state.enabled[index] == stored.enabled[index] && stored.joints_of(index).empty())
            continue;
        const Node& node = *state.rig->nodes()[index];
        Map changed;
        for (std::string& member : members_of(node))
            if (const Slot slot{node.uuid, member}; slot.read(state) != slot.read(stored))
                changed.emplace_back(std::move(member), slot.read(state));
        if (!changed.empty())
            parts.emplace_back(key_for(node.name, node.uuid, find_node(*state.rig, node.name), index),
                               std::move(changed));
    }
    return parts;
}

void read_parameters(const Value& value, Decoder& decoder, State& state) {
    std::ranges::transform(state.rig->model().parameters, state.values.begin(), &Parameter::defaults);
    for (const Entry& entry : *entries_of(value))
        read_entry(parameter_slot(*state.rig, entry.key), entry, decoder, state);
}

void read_parts(const Value& value, Decoder& decoder, State& state) {
    const State stored(state.rig);
    std::tie(state.channels, state.enabled, state.joints) = std::tie(stored.channels, stored.enabled, stored.joints);
    for (const Entry& part : *entries_of(value)) {
        const Map* members = entries_of(part.value);
        if (!members) decoder.reject(part.value, "an object, such as { enabled = false }");
        for (const Entry& entry : members ? std::span(*members) : std::span<const Entry>())
            read_entry(part_slot(*state.rig, part.key, entry.key), entry, decoder, state);
    }
}

Result<PartField> find_puppet_field(const World& world, NodeId node, std::string_view path) {
    const std::string_view word = path.substr(0, path.find('['));
    if ((word != "param" && word != "part") || !world.get<Puppet2D>(node)) return PartField{};
    const Result<const Rig*> rig = rig_of(world, node);
    if (!rig) return fail(rig);
    const auto key = bracketed_key(path.substr(word.size()));
    std::size_t length = word.size() + (key ? key->second : 0);
    if (!key || (word == "part" && !path.substr(length).starts_with('.')))
        return fail(ErrorCode::not_found,
                    formatted("there is no '{}': write param[Name], or part[Name].opacity", path));
    std::string_view member;
    if (word == "part") {
        member = path.substr(length + 1, path.find_first_of(".[", length + 1) - length - 1);
        length += member.size() + 1;
    }
    const Result<Slot> slot = word == "part" ? part_slot(**rig, key->first, member) : parameter_slot(**rig, key->first);
    return slot.transform([&](const Slot& found) {
        Field field = field_of(std::string(path.substr(0, length)), found, *state_of(world, node));
        return PartField{std::make_shared<const Field>(std::move(field)), length};
    });
}

}  // namespace osier::puppet
