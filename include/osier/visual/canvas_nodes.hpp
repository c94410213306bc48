#pragma once

#include "osier/draw/pieces.hpp"
#include "osier/scene/world.hpp"

// What a module needs to draw node types of its own on the canvas.
namespace osier {

namespace draw {
constexpr auto words_of(Blend) {
    return std::to_array<Word<Blend>>(
        {{"mix", Blend::mix}, {"add", Blend::add}, {"subtract", Blend::subtract}, {"multiply", Blend::multiply}});
}
}  // namespace draw

/// Left, top, right and bottom. A scene may also give one number, two, or an object with those keys.
struct Sides : Vec4 {};

template <>
struct Codec<Sides> {
    static constexpr bool mixes = true;
    static std::string name() { return "rect"; }
    static bool decode(const Value& value, Decoder& decoder, Sides& output);
    static Value encode(const Sides& input) { return Vec4(input); }
};

/// A shader for a 2D or UI node; null for none.
using CanvasMaterial = std::shared_ptr<const ShaderUse>;
OSIER_DECLARE_CODEC(CanvasMaterial, "{shader_path, params, images}");

/// How a 2D node's colours are finished.
struct CanvasLook {
    CanvasMaterial material;
    bool lit = true;

    void apply(draw::CanvasItem& item) const {
        item.material = material;
        item.is_lit = lit;
    }
};

/// The fields of a T's member `look`.
template <class T>
NodeType<T>& describe_look(NodeType<T>& type) {
    return type
        .template property<CanvasMaterial>(
            "material", [](const World& world, NodeId id) { return world.get<T>(id)->look.material; },
            [](World& world, NodeId id, CanvasMaterial material) {
                world.edit<T>(id)->look.material = std::move(material);
            },
            "A .wgsl file with `shade_canvas`, and what it is given.")
        .template property<bool>(
            "lit", [](const World& world, NodeId id) { return world.get<T>(id)->look.lit; },
            [](World& world, NodeId id, bool lit) { world.edit<T>(id)->look.lit = lit; },
            "False ignores the 2D lights.");
}

/// The part of an image that a node's `texture_region` means. Nothing with no image, or after a warning if it is
/// outside.
[[nodiscard]] std::optional<Vec4> region_of(const World& world, NodeId node, const Handle<Image>& image, Vec4 region);

/// Fills in an item's pieces, curves, image and blend, in the node's own space. The pieces and curves start empty.
using Paint = void (*)(World&, NodeId, draw::CanvasItem&);

/// Gives each node of that type, which is 2D or 3D, an item that is painted whenever the node is edited. Its transform,
/// colours, visibility and place in the order are seen to. Call it from a system's constructor.
void paint_nodes(World& world, TypeSlot type, Paint paint);
/// For a change to what a node shows that is no edit of it.
void repaint(World& world, NodeId node);

/// The system for a type that needs nothing but painting.
template <class T, Paint paint>
struct Painter final : StatelessSystem {
    explicit Painter(World& world) { paint_nodes(world, slot_of<T>(), paint); }
};

/// The 2D nodes that have items, from the back to the front.
[[nodiscard]] std::span<const NodeId> drawing_order(World& world);

/// From the 2D world to the screen's space, through the active Camera2D. See CanvasFit.
[[nodiscard]] Affine3 plane_to_screen(const World& world);
/// The layers that the active Camera2D hides.
[[nodiscard]] BitMask hidden_layers_2d(const World& world);

}  // namespace osier
