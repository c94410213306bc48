#include "engine/inspector/panel.hpp"

namespace osier {

Inspector::Inspector(Engine& engine) : engine_(engine) {}
Inspector::~Inspector() = default;

void Inspector::set_open(bool is_open) {
    if (!is_open) return panel_.reset();
    if (panel_) return;
    panel_ = std::make_unique<Panel>(engine_);
    panel_->ui->system<Input>().feed({.kind = InputEvent::Kind::mouse, .vector = pointer_});
    panel_->update(0, std::nullopt);
}

bool Inspector::route(const InputEvent& event) {
    using enum InputEvent::Kind;
    if (event.kind == mouse) pointer_ = event.vector;
    const bool is_press = event.kind == control && event.value != 0;
    const std::string_view key = is_press || event.kind == repeat ? name_of(event.control) : "";
    if (key == "F12" && is_press) set_open(!panel_);
    if (key == "F12" || !panel_) return key != "F12";

    if (key == "F10" && is_press) panel_->is_paused = !panel_->is_paused;
    if (key == "F11" || event.kind == close) panel_->wants_step = true;
    if (key == "F11") panel_->is_paused = true;
    if (key == "F10" || key == "F11") return false;
    if (event.kind == resize)
        engine_.world().system<Shell>().window.size = {static_cast<std::uint32_t>(event.vector.x),
                                                       static_cast<std::uint32_t>(event.vector.y)};

    const bool is_of_control = event.kind == control || event.kind == repeat;
    const bool is_typed =
        event.kind == text || event.kind == compose || (is_of_control && event.control < Control::first_mouse_button);
    const bool is_pointed =
        event.kind == wheel || (is_of_control && !is_typed && event.control < Control::first_pad_button);
    const bool is_release = event.kind == control && !is_press;
    const bool is_own = is_typed ? panel_->is_typing() : is_pointed && panel_->covers(pointer_);
    if (is_own || is_pointed || event.kind == mouse || (is_typed && is_release))
        panel_->ui->system<Input>().feed(event);
    return !is_own || is_release;
}

bool Inspector::begin_frame(std::vector<InputEvent>& events) {
    std::erase_if(events, [&](const InputEvent& event) { return !route(event); });
    if (panel_ && !std::exchange(panel_->wants_step, false) && panel_->is_paused) {
        kept_back_.append_range(std::exchange(events, {}));
        return false;
    }
    if (!kept_back_.empty()) events.insert_range(events.begin(), std::exchange(kept_back_, {}));
    return true;
}

void Inspector::end_frame(double dt, std::optional<double> work) {
    if (panel_) panel_->update(dt, work);
}

World* Inspector::overlay() { return panel_ ? panel_->ui.get() : nullptr; }

WindowSettings Inspector::window() const {
    WindowSettings wanted = engine_.world().system<Shell>().window;
    if (!panel_) return wanted;
    const WindowSettings& own = panel_->ui->system<Shell>().window;
    wanted.captures_mouse = false;
    if (panel_->covers(pointer_)) wanted.cursor = own.cursor;
    if (panel_->is_typing()) {
        wanted.caret = own.caret;
        wanted.copied = own.copied;
    }
    wanted.copies += own.copies;
    return wanted;
}

}  // namespace osier
