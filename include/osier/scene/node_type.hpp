#pragma once

#include <cassert>

#include "osier/scene/world.hpp"

namespace osier {

struct FieldOptions {
    Range range;
    std::vector<std::string> aliases;
    std::vector<std::string> beats;  ///< Fields that a scene's node ignores when it also has this one.
    bool stored = true;              ///< False for another view of stored fields.
    const char* (*why_idle)(const World&, NodeId) = nullptr;  ///< As in Field.
};

namespace detail {

template <class V>
bool decode_within(const Value& value, Decoder& decoder, Range range, V& output) {
    if (!decode(value, decoder, output)) return false;
    const auto clamp = [&]<class N>(N& number) {
        number = static_cast<N>(std::clamp<double>(number, range.low, range.high));
    };
    if constexpr (std::is_arithmetic_v<V> && !std::is_same_v<V, bool>) clamp(output);
    if constexpr (std::is_same_v<V, std::vector<float>>) std::ranges::for_each(output, clamp);
    return true;
}

template <class V>
inline constexpr bool is_link = std::is_same_v<V, NodeId>;
template <class A>
inline constexpr bool is_link<Handle<A>> = true;

template <class V>
constexpr Field::Between between() {
    if (std::is_same_v<V, int>) return Field::Between::rounds;
    if constexpr (requires { Codec<V>::mixes; }) return Field::Between::mixes;
    const bool mixes = std::is_floating_point_v<V> || std::is_same_v<V, Vec2> || std::is_same_v<V, Vec3> ||
                       std::is_same_v<V, Vec4> || std::is_same_v<V, Quat> || std::is_same_v<V, Color> ||
                       std::is_same_v<V, std::vector<float>>;
    return mixes ? Field::Between::mixes : Field::Between::holds;
}

}  // namespace detail

/// A field of type V, from `get(const World&, NodeId)` and `set(World&, NodeId, V)`.
template <class V>
Field make_field(std::string name, const auto& get, const auto& set, std::string doc = {}, FieldOptions options = {}) {
    Field field{std::move(name),          Codec<V>::name(), std::move(doc),     std::move(options.aliases),
                std::move(options.beats), options.stored,   detail::is_link<V>, detail::between<V>()};
    field.range = options.range;
    field.why_idle = options.why_idle;
    field.get = [get](const World& world, NodeId id) { return encode<V>(std::invoke(get, world, id)); };
    field.set = [set, range = options.range](World& world, NodeId id, const Value& value, Decoder& decoder) {
        V decoded{};
        if (!detail::decode_within(value, decoder, range, decoded)) return false;
        std::invoke(set, world, id, std::move(decoded));
        return true;
    };
    field.canonical = [range = options.range](const Value& value, Decoder& decoder) {
        V decoded{};
        return detail::decode_within(value, decoder, range, decoded) ? std::optional(encode(decoded)) : std::nullopt;
    };
    field.hash = [get](const World& world, NodeId id, Hasher& hasher) {
        if constexpr (requires(V value) { Codec<V>::hash(hasher, value); })
            Codec<V>::hash(hasher, std::invoke(get, world, id));
        else
            hasher.add_value(encode<V>(std::invoke(get, world, id)));
    };
    return field;
}

/// What a `describe` fills in. Scenes, clips, checks, dumps and the reference all come from it.
template <class T>
class NodeType {
public:
    NodeType(TypeInfo& info, const Registry& registry) : info_(info), registry_(registry) {}

    /// The default is Node.
    template <class Base>
    NodeType& base() {
        info_.base = registry_.find_type(slot_of<Base>());
        assert(info_.base && "a base is added before its heirs");
        return *this;
    }
    NodeType& doc(std::string line) {
        info_.doc = std::move(line);
        return *this;
    }
    NodeType& alias(std::string name) {
        info_.aliases.push_back(std::move(name));
        return *this;
    }
    /// It can be a base, but no node can have it as its type.
    NodeType& abstract() {
        info_.is_abstract = true;
        return *this;
    }
    /// See World::scope_of.
    NodeType& starts_scope() {
        info_.starts_scope = true;
        return *this;
    }
    /// See Registry::PartFinder.
    NodeType& has_parts() {
        info_.has_parts = true;
        return *this;
    }

