#include "cli/viewer/parameter_panel.hpp"

namespace osier::cli {
namespace {

// In virtual pixels.
constexpr float side_margin = 28, heading_height = 84, row_height = 70, text_size = 22;

/// A name from a file is no key to translate.
Value plain_label(std::string_view text) { return formatted("{}{}", text.starts_with("%loc:") ? "%" : "", text); }

}  // namespace

NodeId ParameterPanel::add(std::string_view type, NodeId parent, const Fields& fields, std::string_view name) {
    const Result<NodeId> node = world_.create(type, parent, name);
    if (built_ && !node) built_ = fail(node);
    for (const auto& [field, value] : fields)
        if (built_) built_ = world_.set(*node, field, value);
    return node.value_or(NodeId{});
}

NodeId ParameterPanel::add_label(NodeId parent, std::string_view text, std::string_view side, float share) {
    return add("UiLabel", parent,
               {{"anchor", formatted("top_{}", side)},
                {"h_align", side},
                {"size_ratio", Vec2{share, 0.5f}},
                {"text_size_px", text_size},
                {"color", side == "left" ? "#E8EAF0" : "#9AA3B5"},
                {"wrap", false},
                {"markup", false},
                {"text", plain_label(text)}});
}

void ParameterPanel::add_row(NodeId list, const puppet::Parameter& parameter, std::uint32_t index, float Vec2::* axis) {
    const std::string name = !parameter.is_vec2 ? parameter.name : parameter.name + (axis == &Vec2::x ? " x" : " y");
    const NodeId row = add("UiNode", list, {{"size_px", Vec2{width - 2 * side_margin, row_height}}});
    add_label(row, name, "left", 0.8f);
    const NodeId number = add_label(row, "", "right", 0.2f);
    const auto [least, most] = std::minmax(parameter.min.*axis, parameter.max.*axis);
    const NodeId slider = add("UiSlider", row,
                              {{"size_ratio", Vec2{1, 0.3f}},
                               {"translation_ratio", Vec2{0, -0.17f}},
                               {"min_value", least},
                               {"max_value", most}},
                              name);
    rows_.emplace_back(index, axis, slider, number);
}

Result<void> ParameterPanel::build(const puppet::Puppet& model) {
    world_.destroy(panel_);
    rows_.clear();
    built_ = {};
    panel_ = add("UiPanel", World::root(),
                 {{"anchor", "left"},
                  {"size_px", Vec2{width, 0}},
                  {"v_size", "fill"},
                  {"fill", "#1C1F27"},
                  {"radius", 0},
                  {"stroke_width", 0}},
                 "Parameters");
    heading_ = add("UiLabel", panel_,
                   {{"anchor", "top"},
                    {"size_px", Vec2{width - 2 * side_margin, heading_height}},
                    {"text_size_px", text_size},
                    {"h_align", "left"},
                    {"color", "#F2C57C"},
                    {"markup", false}});
    const NodeId scroller =
        add("UiScrollContainer", panel_,
            {{"anchor", "bottom"}, {"size_ratio", Vec2{1, 1}}, {"size_px", Vec2{0, -heading_height}}});
    const NodeId list =
        add("UiVLayout", scroller, {{"anchor", "top"}, {"size_ratio", Vec2{1, 0}}, {"v_size", "fit_children"}});
    for (const auto& [index, parameter] : std::views::enumerate(model.parameters)) {
        add_row(list, parameter, static_cast<std::uint32_t>(index), &Vec2::x);
        if (parameter.is_vec2) add_row(list, parameter, static_cast<std::uint32_t>(index), &Vec2::y);
    }
    return built_;
}

void ParameterPanel::exchange(NodeId puppet) {
    for (Row& row : rows_) {
        const Value position = world_.get(row.slider, "value").value_or(Value());
        if (row.shown && position != row.on_slider && position.as<double>())
            puppet::edit_state(world_, puppet)->values[row.parameter].*row.axis =
                static_cast<float>(*position.as<double>());
        const float value = puppet::state_of(world_, puppet)->values[row.parameter].*row.axis;
        if (std::exchange(row.shown, value) == value) continue;
        std::ignore = world_.set(row.slider, "value", value);
        std::ignore = world_.set(row.number, "text", formatted("{:.2f}", std::abs(value) < 0.005f ? 0 : value));
        row.on_slider = world_.get(row.slider, "value").value_or(Value());
    }
}

void ParameterPanel::set_heading(std::string_view text) {
    if (const Value label = plain_label(text); world_.get(heading_, "text") != label)
        std::ignore = world_.set(heading_, "text", label);
}

}  // namespace osier::cli
