#pragma once

#include "osier/audio/effects.hpp"
#include "osier/draw/post.hpp"
#include "osier/visual/canvas_nodes.hpp"
#include "osier/visual/flipbook.hpp"

// One unit is one texel, and one pixel of the virtual canvas. Everything is centred on its node.
namespace osier {

/// A Node2D that the view is centred on. Of the active, visible ones, the last activated is used.
struct Camera2D {
    float zoom = 1;
    bool active = false;
    BitMask render_mask;  ///< The layers that it hides.
    NodeId target;        ///< Followed in place of the camera's own position.
    Vec2 offset;
    Vec2 dead_zone;              ///< The size of a box in which what it follows moves freely.
    float smoothing = 0;         ///< Seconds in which it covers 63% of the way.
    std::optional<Vec4> limits;  ///< Left, top, right and bottom, beyond which it doesn't look.
    Vec2 shake_offset;           ///< Added last.
    post::Chain post_processing;
    AudioEffects audio_options;  ///< On all that it hears.
};

/// A Node2D that moves with the camera, so as to seem far away.
struct Parallax2D {
    Vec2 scroll_scale{0.5f, 0.5f};  ///< 1 is as the world, and 0 fixed to the screen.
    Vec2 repeat_size;               ///< It jumps by this, to stay nearest the camera.
};

struct Sprite2D {
    Handle<Image> texture;
    Vec4 texture_region;  ///< x, y, width and height in texels from the top left; the whole if it has no size.
    bool flip_x = false, flip_y = false;
    Vec2 offset;
    Vec2 repeat{1, 1};  ///< Copies side by side.
    draw::Blend blend_mode = draw::Blend::mix;
    CanvasLook look;
};

struct AnimatedSprite2D : Flipbook {
    bool flip_x = false, flip_y = false;
    Vec2 offset;
    draw::Blend blend_mode = draw::Blend::mix;
    CanvasLook look;
};

/// An image whose corners keep their size.
struct NineSlice2D {
    Vec2 size{128, 48};
    Handle<Image> texture;
    Vec4 texture_region;
    Sides margins;
    Color color;
    draw::Blend blend_mode = draw::Blend::mix;
    CanvasLook look;
};

struct Line2D {
    std::vector<Vec2> points;
    float width = 4;
    Color color;
    bool closed = false, round_ends = false;
    draw::Blend blend_mode = draw::Blend::mix;
    CanvasLook look;
};

struct Polygon2D {
    std::vector<Vec2> points;
    Color color;
    draw::Blend blend_mode = draw::Blend::mix;
    CanvasLook look;
};

/// A Node3D that shows an image in its XY plane, unlit.
struct Sprite3D {
    Handle<Image> texture;
    Vec4 texture_region;
    Vec2 size{1, 1};
    bool flip_x = false, flip_y = false;
    bool billboard = false;  ///< Always faces the camera.
};

/// Of the world, or of a sub-view. No node if there is none.
[[nodiscard]] NodeId active_camera_2d(const World& world, NodeId scope = {});
/// Takes the view to where it is heading at once, as after a leap.
void snap_camera_2d(World& world);

}  // namespace osier
