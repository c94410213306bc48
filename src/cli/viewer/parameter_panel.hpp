#pragma once

#include "osier/puppet/nodes.hpp"

namespace osier::cli {

/// A column down the left of the window, with a slider for each axis of a puppet's parameters.
class ParameterPanel {
public:
    static constexpr float width = 480;  ///< In virtual pixels.

    explicit ParameterPanel(World& world) : world_(world) {}

    /// In place of any that it had.
    Result<void> build(const puppet::Puppet& model);
    /// Gives the puppet the sliders that were moved, and the other sliders its values.
    void exchange(NodeId puppet);
    void set_heading(std::string_view text);

    [[nodiscard]] NodeId node() const { return panel_; }

private:
    using Fields = std::vector<std::pair<std::string_view, Value>>;

    struct Row {
        std::uint32_t parameter = 0;
        float Vec2::* axis = nullptr;
        NodeId slider, number;
        std::optional<float> shown;
        Value on_slider;  ///< That, within the slider's range.
    };

    NodeId add(std::string_view type, NodeId parent, const Fields& fields, std::string_view name = {});
    NodeId add_label(NodeId parent, std::string_view text, std::string_view side, float share);
    void add_row(NodeId list, const puppet::Parameter& parameter, std::uint32_t index, float Vec2::* axis);

    World& world_;
    NodeId panel_, heading_;
    std::vector<Row> rows_;
    Result<void> built_;
};

}  // namespace osier::cli
