#pragma once

#include "osier/scene/input.hpp"
#include "ui/stage.hpp"

namespace osier::ui {

/// The controls that widgets know.
namespace key {
inline constexpr Control a{4}, c{6}, v{25}, x{27}, y{28}, z{29}, enter{40}, escape{41}, backspace{42}, tab{43},
    space{44}, f1{58}, pause{72}, home{74}, erase{76}, end{77}, right{79}, left{80}, down{81}, up{82}, numpad_enter{88},
    first_modifier{224};
inline constexpr Control click = Control::first_mouse_button, pad_accept = Control::first_pad_button,
                         pad_back = pad_accept + 1, pad_up = pad_accept + 11, pad_down = pad_accept + 12,
                         pad_left = pad_accept + 13, pad_right = pad_accept + 14, stick_x = Control::first_pad_axis,
                         stick_y = stick_x + 1;
}  // namespace key

/// Of the text box that has the focus. Offsets count bytes.
struct Editing {
    struct Version {
        std::string text;
        std::size_t caret = 0;
    };

    std::size_t caret = 0, anchor = 0;  ///< What is between them is selected.
    std::string composition;            ///< Of an input method. It shows at the caret.
    Vec2 scroll;                        ///< Pixels, rightward and downward.
    double last_touched = 0;            ///< The caret blinks from then.
    bool is_typing = false;             ///< More letters are part of the same step of `undo`.
    std::vector<Version> undo, redo;
};

/// A value that is being typed into a colour picker.
struct PickerEntry {
    NodeId picker;
    std::size_t box = 0;
    std::string text;
    bool is_selected = true;  ///< It is still the colour's, and typing replaces it.
};

/// A D-pad's button or a stick that is held, and so moves again.
struct HeldDirection {
    Control control = Control::none;
    int pad = 0;
    Vec2 direction;
    double next_time = 0;
};

/// Turns line breaks and tabs into spaces.
void flatten(std::string& text);

/// Gives input to widgets, before the game sees it. Signals are queued, so no handler runs while it works.
class Interaction final : public System {
public:
    /// A device is this, or the number of a gamepad.
    static constexpr int keyboard_and_mouse = -1;

    struct State {
        NodeId hovered, pressed, focus;
        Control pressed_with = Control::none;
        int pressed_by = keyboard_and_mouse;
        Vec2 pointer;  ///< In the window's pixels.
        bool has_pointer = false;
        std::uint8_t modifiers = 0;                 ///< A bit for each key, from the left Control.
        std::array<Vec2, Input::most_pads> sticks;  ///< -1, 0 or 1 each way.
        float grip = 0;                             ///< Where a scroll bar's thumb is held, from its centre.
        double last_click = -1;                     ///< In a text box.
        int option = -1, first_option = 0;  ///< Of the open dropdown: the one that is lit, and the first that shows.
        std::string copied;
        int picker_control = -1;  ///< That the pointer holds; see PickerParts.
        Editing editing;
        PickerEntry entry;
        HeldDirection held;
    };

    explicit Interaction(World& world);

    [[nodiscard]] const State& state() const { return state_; }
    /// With no node, nothing has it.
    void focus(NodeId id);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override;
    void hash(Hasher& hasher) const override;

private:
    struct Hit {
        NodeId widget;  ///< Or a scroll container, for its bar.
        NodeId under;   ///< The topmost UI node that took part.
        bool is_taken = false;
    };

    // Functions that return a bool say whether they took the event.

    // interaction.cpp
    bool take(const InputEvent& event);
    [[nodiscard]] bool is_usable(NodeId id) const;
    /// Whether its filters let that device through.
    [[nodiscard]] bool obeys(NodeId id, int device) const;
    void touch(NodeId id) { world_.notify(id, Change::edited); }
    void signal(NodeId id, std::string_view name, SignalNames Widget::* extra,
                std::initializer_list<Value> values = {});
    void press(NodeId id, Control with);
    void let_go(bool clicks);
    void drop_unusable();
    void tell_window();

    // slider.cpp and scroller.cpp
    void set_slider(NodeId id, float value);
    void scroll_to(NodeId id);

    // pointer.cpp
    [[nodiscard]] Vec2 pointer() const { return world_.system<Shell>().fit().to_screen(state_.pointer); }
    [[nodiscard]] Hit hit();
    [[nodiscard]] NodeId plane_button_at(Vec2 point);
    void hover();
    void drag();
    bool press_pointer(Control button);
    bool turn_wheel(Vec2 notches);

    // focus.cpp
    bool press_key(Control control, bool is_repeat);
    bool tilt_stick(const InputEvent& event);
    bool go(Vec2 direction);
    bool focus_next(bool backward);
    [[nodiscard]] bool is_focusable(const Element& element) const;
    void hold(Control control, Vec2 direction);
    void repeat_held();
    [[nodiscard]] bool holds_shift() const { return (state_.modifiers & 0x22) != 0; }
    /// Control or Meta, but not with Alt, as AltGr is reported.
    [[nodiscard]] bool holds_command() const {
        return (state_.modifiers & 0x99) != 0 && (state_.modifiers & 0x44) == 0;
    }

    // popup.cpp and dropdown.cpp
    [[nodiscard]] const Element* open_popup();
    [[nodiscard]] const Element* open_dropdown();
    [[nodiscard]] int option_under_pointer(const Element& dropdown) const;
    void light_option(const Element& dropdown, int option);
    void click_dropdown(NodeId id);

    // color_picker.cpp
    void point_picker(const Element& picker, bool is_click);
    void nudge_picker(NodeId id, Vec2 direction);
    void pick(NodeId id, Color color);

    // picker_boxes.cpp
    void begin_entry(NodeId picker, std::size_t box);
    void end_entry(bool keeps);
    bool next_entry(const Element& picker, bool backward);
    void type_entry(std::string_view text);
    bool edit_entry(Control control);

    // tree_list.cpp
    void click_tree(const Element& list);
    bool walk_tree(const Element& list, Vec2 direction);
    bool scroll_tree(const Element& list, float distance);
    void toggle_item(NodeId id, int item);
    void select_item(NodeId id, int item);

    // editing.cpp
    [[nodiscard]] const Element* text_box();
    bool edit_with_key(const Element& box, Control control);
    bool run_shortcut(const Element& box, Control control);
    void type(const Element& box, std::string text, bool is_typing = false);
    void copy(std::string text);
    void store(NodeId id, const Editing::Version& version);
    void point_caret(const Element& box, bool is_click);
    void move_caret(std::size_t offset, bool selects);

    World& world_;
    Stage& stage_;
    State state_;
    int device_ = keyboard_and_mouse;  ///< Of the event that is being taken.
    ChangeList changed_buttons_;
    SparseMap<NodeId> plane_buttons_;
};

[[nodiscard]] inline Interaction& interaction(const World& world) { return world.system<Interaction>(); }

}  // namespace osier::ui
