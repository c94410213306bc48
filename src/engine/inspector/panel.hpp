#pragma once

#include "osier/engine/inspector.hpp"

namespace osier {

/// The inspector's world, which it keeps in step with the game's.
class Inspector::Panel {
public:
    explicit Panel(Engine& engine);

    void update(double dt, std::optional<double> work);
    [[nodiscard]] bool covers(Vec2 pointer) const;
    [[nodiscard]] bool is_typing() const { return ui->system<Shell>().window.caret.has_value(); }

    const std::unique_ptr<World> ui;
    bool is_paused = false, wants_step = false;

private:
    struct Sample {
        double frame = 0, work = 0;  ///< Seconds.
    };
    struct Row {
        const Field* field;
        NodeId box;
    };

    void set(std::string_view node, std::string_view field, const Value& value);
    void on(std::string_view event, Callback listener);
    void select(NodeId node);
    void edit(const Field& field, const std::string& text);
    void show_times();
    void show_tree();
    void show_fields();
    void show_actions();

    World& game_;
    std::deque<Sample> samples_;
    std::set<NodeId> opened_;
    std::vector<NodeId> listed_;  ///< By item of the tree; none for one that is only a note.
    NodeId selected_;
    std::vector<Row> rows_;
    std::string complaint_;
    double until_refresh_ = 0;  ///< Seconds.
};

}  // namespace osier