    /// A member of T, or of a struct that T derives from.
    template <class V, class Owner>
    NodeType& field(std::string name, V Owner::* member, std::string doc, FieldOptions options = {}) {
        property<V>(
            std::move(name), [member](const World& world, NodeId id) -> const V& { return world.get<T>(id)->*member; },
            [member](World& world, NodeId id, V value) { (*world.edit<T>(id)).*member = std::move(value); },
            std::move(doc), std::move(options));
        if constexpr (std::is_same_v<V, std::vector<float>>) {
            info_.fields.back().set_floats = [member](World& world, NodeId id, std::span<const float> values) {
                ((*world.edit<T>(id)).*member).assign_range(values);
            };
            info_.fields.back().get_floats = [member](const World& world, NodeId id) {
                return std::span(world.get<T>(id)->*member);
            };
        }
        return *this;
    }

    /// Another view of T's members: `get(const T&)` and `set(T&, V)`. It is not stored.
    template <class V>
    NodeType& view(std::string name, auto get, auto set, std::string doc, FieldOptions options = {}) {
        options.stored = false;
        return property<V>(
            std::move(name), [get](const World& world, NodeId id) -> V { return get(*world.get<T>(id)); },
            [set](World& world, NodeId id, V value) { set(*world.edit<T>(id), std::move(value)); }, std::move(doc),
            std::move(options));
    }

    /// Anything else: `get(const World&, NodeId)` and `set(World&, NodeId, V)`.
    template <class V>
    NodeType& property(std::string name, auto get, auto set, std::string doc, FieldOptions options = {}) {
        info_.fields.push_back(make_field<V>(std::move(name), get, set, std::move(doc), std::move(options)));
        return *this;
    }

    /// One that is made by other means.
    NodeType& add(Field made) {
        info_.fields.push_back(std::move(made));
        return *this;
    }

    /// `visible` and `render_layers`, for a type that is drawn but has no transform.
    NodeType& visibility() {
        property<bool>("visible", &World::visible, &World::set_visible, "False hides the node and all under it.");
        return property<BitMask>("render_layers", &World::render_layers, &World::set_render_layers,
                                 "It is drawn unless one of these is in the camera's render_mask.");
    }

    NodeType& z_index() {
        return property<int>(
            "z_index", [](const World& world, NodeId id) { return world.layering(id).z_index; },
            [](World& world, NodeId id, int z) { world.set_layering(id, {z, world.layering(id).y_sort}); },
            "Added to those of its ancestors. Higher draws later.");
    }

private:
    friend class Fields;

    TypeInfo& info_;
    const Registry& registry_;
};

template <class A>
void Registry::add_asset_checker(std::string extension) {
    add_file_checker(std::move(extension), [](World& world, const std::string& path) {
        return world.assets().load<A>(path).transform([](const Handle<A>&) {});
    });
}

template <class T>
void Registry::add_type(std::string name) {
    TypeInfo& info = types_.emplace_back();
    info.name = std::move(name);
    info.slot = slot_of<T>();
    info.base = find_type(slot_of<Node>());
    if constexpr (std::is_same_v<T, Node2D> || std::is_same_v<T, Node3D>)
        info.space = std::is_same_v<T, Node2D> ? Space::plane : Space::volume;
    else if constexpr (!std::is_same_v<T, Node>)
        info.make_pool = []() -> std::unique_ptr<PoolBase> { return std::make_unique<Pool<T>>(); };
    NodeType<T> type(info, *this);
    describe(type);
    publish(info);
}

}  // namespace osier
