#include "osier/scene/modulation_fields.hpp"
#include "ui/fields.hpp"
#include "ui/node_codecs.hpp"

namespace osier {

namespace {

void describe_percent(Fields& type, const std::string& stem, Vec2 UiNode::* ratio) {
    type.property<Vec2>(
        stem + "_percent", [ratio](const World& world, NodeId id) { return world.get<UiNode>(id)->*ratio * 100; },
        [ratio](World& world, NodeId id, Vec2 percent) {
            (*world.edit<UiNode>(id)).*ratio = {percent.x / 100, percent.y / 100};
        },
        "The ratio times 100.", {.aliases = {stem + "_pct"}, .stored = false});
}

void describe_appearance(Fields& type) {
    type.property<bool>("visible", &World::visible, &World::set_visible, "False hides the node and all under it.");
    type.property<int>(
        "z_index", [](const World& world, NodeId id) { return world.layering(id).z_index; },
        [](World& world, NodeId id, int z) { world.set_layering(id, {z}); },
        "Added to those of its UI ancestors. Higher draws later.");
    for (Field& field : modulation_fields()) type.add(std::move(field));
    type.property<Color>("overlay", &World::overlay, &World::set_overlay,
                         "Covers the node and all under it with a colour, by its alpha.");
}

void describe_arrangement(const Fields::Members<Arrangement>& field, bool can_be_line, bool can_be_grid) {
    using A = Arrangement;
    field("spacing", &A::spacing, "Between children, as a share of its content. `fill` shares out the free space.");
    field("h_spacing", &A::h_spacing, "Between columns.", {.aliases = {"horizontal_spacing"}});
    field("v_spacing", &A::v_spacing, "Between rows.", {.aliases = {"vertical_spacing"}});
    if (can_be_line) field("wrap", &A::wrap, "Children that don't fit start another row or column.");
    if (can_be_grid) field("columns", &A::columns, "Of a grid.", {.range = at_least(1)});
}

}  // namespace

static void describe(NodeType<UiNode>& type) {
    using N = UiNode;
    type.is_a<Node>("A rect in the UI, which draws nothing.");
    const auto field = type.members<N>();
    field("anchor", &N::anchor, "Where it sits in its parent, unless that is a layout.");
    field("material", &N::material,
          "A .wgsl file with `shade_canvas`, and what it is given. Its children are not affected.");
    field("size_ratio", &N::size_ratio, "Of its parent's content, or of the canvas.");
    field("size_px", &N::size_px, "Virtual pixels, added to the ratio.");
    field("min_size_px", &N::min_size_px, "Virtual pixels.");
    field("max_size_px", &N::max_size_px, "Likewise. At 0 there is no limit.");
    field("min_size_ratio", &N::min_size_ratio, "Times the size that it first had in this window.",
          {.aliases = {"min_size_scale", "min_scale"}});
    field("max_size_ratio", &N::max_size_ratio, "Likewise.", {.aliases = {"max_size_scale", "max_scale"}});
    Field& limit = type.named("max_size_ratio");
    limit.hash = [hash_limit = limit.hash](const World& world, NodeId id, Hasher& hasher) {
        hash_limit(world, id, hasher);
        hasher.add(world.get<N>(id)->first_size.size);
    };
    field("translation_ratio", &N::translation_ratio, "Of its parent's content, with y up.");
    field("translation_px", &N::translation_px, "Virtual pixels, added to the ratio.");
    field("self_translation_ratio", &N::self_translation_ratio, "Of its own size.");
    field("pivot_ratio", &N::pivot_ratio, "What it turns about, from its bottom left.");
    describe_percent(type, "size", &N::size_ratio);
    describe_percent(type, "translation", &N::translation_ratio);
    describe_percent(type, "self_translation", &N::self_translation_ratio);
    describe_percent(type, "pivot", &N::pivot_ratio);
    field("scale", &N::scale, "Multiplies its size, and so its children's.");
    field("rotation", &N::rotation, "Radians, counter-clockwise. Its children turn with it.");
    type.property<float>(
        "rotation_deg", [](const World& world, NodeId id) { return to_degrees(world.get<N>(id)->rotation); },
        [](World& world, NodeId id, float degrees) { world.edit<N>(id)->rotation = to_radians(degrees); },
        "The rotation in degrees.", {.beats = {"rotation"}, .stored = false});
    field("h_size", &N::h_size, "How its width is found.", {.aliases = {"horizontal_size", "width_mode"}});
    field("v_size", &N::v_size, "How its height is found.", {.aliases = {"vertical_size", "height_mode"}});
    field("h_align", &N::h_align, "Of a layout's children.", {.aliases = {"horizontal_align"}});
    field("v_align", &N::v_align, "Likewise.", {.aliases = {"vertical_align"}});
    field("padding", &N::padding, "Around its content, as shares of its own size.");
    field("margin", &N::margin, "Around it, in virtual pixels.");
    field("clip_children", &N::clip_children, "Nothing under it shows outside its rect.");
    ui::describe_facing(type.members<N, Facing>());
    describe_appearance(type);
}

static void describe(NodeType<UiPanel>& type) {
    type.is_a<UiNode>("A styled box.");
    ui::describe_style(type, StyleRole::normal, "style", "An object of style keys, or a `.uistyle`.");
    ui::describe_style_keys(type, StyleRole::normal);
}

static void describe(NodeType<UiShape>& type) {
    type.is_a<UiNode>("A plain shape.");
    const auto field = type.members<UiShape>();
    field("shape", &UiShape::shape, "A scene may also give `{kind, color}`.", {.aliases = {"kind"}});
    Field& shape = type.named("shape");
    shape.set = [set_kind = shape.set](World& world, NodeId id, const Value& value, Decoder& decoder) {
        if (!value.as<Map>()) return set_kind(world, id, value, decoder);
        Record record(value, decoder, "a shape");
        record.read({"kind"}, world.edit<UiShape>(id)->shape);
        record.read({"color", "fill"}, world.edit<UiShape>(id)->fill);
        return true;
    };
    field("fill", &UiShape::fill, "Its colour.", {.aliases = {"color"}});
    field("stroke", &UiShape::stroke, "The colour of its edge.", {.aliases = {"stroke_color"}});
    field("stroke_width", &UiShape::stroke_width, "Virtual pixels.", {.range = at_least(0)});
}

static void describe(NodeType<UiProgressBar>& type) {
    type.is_a<UiNode>("A bar that fills from the left.");
    type.members<UiProgressBar>()("value", &UiProgressBar::value, "From 0 to 1.",
                                  {.range = {0, 1}, .aliases = {"progress"}});
    ui::describe_bar_styles(type);
}

static void describe(NodeType<UiLabel>& type) {
    type.is_a<UiNode>("Text.");
    ui::describe_lettering(type.members<UiLabel, Lettering>());
    const auto field = type.members<UiLabel>();
    field("wrap", &UiLabel::wrap, "Breaks lines that are wider than it is, and shrinks the text if one word is.");
    field("markup", &UiLabel::markup, "Reads `[color=#f80]…[/color]`.");
    field("visible_characters", &UiLabel::visible_characters, "From the start; -1 for all.", {.range = at_least(-1)});
}

static void describe(NodeType<UiImage>& type) {
    type.is_a<UiNode>("An image.");
    ui::describe_picture(type.members<UiImage, Picture>());
    const auto field = type.members<UiImage>();
    field("scale_mode", &UiImage::scale_mode, "How it meets a rect of another shape.",
          {.aliases = {"image_scale", "fit"}});
    field("h_align", &UiImage::h_align, "Of an image that keeps its shape.", {.aliases = {"image_h_align"}});
    field("v_align", &UiImage::v_align, "Likewise.", {.aliases = {"image_v_align"}});
    field("aspect_ratio", &UiImage::aspect_ratio, "The shape that it keeps; 0 for the image's own.",
          {.range = at_least(0), .aliases = {"ratio"}});
}

static void describe(NodeType<UiAnimatedImage>& type) {
    describe_flipbook(type.base<UiImage>().doc("Plays a sprite sheet, unless it has a `texture_region`."));
}

static void describe(NodeType<UiNineSlice>& type) {
    type.is_a<UiNode>("An image whose corners keep their size, and whose edges and centre repeat.");
    ui::describe_picture(type.members<UiNineSlice, Picture>());
    type.members<UiNineSlice>()("margins", &UiNineSlice::margins,
                                "Left, top, right and bottom, in texels. All zero is thirds.",
                                {.aliases = {"slice", "slices"}});
}

static void describe(NodeType<UiLayout>& type) {
    type.is_a<UiNode>("Puts its children in a row, a column or a grid.");
    type.members<UiLayout>()("mode", &UiLayout::mode, "Which of the three.", {.aliases = {"layout", "kind"}});
    describe_arrangement(type.members<UiLayout, Arrangement>(), true, true);
}

static void describe(NodeType<UiHLayout>& type) {
    type.is_a<UiNode>("Puts its children in a row.", "UiHBox");
    describe_arrangement(type.members<UiHLayout, Arrangement>(), true, false);
}

static void describe(NodeType<UiVLayout>& type) {
    type.is_a<UiNode>("Puts its children in a column.", "UiVBox");
    describe_arrangement(type.members<UiVLayout, Arrangement>(), true, false);
}

static void describe(NodeType<UiGrid>& type) {
    type.is_a<UiNode>("Puts its children in equal cells, row by row.");
    describe_arrangement(type.members<UiGrid, Arrangement>(), false, true);
}

void ui::register_nodes(Registry& registry) {
    registry.add_type<UiNode>("UiNode");
    registry.add_type<UiPanel>("UiPanel");
    registry.add_type<UiShape>("UiShape");
    registry.add_type<UiProgressBar>("UiProgressBar");
    registry.add_type<UiLabel>("UiLabel");
    registry.add_type<UiImage>("UiImage");
    registry.add_type<UiAnimatedImage>("UiAnimatedImage");
    registry.add_type<UiNineSlice>("UiNineSlice");
    registry.add_type<UiLayout>("UiLayout");
    registry.add_type<UiHLayout>("UiHLayout");
    registry.add_type<UiVLayout>("UiVLayout");
    registry.add_type<UiGrid>("UiGrid");
    registry.add_system<FlipbookSystem<UiAnimatedImage>>();
}

}  // namespace osier
