#pragma once

#include "osier/ui/ui.hpp"
#include "osier/ui/widgets.hpp"
#include "support/game.hpp"

namespace osier::testing {

inline std::string node(std::string_view name, std::string_view type, std::string_view fields = "",
                        std::string_view parent = "") {
    return formatted("[{0}] {3}{4} [{1}] {2} [/{1}] [/{0}]\n", name, type, fields, parent.empty() ? "" : "parent = @",
                     parent);
}

/// A game in a window of 1000 by 500, where a virtual pixel is a pixel. Each input takes a frame.
struct Screen : Game {
    explicit Screen(std::string_view scene, FileMap files = {})
        : Game(scene, std::move(files), {.threads = 1}, {.canvas = {{1000, 500}}}) {
        feed({.kind = InputEvent::Kind::resize, .vector = {1000, 500}});
    }

    [[nodiscard]] std::array<float, 4> rect(std::string_view name) const {
        return std::bit_cast<std::array<float, 4>>(window_rect(world, (*this)[name]).value_or(Vec4{}));
    }
    [[nodiscard]] std::string text(std::string_view name) const { return world.get<UiTextBox>((*this)[name])->text; }
    [[nodiscard]] const draw::CanvasItem& item(std::size_t place) const {
        const draw::Canvas& canvas = draw_list(world).canvas;
        return *canvas.items.find(canvas.orders[draw::Canvas::screen].at(place));
    }

    void feed(InputEvent event) {
        world.system<Input>().feed(std::move(event));
        step(0.5);
    }
    /// Returns whether the game saw it.
    bool hold(std::string_view name, float value = 1, std::uint8_t pad = 0) {
        const Control control = control_named(name).value();
        feed({.control = control, .pad = pad, .value = value});
        return world.system<Input>().control(control).pressed;
    }
    bool tap(std::string_view name, std::uint8_t pad = 0) {
        const bool is_seen = hold(name, 1, pad);
        hold(name, 0, pad);
        return is_seen;
    }
    void tap_with(std::string_view modifier, std::string_view name) {
        hold(modifier);
        tap(name);
        hold(modifier, 0);
    }
    void point(float x, float y) { feed({.kind = InputEvent::Kind::mouse, .vector = {x, y}}); }
    bool click(float x, float y) {
        point(x, y);
        return tap("MouseLeft");
    }
    void type(std::string typed) { feed({.kind = InputEvent::Kind::text, .text = std::move(typed)}); }

    void listen(std::initializer_list<const char*> events) {
        for (const char* event : events)
            world.events().connect(event, [this, event] { heard_.emplace_back(event); }).value();
    }
    /// Since this was last called.
    [[nodiscard]] std::vector<std::string> heard() { return std::exchange(heard_, {}); }

private:
    std::vector<std::string> heard_;
};

}  // namespace osier::testing
