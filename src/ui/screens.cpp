#include "osier/ui/screens.hpp"

#include "ui/element.hpp"
#include "ui/fields.hpp"

namespace osier {
namespace {

template <class T>
void describe_frame(Fields& type) {
    describe_aspect(type.members<T, Framing>());
    type.members<T>()("corner_radius", &T::corner_radius, "1 is half the shorter side.", {.aliases = {"radius"}});
}

struct UiScreens final : StatelessSystem {
    explicit UiScreens(World& world) { add_screen_types<UiCameraStream, UiSubView, UiVideoPlayer>(world); }
};

}  // namespace

static void describe(NodeType<UiCameraStream>& described) {
    Fields type(described);
    type.is_a<UiNode>("Shows what a camera or a Webcam sees.");
    describe_stream(type.members<UiCameraStream, CameraStream>());
    describe_frame<UiCameraStream>(type);
}

static void describe(NodeType<UiSubView>& described) {
    Fields type(described);
    type.is_a<UiNode>("Shows the 2D and 3D nodes under it, which nothing else does.", "UiViewport");
    describe_sub_view(type.members<UiSubView, SubView>());
    describe_optics(type.members<UiSubView, Optics>());
    describe_frame<UiSubView>(type);
}

static void describe(NodeType<UiVideoPlayer>& described) {
    Fields type(described);
    type.is_a<UiNode>("Plays a video.");
    describe_video(type.members<UiVideoPlayer, VideoPlayer>());
    describe_frame<UiVideoPlayer>(type);
}

namespace ui {

std::optional<Vec4> screen_corners(const World& world, NodeId id) {
    if (const auto* node = world.get<UiCameraStream>(id)) return node->corner_radius;
    if (const auto* node = world.get<UiSubView>(id)) return node->corner_radius;
    if (const auto* node = world.get<UiVideoPlayer>(id)) return node->corner_radius;
    return std::nullopt;
}

void paint_screen(World& world, const Element& element, draw::CanvasItem& item) {
    Vec4 radii = screen_corners(world, element.id).value_or({});
    for (float* radius : {&radii.x, &radii.y, &radii.z, &radii.w}) *radius = std::clamp(*radius, 0.0f, 1.0f);
    osier::paint_screen(world, element.id, {element.rect.size(), radii, element.unit}, item);
}

std::optional<Size> canvas_of(const World& world, NodeId id) {
    if (const auto* node = world.get<SubView2D>(id)) return node->pixels();
    if (const auto* node = world.get<SubView3D>(id)) return node->pixels();
    return std::nullopt;
}

void watch_canvases(World& world, ChangeList& list) {
    world.watch<SubView2D>(list, Change::edited);
    world.watch<SubView3D>(list, Change::edited);
}

void register_screens(Registry& registry) {
    registry.add_type<UiCameraStream>("UiCameraStream");
    registry.add_type<UiSubView>("UiSubView");
    registry.add_type<UiVideoPlayer>("UiVideoPlayer");
    registry.add_system<UiScreens>();
}

}  // namespace ui
}  // namespace osier
