#pragma once

#include "osier/engine/engine.hpp"
#include "osier/scene/input.hpp"
#include "osier/scene/shell.hpp"

namespace osier {

/// A panel over a game, with its tree, its fields, its actions and its frame times. F12 opens it, and then F10 pauses
/// and F11 steps. It is a world of its own, so looking changes neither the game nor its hash.
class Inspector {
public:
    /// The engine must outlive it. It costs nothing until it is opened.
    explicit Inspector(Engine& engine);
    Inspector(const Inspector&) = delete;
    Inspector& operator=(const Inspector&) = delete;
    ~Inspector();

    void set_open(bool is_open);

    /// Comes first in a frame. Takes its own input out of `events`, and returns whether the game is to run this frame.
    /// While that is paused, its input is kept back for when it does.
    [[nodiscard]] bool begin_frame(std::vector<InputEvent>& events);
    /// `work` is the seconds that the game's step took, if it ran.
    void end_frame(double dt, std::optional<double> work);

    /// The world that shows it, whose draw list goes over the game's. Null while it is closed.
    [[nodiscard]] World* overlay();
    /// What the game asks of the window, with what the panel needs in place of that.
    [[nodiscard]] WindowSettings window() const;

private:
    class Panel;

    /// Returns whether the game is to see it too.
    bool route(const InputEvent& event);

    Engine& engine_;
    std::unique_ptr<Panel> panel_;  ///< Null while it is closed.
    std::vector<InputEvent> kept_back_;
    Vec2 pointer_;
};

}  // namespace osier
