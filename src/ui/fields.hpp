#pragma once

#include "osier/scene/node_type.hpp"
#include "osier/ui/widgets.hpp"

namespace osier::ui {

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

        Fields& fields;
        Find find;
    };

    Fields(TypeInfo& info, const Registry& registry) : info_(info), registry_(registry) {}

    template <class Base>
    void is_a(const char* doc, const char* alias = nullptr) {
        info_.base = registry_.find_type(slot_of<Base>());
        info_.doc = doc;
        if (alias) info_.aliases.emplace_back(alias);
    }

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

#define OSIER_UI_FIELD(prefix, V)                                                                    \
    prefix Field& Fields::property<V>(const std::string&, const Get<V>&, const Set<V>&, const char*, \
                                      const FieldOptions&);                                          \
    prefix Field& Fields::member<V>(const char*, Find, std::ptrdiff_t, const char*, const FieldOptions&)
/// The types that several files need.
#define OSIER_UI_COMMON_FIELDS(prefix) \
    OSIER_UI_FIELD(prefix, bool);      \
    OSIER_UI_FIELD(prefix, int);       \
    OSIER_UI_FIELD(prefix, float);     \
    OSIER_UI_FIELD(prefix, Vec2);      \
    OSIER_UI_FIELD(prefix, Vec4);      \
    OSIER_UI_FIELD(prefix, Color);     \
    OSIER_UI_FIELD(prefix, Sides);     \
    OSIER_UI_FIELD(prefix, ShownText); \
    OSIER_UI_FIELD(prefix, Handle<Font>)
OSIER_UI_COMMON_FIELDS(extern template);

// Groups of fields
void describe_facing(const Fields::Members<Facing>& field);
void describe_picture(const Fields::Members<Picture>& field);
void describe_lettering(const Fields::Members<Lettering>& field);
/// Every style key, after `prefix`.
void describe_style_keys(Fields& type, StyleRole role, const std::string& prefix = {});
/// A field that takes an object of style keys, or a `.uistyle`.
void describe_style(Fields& type, StyleRole role, const std::string& name, const char* doc);
/// The filled part of a bar, and what is behind it.
void describe_bar_styles(Fields& type);

void register_nodes(Registry& registry);
void register_widgets(Registry& registry);

template <class T, class... Others>
concept OneOf = (std::same_as<T, Others> || ...);

}  // namespace osier::ui

namespace osier {

template <
    ui::OneOf<UiNode, UiPanel, UiShape, UiProgressBar, UiLabel, UiImage, UiNineSlice, UiLayout, UiHLayout, UiVLayout,
              UiGrid, UiButton, UiImageButton, UiNineSliceButton, UiCheckbox, UiSlider, UiDropdown, UiColorPicker,
              UiTreeList, UiTextBox, UiTextBlock, UiScrollContainer, Button2D, ImageButton2D, NineSliceButton2D>
        T>
class NodeType<T> : public ui::Fields {
public:
    using Fields::Fields;
};

}  // namespace osier
