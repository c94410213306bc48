#include "osier/scene/node_type.hpp"
#include "visual/module.hpp"

namespace osier {

bool Codec<Sides>::decode(const Value& value, Decoder& decoder, Sides& output) {
    if (value.as<Map>()) {
        Record record(value, decoder, "a rect");
        for (const auto& [key, side] :
             {std::pair("left", &output.x), {"top", &output.y}, {"right", &output.z}, {"bottom", &output.w}})
            record.read({key}, *side);
        return true;
    }
    const bool is_pair = value.as<Vec2>() || (value.as<List>() && value.as<List>()->size() == 2);
    if (!value.as<double>() && !is_pair) return osier::decode<Vec4>(value, decoder, output);
    Vec2 both;
    if (!(is_pair ? osier::decode(value, decoder, both) : osier::decode(value, decoder, both.x))) return false;
    if (!is_pair) both.y = both.x;
    output = {{both.x, both.y, both.x, both.y}};
    return true;
}

bool is_placeholder(const Image& image) {
    static const Image placeholder = placeholder_image();
    return image.pixels == placeholder.pixels;
}

std::optional<Vec4> region_of(const World& world, NodeId node, const Handle<Image>& image, Vec4 region) {
    if (!image) return std::nullopt;
    const Vec4 cut = draw::region_in(*image, region);
    // The region was meant for the image that is missing, so only its size counts.
    if (region != Vec4{} && cut != region && is_placeholder(*image))
        return draw::region_in(*image, {0, 0, region.z, region.w});
    if (cut.z > 0) return cut;
    world.warn(node,
               formatted("the region is outside its texture, which is {}x{}", image->size.width, image->size.height));
    return std::nullopt;
}

namespace {

void paint_copies(const World& world, NodeId id, const auto& node, Vec4 wanted, Vec2 repeat, draw::CanvasItem& item) {
    constexpr float most_copies = 256;
    item.image = node.texture;
    item.blend = node.blend_mode;
    node.look.apply(item);
    const std::optional<Vec4> region = region_of(world, id, node.texture, wanted);
    if (!region) return;
    const Vec2 size{region->z, region->w},
        counts = min(max(Vec2{std::floor(repeat.x), std::floor(repeat.y)}, {1, 1}), {most_copies, most_copies});
    item.snap_point = node.offset - size * counts * 0.5f;
    const auto corner = [&](int column, int row) {
        return item.snap_point + size * Vec2{static_cast<float>(column), static_cast<float>(row)};
    };
    for (int row = 0; row < static_cast<int>(counts.y); ++row)
        for (int column = 0; column < static_cast<int>(counts.x); ++column)
            item.pieces.push_back(draw::image_piece({corner(column, row), corner(column + 1, row + 1)}, *region, {},
                                                    node.flip_x, node.flip_y));
}

void paint_sprite(World& world, NodeId id, draw::CanvasItem& item) {
    const Sprite2D& node = *world.get<Sprite2D>(id);
    paint_copies(world, id, node, node.texture_region, node.repeat, item);
}

void paint_animated(World& world, NodeId id, draw::CanvasItem& item) {
    const AnimatedSprite2D& node = *world.get<AnimatedSprite2D>(id);
    paint_copies(world, id, node, node.region(), {1, 1}, item);
}

void paint_slices(World& world, NodeId id, draw::CanvasItem& item) {
    const NineSlice2D& node = *world.get<NineSlice2D>(id);
    item.image = node.texture;
    item.blend = node.blend_mode;
    node.look.apply(item);
    item.snap_point = node.size * -0.5f;
    if (const auto region = region_of(world, id, node.texture, node.texture_region))
        draw::add_nine_slice(item.pieces, Rect::around({}, node.size), {*region, node.margins}, node.color);
}

void paint_line(World& world, NodeId id, draw::CanvasItem& item) {
    const Line2D& node = *world.get<Line2D>(id);
    item.blend = node.blend_mode;
    node.look.apply(item);
    const draw::Stroke stroke{node.width, node.color, node.closed, node.round_ends};
    constexpr std::size_t most_even_points = 64;
    if ((node.color.a < 1 || node.blend_mode != draw::Blend::mix) && node.points.size() <= most_even_points)
        draw::add_even_line(item, node.points, stroke);
    else
        draw::add_line(item.pieces, node.points, stroke);
}

void paint_polygon(World& world, NodeId id, draw::CanvasItem& item) {
    const Polygon2D& node = *world.get<Polygon2D>(id);
    item.blend = node.blend_mode;
    node.look.apply(item);
    if (node.points.size() > limits::path_points)
        world.warn(id, formatted("a polygon has at most {} points", with_thousands(limits::path_points)));
    else
        draw::add_polygon(item, node.points, node.color);
}

void paint_sprite_3d(World& world, NodeId id, draw::CanvasItem& item) {
    const Sprite3D& node = *world.get<Sprite3D>(id);
    item.image = node.texture;
    item.faces_camera = node.billboard;
    if (const auto region = region_of(world, id, node.texture, node.texture_region))
        item.pieces.push_back(draw::image_piece(Rect::around({}, node.size), *region, {}, node.flip_x, node.flip_y));
}

template <class T>
NodeType<T>& describe_flat(NodeType<T>& type, std::string doc) {
    return describe_look(type)
        .template base<Node2D>()
        .doc(std::move(doc))
        .field("blend_mode", &T::blend_mode, "How it is laid on what is behind it.");
}

template <class T>
NodeType<T>& describe_region(NodeType<T>& type) {
    return type.field("texture", &T::texture, "An image.")
        .field("texture_region", &T::texture_region,
               "x, y, width and height in texels from the top left. With no size, the whole.",
               {.aliases = {"region", "atlas_region"}});
}

template <class T>
NodeType<T>& describe_flips(NodeType<T>& type) {
    return type
        .field("flip_x", &T::flip_x, "Mirrors the image, but not the children.", {.aliases = {"flip_h", "mirror_x"}})
        .field("flip_y", &T::flip_y, "Likewise.", {.aliases = {"flip_v", "mirror_y"}});
}

}  // namespace

static void describe(NodeType<Sprite2D>& type) {
    describe_flips(describe_region(describe_flat(type, "Draws an image, with a unit for each texel.")))
        .field("offset", &Sprite2D::offset, "Of its centre.")
        .field("repeat", &Sprite2D::repeat, "Copies side by side, up to 256 each way.");
}

static void describe(NodeType<AnimatedSprite2D>& type) {
    describe_flips(describe_flipbook(describe_flat(type, "Plays a sprite sheet.")))
        .field("offset", &AnimatedSprite2D::offset, "Of its centre.");
}

static void describe(NodeType<NineSlice2D>& type) {
    describe_region(describe_flat(type, "An image of any size, whose corners keep theirs."))
        .field("size", &NineSlice2D::size, "In units.")
        .field("margins", &NineSlice2D::margins, "Left, top, right and bottom, in texels. All zero is thirds.",
               {.aliases = {"slice", "slices"}})
        .field("color", &NineSlice2D::color, "Multiplies the image.");
}

static void describe(NodeType<Line2D>& type) {
    describe_flat(type, "A line through some points.")
        .field("points", &Line2D::points, "In its own space.")
        .field("width", &Line2D::width, "In units.", {.range = at_least(0)})
        .field("color", &Line2D::color, "Of all of it.")
        .field("closed", &Line2D::closed, "Joins the last point to the first.")
        .field("round_ends", &Line2D::round_ends, "Else they are cut off square.");
}

static void describe(NodeType<Polygon2D>& type) {
    describe_flat(type, "A filled shape, which may be concave or cross itself.")
        .field("points", &Polygon2D::points, "In its own space.")
        .field("color", &Polygon2D::color, "Of all of it.");
}

static void describe(NodeType<Sprite3D>& type) {
    describe_flips(describe_region(type.base<Node3D>().doc("An unlit image in space, facing +z.")))
        .field("size", &Sprite3D::size, "In units.")
        .field("billboard", &Sprite3D::billboard, "Always faces the camera.")
        .property<Color>(
            "color", [](const World& world, NodeId id) { return world.modulation(id).all; },
            [](World& world, NodeId id, Color color) { std::ignore = world.set(id, "modulate", color); },
            "Another name for `modulate`.", {.stored = false});
}

template <class T, Paint paint>
static void add_painted(Registry& registry, std::string name) {
    registry.add_type<T>(std::move(name));
    registry.add_system<Painter<T, paint>>();
}

void register_sprites(Registry& registry) {
    add_painted<Sprite2D, paint_sprite>(registry, "Sprite2D");
    add_painted<AnimatedSprite2D, paint_animated>(registry, "AnimatedSprite2D");
    add_painted<NineSlice2D, paint_slices>(registry, "NineSlice2D");
    add_painted<Line2D, paint_line>(registry, "Line2D");
    add_painted<Polygon2D, paint_polygon>(registry, "Polygon2D");
    add_painted<Sprite3D, paint_sprite_3d>(registry, "Sprite3D");
    registry.add_system<FlipbookSystem<AnimatedSprite2D>>();
}

}  // namespace osier
