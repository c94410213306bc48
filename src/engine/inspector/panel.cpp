#include "engine/inspector/panel.hpp"

#include "osier/actions/listing.hpp"
#include "osier/text/parser.hpp"
#include "osier/text/printer.hpp"
#include "osier/ui/ui.hpp"
#include "osier/ui/widgets.hpp"

namespace osier {
namespace {

constexpr std::string_view panel_scene =
#include "embedded/inspector.scn.inc"
    ;

constexpr std::size_t bar_count = 60, most_children = 200, most_items = 5000, most_actions = 5, longest_value = 400;
constexpr double refresh_interval = 0.2;

/// As it would be typed back in.
std::string typed_form(const World& world, const Value& value) {
    if (const auto* node = value.as<NodeId>()) return text::print(world.valid(*node) ? world.path(*node) : "");
    std::string parts;
    for (const float part : value.components()) parts += formatted("{}{:.5g}", parts.empty() ? "(" : ", ", part + 0.0f);
    if (!parts.empty()) return parts + ')';
    const List* list = value.as<List>();
    return list && list->size() > longest_value ? formatted("{} items", with_thousands(list->size()))
                                                : text::print(value);
}

}  // namespace

// Its world has none of the project's settings, such as its canvas and its limits.
Inspector::Panel::Panel(Engine& engine)
    : ui(std::make_unique<World>(engine.registry(), engine.assets(), engine.world().tasks())), game_(engine.world()) {
    Diagnostics& diagnostics = engine.diagnostics();
    const Source source = diagnostics.add_source("inspector.scn", std::string(panel_scene)).value();
    if (const auto scene = parse_scene(source, engine.registry(), diagnostics)) spawn(*ui, *scene).value();
    for (std::size_t bar = 0; bar < bar_count; ++bar)
        ui->edit<UiNode>(ui->create("UiShape", ui->find("Bars")).value())->h_size = SizeMode::fill;

    const auto node_at = [this](const Value& index) {
        return listed_.at(static_cast<std::size_t>(*index.as<double>()));
    };
    on("Pause_clicked", [this] { is_paused = !is_paused; });
    on("Step_clicked", [this] { is_paused = wants_step = true; });
    on("Tree_selected", [=, this](std::span<const Value> given) { select(node_at(given[1])); });
    on("Tree_toggled", [=, this](std::span<const Value> given) {
        if (const NodeId node = node_at(given[1]); opened_.erase(node) == 0) opened_.insert(node);
    });
    on("Value_submitted", [this](std::span<const Value> given) {
        const auto row = std::ranges::find(rows_, *given[0].as<NodeId>(), &Row::box);
        if (row != rows_.end()) edit(*row->field, *given[1].text());
        std::ignore = ui->set(*given[0].as<NodeId>(), "focused", false);
    });
    opened_.insert(game_.system<Shell>().scene.root);
}

void Inspector::Panel::set(std::string_view node, std::string_view field, const Value& value) {
    if (ui->get(ui->find(node), field) != value) ui->set(ui->find(node), field, value).value();
}

void Inspector::Panel::on(std::string_view event, Callback listener) {
    const auto hear = [this, listener = std::move(listener)](std::span<const Value> given) {
        until_refresh_ = 0;
        listener(given);
    };
    ui->events().connect(event, hear).value();
}

bool Inspector::Panel::covers(Vec2 pointer) const {
    return pointer.x >= window_rect(*ui, ui->find("Panel")).value_or(Vec4{}).x;
}

void Inspector::Panel::update(double dt, std::optional<double> work) {
    if (work) samples_.push_back({dt, *work});
    if (samples_.size() > bar_count) samples_.pop_front();
    ui->system<Shell>().window.size = game_.system<Shell>().window.size;
    step(*ui, dt);
    set("PauseText", "text", is_paused ? "Play F10" : "Pause F10");
    until_refresh_ -= dt;
    if (until_refresh_ <= 0 || (is_paused && work)) {
        until_refresh_ = refresh_interval;
        if (selected_ && !game_.valid(selected_)) select({});
        show_times(), show_tree(), show_fields(), show_actions();
    }
    settle(*ui);
}

void Inspector::Panel::show_times() {
    set("Counts", "text", formatted("Frame {}\n{} nodes", game_.frame(), with_thousands(game_.size())));
    Sample total, worst;
    for (const Sample& sample : samples_) {
        total = {total.frame + sample.frame, total.work + sample.work};
        worst = {std::max(worst.frame, sample.frame), std::max(worst.work, sample.work)};
    }
    const double share = 1000 / static_cast<double>(std::max<std::size_t>(samples_.size(), 1));
    set("Times", "text",
        formatted("Frame {:.1f} ms, worst {:.1f}    Step {:.2f} ms, worst {:.2f}", total.frame * share,
                  1000 * worst.frame, total.work * share, 1000 * worst.work));
    for (const auto& [bar, sample] : std::views::zip(ui->children(ui->find("Bars")), samples_)) {
        ui->edit<UiNode>(bar)->size_ratio.y = static_cast<float>(sample.frame / std::max(worst.frame, 1.0 / 30));
        ui->edit<UiShape>(bar)->fill =
            sample.frame > 1.0 / 55 ? Color{0.9f, 0.62f, 0.25f, 1} : Color{0.3f, 0.62f, 0.5f, 1};
    }
}

void Inspector::Panel::show_tree() {
    std::vector<TreeItem> items;
    listed_.clear();
    const auto add = [&](NodeId node, TreeItem item) { listed_.push_back(node), items.push_back(std::move(item)); };
    // Only what is open is walked, so that a large world costs no more than a small one.
    const auto add_children = [&](NodeId parent, int parent_item) {
        for (std::size_t count = 0; const NodeId node : game_.children(parent)) {
            if (++count > most_children || items.size() > most_items)
                return add({}, {.label = "… and more", .parent = parent_item, .selectable = false});
            add(node, {.label = formatted("{}  ·  {}", game_.name(node), game_.type_of(node)->name),
                       .parent = parent_item,
                       .open = opened_.contains(node)});
        }
    };
    add_children(World::root(), -1);
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!listed_[index] || game_.children(listed_[index]).begin() == game_.children(listed_[index]).end()) continue;
        if (items[index].open)
            add_children(listed_[index], static_cast<int>(index));
        else
            add({}, {.parent = static_cast<int>(index)});  // So that it has a triangle.
    }
    const auto selected = selected_ ? std::ranges::find(listed_, selected_) : listed_.end();
    const auto tree = ui->edit<UiTreeList>(ui->find("Tree"));
    tree->items = std::move(items);
    tree->selected_index = selected == listed_.end() ? -1 : static_cast<int>(selected - listed_.begin());
}

