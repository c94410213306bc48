#pragma once

#include "osier/ui/widgets.hpp"

namespace osier {

constexpr auto words_of(Cursor) {
    using enum Cursor;
    return std::to_array<Word<Cursor>>({{"default", arrow},
                                        {"pointer", pointer},
                                        {"text", text},
                                        {"wait", wait},
                                        {"progress", progress},
                                        {"crosshair", crosshair},
                                        {"move", move},
                                        {"not_allowed", not_allowed},
                                        {"ew_resize", ew_resize},
                                        {"ns_resize", ns_resize},
                                        {"nesw_resize", nesw_resize},
                                        {"nwse_resize", nwse_resize},
                                        {"arrow", arrow},
                                        {"hand", pointer},
                                        {"ibeam", text},
                                        {"grab", move},
                                        {"grabbing", move},
                                        {"all_scroll", move},
                                        {"no_drop", not_allowed},
                                        {"col_resize", ew_resize},
                                        {"row_resize", ns_resize},
                                        {"context_menu", arrow},
                                        {"help", arrow},
                                        {"alias", arrow},
                                        {"copy", arrow},
                                        {"cell", crosshair},
                                        {"zoom_in", crosshair},
                                        {"zoom_out", crosshair},
                                        {"vertical_text", text},
                                        {"e_resize", ew_resize},
                                        {"w_resize", ew_resize},
                                        {"n_resize", ns_resize},
                                        {"s_resize", ns_resize},
                                        {"ne_resize", nesw_resize},
                                        {"sw_resize", nesw_resize},
                                        {"nw_resize", nwse_resize},
                                        {"se_resize", nwse_resize}});
}

constexpr auto words_of(UiTextBox::InputType) {
    using enum UiTextBox::InputType;
    return std::to_array<Word<UiTextBox::InputType>>({{"any", any},
                                                      {"letters", letters},
                                                      {"i32", integer},
                                                      {"u32", unsigned_integer},
                                                      {"f32", number},
                                                      {"uf32", unsigned_number},
                                                      {"text", any},
                                                      {"alpha", letters},
                                                      {"int", integer},
                                                      {"integer", integer},
                                                      {"signed_integer", integer},
                                                      {"uint", unsigned_integer},
                                                      {"unsigned_integer", unsigned_integer},
                                                      {"float", number},
                                                      {"number", number},
                                                      {"signed_float", number},
                                                      {"unsigned_float", unsigned_number},
                                                      {"positive_float", unsigned_number}});
}

constexpr auto words_of(UiDropdown::Direction) {
    using enum UiDropdown::Direction;
    return std::to_array<Word<UiDropdown::Direction>>({{"down", down}, {"up", up}, {"left", left}, {"right", right}});
}

constexpr auto words_of(UiDropdown::Animation) {
    using enum UiDropdown::Animation;
    return std::to_array<Word<UiDropdown::Animation>>({{"pop", pop}, {"extend", extend}, {"expand", extend}});
}

constexpr auto words_of(UiScrollContainer::Direction) {
    using enum UiScrollContainer::Direction;
    return std::to_array<Word<UiScrollContainer::Direction>>({{"vertical", vertical},
                                                              {"horizontal", horizontal},
                                                              {"v", vertical},
                                                              {"y", vertical},
                                                              {"h", horizontal},
                                                              {"x", horizontal}});
}

constexpr auto words_of(UiScrollContainer::Side) {
    using enum UiScrollContainer::Side;
    return std::to_array<Word<UiScrollContainer::Side>>(
        {{"right", right}, {"left", left}, {"top", top}, {"bottom", bottom}});
}

constexpr auto words_of(UiColorPicker::Mode) {
    using enum UiColorPicker::Mode;
    return std::to_array<Word<UiColorPicker::Mode>>({{"smooth_wheel", smooth_wheel},
                                                     {"block_wheel", block_wheel},
                                                     {"swatches", swatches},
                                                     {"smooth", smooth_wheel},
                                                     {"wheel", smooth_wheel},
                                                     {"block", block_wheel},
                                                     {"blocky", block_wheel},
                                                     {"swatch", swatches},
                                                     {"palette", swatches}});
}

template <>
struct Codec<TreeItem> {
    static std::string name() { return "{label, id, value, parent, open, selectable, icon}"; }
    static bool decode(const Value& value, Decoder& decoder, TreeItem& output) {
        if (!value.as<Map>()) return osier::decode(value, decoder, output.label);
        Record record(value, decoder, "an item");
        record.read({"label", "name", "text"}, output.label);
        record.read({"id", "key"}, output.id);
        record.read({"value", "val"}, output.value);
        record.read({"parent", "parent_index"}, output.parent);
        record.read({"open", "expanded"}, output.open);
        record.read({"selectable"}, output.selectable);
        record.read({"icon"}, output.icon);
        return true;
    }
    static Value encode(const TreeItem& input) {
        return Map{{"label", input.label},
                   {"id", input.id},
                   {"value", input.value},
                   {"parent", input.parent},
                   {"open", input.open},
                   {"selectable", input.selectable},
                   {"icon", osier::encode(input.icon)}};
    }
};

template <>
struct Codec<SignalNames> {
    static std::string name() { return "string[]"; }
    static bool decode(const Value& value, Decoder& decoder, SignalNames& output) {
        return osier::decode(value.text() ? List{value} : value, decoder, output.names);
    }
    static Value encode(const SignalNames& input) { return osier::encode(input.names); }
};

template <>
struct Codec<DeviceNumbers> {
    static std::string name() { return "int[]"; }
    static bool decode(const Value& value, Decoder& decoder, DeviceNumbers& output) {
        return osier::decode(value.as<double>() ? List{value} : value, decoder, output.numbers);
    }
    static Value encode(const DeviceNumbers& input) { return osier::encode(input.numbers); }
};

template <>
struct Codec<DropdownOption> {
    static std::string name() { return "{label, value}"; }
    static bool decode(const Value& value, Decoder& decoder, DropdownOption& output) {
        if (const double* number = value.as<double>()) {
            output = {formatted("{}", *number), value};
            return true;
        }
        if (value.as<Map>()) {
            Record record(value, decoder, "an option");
            record.read({"label", "name", "text"}, output.label);
            record.read({"value", "val"}, output.value);
        } else if (!osier::decode(value, decoder, output.label)) {
            return false;
        }
        if (output.value.is_null()) output.value = output.label;
        return true;
    }
    static Value encode(const DropdownOption& input) { return Map{{"label", input.label}, {"value", input.value}}; }
};

}  // namespace osier
