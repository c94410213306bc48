#pragma once

#include "osier/assets/video.hpp"
#include "osier/scene/fields.hpp"
#include "osier/visual/nodes.hpp"

// Screens: nodes that show a picture which is made while the game runs. In 2D and 3D, one is a quad in its XY plane.
namespace osier {

/// How a picture sits on its screen.
struct Framing {
    enum class Mode : std::uint8_t { fit, stretch, cover };

    Vec2 size{1, 1};         ///< Of the quad.
    float aspect_ratio = 0;  ///< The shape that it is shown in; 0 for its own.
    Mode aspect_mode = Mode::fit;
    bool flip_x = false, flip_y = false;
    Color tint;
};

/// A screen whose picture is drawn.
struct Feed : Framing {
    static constexpr float most_pixels = 8192;

    Vec2 resolution{512, 512};
    bool enabled = true;
    post::Chain post_processing;  ///< After the camera's own.

    /// `resolution` as it is used.
    [[nodiscard]] Size pixels() const;
};

/// Shows what a camera or a Webcam sees.
struct CameraStream : Feed {
    NodeId camera;
};

/// Shows what is under it, which nothing else does. The `view_` members stand in for cameras that it lacks.
struct SubView : Feed, Optics {
    Vec3 view_position{0, 0, 5};
    Quat view_rotation;
    Vec2 view_2d_position;
    float view_2d_rotation = 0, view_2d_zoom = 1;
    Color background{0, 0, 0, 0};
    bool suspend_when_hidden = true;
};

struct VideoPlayer : Framing {
    Handle<Video> source;
    bool playing = true, looping = true;
    float fps_scale = 1;
    float volume = 1;
    std::string bus = "master";
    double time = 0;  ///< Seconds.
};

struct CameraStream2D : CameraStream {};
struct CameraStream3D : CameraStream {};
struct SubView2D : SubView {};
struct SubView3D : SubView {};
struct VideoPlayer2D : VideoPlayer {
    VideoPlayer2D() { aspect_mode = Mode::stretch; }
};
struct VideoPlayer3D : VideoPlayer {
    VideoPlayer3D() { aspect_mode = Mode::stretch; }
};

/// A Node for a CameraStream to show. Its device is open while one does, and it is itself enabled and visible.
struct Webcam {
    std::string slot;  ///< A device's number or name; empty for the first.
    Vec2 resolution{640, 480};
    int fps = 30;
    bool mirror = false;
    bool cpu_frames = false;  ///< Lets the game read its frames.
    bool enabled = true;
};

/// The last frame of a Webcam with `cpu_frames`; else null. It lasts until the next frame.
[[nodiscard]] const Image* webcam_frame(const World& world, NodeId webcam);
/// Null for a node that is none.
[[nodiscard]] const SubView* sub_view_of(const World& world, NodeId node);

// For a module that has screens of its own

using ScreenSource = std::variant<CameraStream*, SubView*, VideoPlayer*>;

/// Call it from a system's constructor.
void add_screen_type(World& world, TypeSlot type, ScreenSource (*find)(World&, NodeId));
template <class... Types>
void add_screen_types(World& world) {
    (add_screen_type(world, slot_of<Types>(), [](World& in, NodeId id) -> ScreenSource { return in.owned<Types>(id); }),
     ...);
}

struct ScreenPlace {
    Vec2 size;
    Vec4 radii;      ///< Shares of half the shorter side.
    float unit = 0;  ///< In the UI, whose sizes are pixels, how many make a virtual one.
};
/// Adds a screen's picture to its item. The node is listed as edited whenever that has to be done again.
void paint_screen(World& world, NodeId node, const ScreenPlace& place, draw::CanvasItem& item);

void describe_optics(const Fields::Members<Optics>& field);
void describe_aspect(const Fields::Members<Framing>& field);
void describe_stream(const Fields::Members<CameraStream>& field);
void describe_sub_view(const Fields::Members<SubView>& field);
void describe_video(const Fields::Members<VideoPlayer>& field);

}  // namespace osier
