#pragma once

#include "osier/scene/fields.hpp"
#include "osier/ui/widgets.hpp"

/// The types that several files need.
#define OSIER_UI_FIELDS(prefix)         \
    OSIER_FIELDS_OF(prefix, Sides);     \
    OSIER_FIELDS_OF(prefix, ShownText); \
    OSIER_FIELDS_OF(prefix, Handle<Font>)

namespace osier {
OSIER_UI_FIELDS(extern template);
}

namespace osier::ui {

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
void register_screens(Registry& registry);

template <class T, class... Others>
concept OneOf = (std::same_as<T, Others> || ...);

}  // namespace osier::ui

namespace osier {

template <
    ui::OneOf<UiNode, UiPanel, UiShape, UiProgressBar, UiLabel, UiImage, UiNineSlice, UiLayout, UiHLayout, UiVLayout,
              UiGrid, UiButton, UiImageButton, UiNineSliceButton, UiCheckbox, UiSlider, UiDropdown, UiColorPicker,
              UiTreeList, UiTextBox, UiTextBlock, UiScrollContainer, Button2D, ImageButton2D, NineSliceButton2D>
        T>
class NodeType<T> : public Fields {
public:
    using Fields::Fields;
};

}  // namespace osier