void Inspector::Panel::select(NodeId node) {
    selected_ = game_.valid(node) ? node : NodeId();
    complaint_.clear();
    for (const Row& row : std::exchange(rows_, {})) ui->destroy(ui->parent(row.box));
    set("Pane", "scroll", Vec2{});
    const auto make = [&](std::string_view type, NodeId parent, std::string_view name, const Map& fields) {
        const NodeId made = ui->create(type, parent, name).value();
        for (const Entry& field : fields) ui->set(made, field.key, field.value).value();
        return made;
    };
    std::vector<const Field*> fields;
    for (const TypeInfo* type = game_.type_of(selected_); type; type = type->base)
        for (const Field& field : type->fields)
            if (!field.is_folded && game_.type_of(selected_)->find_field(field.name) == &field)
                fields.push_back(&field);
    // What is most often wanted.
    std::ranges::stable_partition(fields, [](const Field* field) {
        return std::ranges::contains(std::array{"position", "rotation_deg", "scale"}, field->name);
    });
    for (const Field* field : fields) {
        const NodeId row = make("UiHLayout", ui->find("Fields"), "", {{"h_size", "fill"}, {"size_px", Vec2{0, 36}}});
        make("UiLabel", row, "",
             {{"size_px", Vec2{215, 32}},
              {"text_size_px", 17},
              {"h_align", "start"},
              {"color", "#B8C0D0"},
              {"text", field->name}});
        rows_.emplace_back(field, make("UiTextBox", row, "Value",
                                       {{"h_size", "fill"}, {"size_px", Vec2{0, 32}}, {"text_size_px", 17}}));
    }
}

void Inspector::Panel::edit(const Field& field, const std::string& text) {
    Diagnostics mistakes;
    const Result<Source> source = mistakes.add_source("", text);
    std::optional<Value> value;
    if (source) {
        text::Parser parser(*source, mistakes);
        value = parser.value();
        if (value && !parser.at_end()) value.reset(), parser.unexpected("the end of the value");
    }
    const Result<void> written =
        value ? game_.set(selected_, field.name, *value)
              : fail(ErrorCode::bad_value, source ? mistakes.all()[0].message : source.error().message);
    complaint_ = written ? "" : written.error().message;
    settle(game_);  // So that it shows in a pause.
}

void Inspector::Panel::show_fields() {
    set("Heading", "text",
        !complaint_.empty() ? complaint_
        : selected_         ? game_.path(selected_)
                            : "Choose a node to see its fields");
    set("Heading", "color", complaint_.empty() ? Color{1, 1, 1, 1} : Color{1, 0.5f, 0.45f, 1});
    for (const auto& [field, box] : rows_) {
        const Value text = typed_form(game_, field->get(game_, selected_));
        if (ui->get(box, "focused") != Value(true) && ui->get(box, "text") != text)
            std::ignore = ui->set(box, "text", text);
    }
}

void Inspector::Panel::show_actions() {
    const OperationListing listing = list_operations(game_, most_actions, selected_);
    std::string text = formatted("Actions{}: {}", selected_ ? " of this node" : "", with_thousands(listing.count));
    for (const ListedOperation& operation : listing.some) {
        const SourceLocation where = game_.assets().diagnostics().locate(operation.where);
        text += formatted("\n{}{}  ·  {}", operation.kind,
                          operation.status == OperationStatus::paused ? ", paused" : "", game_.name(operation.node));
        if (where.line != 0) text += formatted("  ·  {}:{}", where.path.substr(where.path.rfind('/') + 1), where.line);
    }
    set("Actions", "text", text);
}

}  // namespace osier
