#pragma once

#include "cli/viewer/orbit_camera.hpp"
#include "cli/viewer/timeline_bar.hpp"
#include "osier/scene/input.hpp"
#include "osier/scene/shell.hpp"

namespace osier::cli {

inline constexpr std::string_view controls_help = R"(CONTROLS:
  Drag, arrows                Orbit
  Right-drag, W A S D         Pan; also by the middle button, or with Shift
  Wheel, Q E                  Zoom
  F                           Frame it again
  Space                       Play or pause
  [ ]                         Previous or next clip
  Drag the timeline           Scrub
  , .  Home End               Step by a frame; go to the first or last
  - =                         Half or twice the speed
  B, Shift+B                  Next or previous clip to blend in, or none
  Z X                         Less or more of that clip
  R                           Rest pose
  K                           Skeleton
  G                           Grid and timeline
  P                           A puppet's physics
  Escape                      Quit
)";

inline Control key_named(std::string_view name) { return control_named(name).value_or(Control::none); }

/// All that the user can change.
struct ViewState {
    OrbitCamera camera;
    Transport transport;
    bool shows_skeleton = false;
    bool shows_guides = true;

    [[nodiscard]] bool shows_timeline() const { return shows_guides && transport.clip(); }
};

/// Turns the mouse and keys into changes of a view.
class Controls {
public:
    Controls(World& world, ViewState& view);

    /// Takes this frame's input, in the order that it came.
    void apply(double dt);

private:
    enum class Drag : std::uint8_t { none, orbit, pan, time, weight };
    struct Key {
        Control control;
        bool repeats;
        std::function<void()> press;
    };
    /// Two keys that work against each other for as long as they are held.
    struct KeyPair {
        Control less, more;
        std::function<void(float seconds)> hold;
    };

    void bind_keys();
    void take(const InputEvent& event);
    void begin_drag(Control button);
    void move_pointer(Vec2 to);
    [[nodiscard]] bool is_down(Control control) const;
    [[nodiscard]] bool is_shifted() const;

    const Input& input_;
    Shell& shell_;
    ViewState& view_;
    std::vector<Key> keys_;
    std::vector<KeyPair> pairs_;
    std::array<Control, 2> shift_keys_;
    Vec2 pointer_;
    Drag drag_ = Drag::none;
    Control drag_button_ = Control::none;
};

}  // namespace osier::cli
