#pragma once

#include "osier/scene/node_type.hpp"

namespace osier {

/// Declares fields as NodeType does, but is compiled once for each type of value, whichever structs hold them.
class Fields {
public:
    template <class V>
    using Get = std::function<V(const World&, NodeId)>;
    template <class V>
    using Set = std::function<void(World&, NodeId, V)>;
    using Find = void* (*)(World&, NodeId);

    /// Declares members of S, which is the node's struct or one that it derives from.
    template <class S>
    struct Members {
        template <class V, class Owner>
        const Members& operator()(const char* name, V Owner::* member, const char* doc,
                                  const FieldOptions& options = {}) const {
            const S sample{};
            const auto offset =
                reinterpret_cast<const char*>(&(sample.*member)) - reinterpret_cast<const char*>(&sample);
            fields.member<V>(name, find, offset, doc, options);
            return *this;
        }

        /// Another view of S's members, which is not stored.
        template <class V>
        const Members& view(const char* name, V (*get)(const S&), void (*set)(S&, V), const char* doc,
                            FieldOptions options = {}) const {
            options.stored = false;
            const auto node = [of = find](const World& world, NodeId id) -> S& {
                return *static_cast<S*>(of(const_cast<World&>(world), id));
            };
            fields.property<V>(
                name, [=](const World& world, NodeId id) { return get(node(world, id)); },
                [=](World& world, NodeId id, V value) {
                    set(node(world, id), std::move(value));
                    world.notify(id, Change::edited);
                },
                doc, options);
            return *this;
        }

        Fields& fields;
        Find find;
    };

    Fields(TypeInfo& info, const Registry& registry) : info_(info), registry_(registry) {}
    template <class T>
    explicit Fields(NodeType<T>& type) : Fields(type.info_, type.registry_) {}

    template <class Base>
    void is_a(const char* doc, const char* alias = nullptr) {
        info_.base = registry_.find_type(slot_of<Base>());
        info_.doc = doc;
        if (alias) info_.aliases.emplace_back(alias);
    }

    /// See World::scope_of.
    void starts_scope() { info_.starts_scope = true; }

    template <class T, class S = T>
    [[nodiscard]] Members<S> members() {
        return {*this, [](World& world, NodeId id) -> void* { return static_cast<S*>(world.owned<T>(id)); }};
    }

    template <class V>
    Field& property(const std::string& name, const Get<V>& get, const Set<V>& set, const char* doc,
                    const FieldOptions& options = {});
    template <class V>
    Field& member(const char* name, Find find, std::ptrdiff_t offset, const char* doc, const FieldOptions& options);

    Field& add(Field field) { return info_.fields.emplace_back(std::move(field)); }
    /// One of those declared so far.
    [[nodiscard]] Field& named(std::string_view name) { return *std::ranges::find(info_.fields, name, &Field::name); }

private:
    TypeInfo& info_;
    const Registry& registry_;
};

template <class V>
Field& Fields::property(const std::string& name, const Get<V>& get, const Set<V>& set, const char* doc,
                        const FieldOptions& options) {
    return add(make_field<V, const Get<V>&, const Set<V>&>(name, get, set, doc, options));
}

template <class V>
Field& Fields::member(const char* name, Find find, std::ptrdiff_t offset, const char* doc,
                      const FieldOptions& options) {
    const auto place = [find, offset](const World& world, NodeId id) -> V& {
        return *reinterpret_cast<V*>(static_cast<char*>(find(const_cast<World&>(world), id)) + offset);
    };
    const auto set = [place](World& world, NodeId id, V value) {
        place(world, id) = std::move(value);
        world.notify(id, Change::edited);
    };
    return property<V>(name, place, set, doc, options);
}

/// With `extern template`, or in one source file `template`, it compiles the fields of type V only there.
#define OSIER_FIELDS_OF(prefix, V)                                                                   \
    prefix Field& Fields::property<V>(const std::string&, const Get<V>&, const Set<V>&, const char*, \
                                      const FieldOptions&);                                          \
    prefix Field& Fields::member<V>(const char*, Find, std::ptrdiff_t, const char*, const FieldOptions&)
#define OSIER_COMMON_FIELDS(prefix) \
    OSIER_FIELDS_OF(prefix, bool);  \
    OSIER_FIELDS_OF(prefix, int);   \
    OSIER_FIELDS_OF(prefix, float); \
    OSIER_FIELDS_OF(prefix, Vec2);  \
    OSIER_FIELDS_OF(prefix, Vec4);  \
    OSIER_FIELDS_OF(prefix, Color); \
    OSIER_FIELDS_OF(prefix, BitMask)
OSIER_COMMON_FIELDS(extern template);

/// Reads the keys of an object into other fields of a node.
struct KeyForField {
    const char* field;
    std::vector<std::string_view> keys;  ///< The first is the one that is written.
};

/// A field that is an object of other fields, and changes only those that it names. With `switched`, a truth alone
/// goes to the first of them.
[[nodiscard]] Field gathering_field(std::string name, std::string doc, std::vector<KeyForField> keys,
                                    FieldOptions options = {}, bool switched = false);

}  // namespace osier
