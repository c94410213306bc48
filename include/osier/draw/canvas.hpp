#pragma once

#include <optional>
#include <span>

#include "osier/assets/canvas_settings.hpp"
#include "osier/assets/shader.hpp"
#include "osier/draw/slots.hpp"

// What is flat: sprites, shapes and text. Colours here are sRGB, and are blended as they are. y is up.
namespace osier::draw {

/// A quadratic curve of an outline, which never turns back in x or in y. A straight one has its control point halfway.
struct Bezier {
    Vec2 from, control, to;
};

/// A quadrilateral and how to fill it. Make one with the functions of pieces.hpp. It matches canvas.wgsl.
struct Piece {
    // NOLINTNEXTLINE(performance-enum-size)
    enum class Kind : std::uint32_t {
        image,
        box,
        box_shadow_inside,
        glyph,
        outline,
        strip,
        box_shadow_outside,
        picture,
        puppet
    };

    std::array<Vec2, 4> corners;  ///< In its item's space: top left, top right, bottom left, bottom right.
    Vec4 edges;                   ///< What its kind measures at the left, top, right and bottom: texels, say.
    Vec4 radii;   ///< Of a box: top left, top right, bottom right, bottom left. Of an image, see `as_part_of`.
    Vec4 box;     ///< Half its width and height, the width of its stroke, and its blur.
    Vec2 vector;  ///< Of a gradient, or the offset of a shadow.
    Pixel color{255, 255, 255, 255}, end_color{255, 255, 255, 255};
    Kind kind = Kind::image;
    std::uint32_t first_curve = 0, curve_count = 0;  ///< Among the canvas's glyphs, or its item's curves.
    std::uint32_t item = 0;                          ///< The renderer's.
};

enum class Blend : std::uint8_t { mix, add, subtract, multiply };

/// Names a picture that is made while drawing, such as a view's or a video's. 0 is none.
using PictureId = std::uint32_t;

/// Pieces that share a transform, drawn in their order.
struct CanvasItem {
    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool visible = true;
    Affine3 transform;
    Color color;
    Color overlay{1, 1, 1, 0};  ///< Covers it, by its alpha.
    std::optional<Rect> clip;   ///< In the screen's space.
    Vec2 snap_point;            ///< What `pixel_snap` puts on a whole unit.
    Blend blend = Blend::mix;
    // In 3D
    bool faces_camera = false, culls_back = false, is_over_all = false;

    bool is_repainted = true;                   ///< Until the renderer has seen it.
    Handle<Image> image;                        ///< Of its image pieces.
    PictureId picture = 0;                      ///< Of its picture pieces, in place of an image.
    Slot water = no_slot;                       ///< Of the draw list, which then shades its pieces.
    Slot puppet = no_slot;                      ///< Of the draw list, which its puppet piece shows. Not in 3D.
    bool is_lit = true;                         ///< By the 2D lights, if it is in the 2D world.
    std::shared_ptr<const ShaderUse> material;  ///< Null for none.
    std::vector<Piece> pieces;
    std::vector<Bezier> curves;  ///< Of its outline pieces.
};

/// Multiplies the colours of the 2D world, with the others.
struct Light2D {
    enum class Kind : std::uint8_t { ambient, ray, point, spot };

    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool enabled = true;
    Kind kind = Kind::ambient;
    Vec3 color;  ///< Times the intensity.
    Vec2 position, direction{1, 0};
    float range = 0;
    float inner_angle = 0, outer_angle = 0;  ///< Radians from the axis.
    bool casts_shadows = false;
    float softness = 0;  ///< 0 to 1.
    std::uint32_t samples = 8;
};

/// Something that casts 2D shadows.
struct Occluder {
    /// What is solid is to its left.
    struct Edge {
        Vec2 from, to;
    };

    Scope scope = 0;
    Affine3 transform;
    std::vector<Edge> edges;
};

struct Camera2D {
    Vec2 position;
    float rotation = 0;
    float zoom = 1;
    BitMask hidden_layers;

    /// From the 2D world to the screen's space.
    [[nodiscard]] Affine3 to_screen(const CanvasSettings& canvas, const CanvasFit& fit) const;
};

/// The flat part of a draw list.
struct Canvas {
    /// Each is drawn over the one before.
    enum Layer : std::uint8_t {
        volume,  ///< In the 3D world, from the furthest, and hidden by its meshes.
        plane,   ///< In the 2D world.
        plane_debug,
        screen,  ///< In pixels from the centre of the view.
        screen_debug,
        layer_count
    };

    /// An item that is listed nowhere is not drawn.
    [[nodiscard]] std::vector<Slot>& edit_order(Layer layer) { return ++order_version, orders[layer]; }
    /// For a change to anything but an item's transform, colours or clip, for which `items.edit` is cheaper.
    [[nodiscard]] CanvasItem& repaint(Slot slot) {
        CanvasItem& item = items.edit(slot);
        item.is_repainted = true;
        return item;
    }

    Slots<CanvasItem> items;
    Slots<Light2D> lights;
    Slots<Occluder> occluders;
    std::array<std::vector<Slot>, layer_count> orders;
    std::uint64_t order_version = 0;
    std::vector<Bezier> glyphs;  ///< Outlines, in ems. Only ever added to.
};

}  // namespace osier::draw
