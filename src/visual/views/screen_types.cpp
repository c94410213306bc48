#include "osier/visual/post_processing.hpp"
#include "osier/visual/screens.hpp"
#include "visual/module.hpp"

namespace osier {

constexpr auto words_of(Framing::Mode) {
    using enum Framing::Mode;
    return std::to_array<Word<Framing::Mode>>(
        {{"fit", fit}, {"stretch", stretch}, {"cover", cover}, {"fill", stretch}, {"crop", cover}, {"contain", fit}});
}

template <>
struct Codec<Handle<Video>> {
    static std::string name() { return "video"; }
    static bool decode(const Value& value, Decoder& decoder, Handle<Video>& output) {
        return decode_asset(value, decoder, output);
    }
    static Value encode(const Handle<Video>& input) { return input.source(); }
};

namespace {

template <class S>
void describe_resolution(const Fields::Members<S>& field, const char* doc) {
    const FieldOptions side{.range = {0, Feed::most_pixels}};
    field("resolution", &S::resolution, doc);
    field.template view<int>(
        "width", [](const S& node) { return static_cast<int>(std::clamp(node.resolution.x, 0.0f, Feed::most_pixels)); },
        [](S& node, int pixels) { node.resolution.x = static_cast<float>(pixels); }, "The first of those.", side);
    field.template view<int>(
        "height",
        [](const S& node) { return static_cast<int>(std::clamp(node.resolution.y, 0.0f, Feed::most_pixels)); },
        [](S& node, int pixels) { node.resolution.y = static_cast<float>(pixels); }, "The second.", side);
}

template <class S>
void describe_tint(const Fields::Members<S>& field) {
    field("tint", &Framing::tint, "Multiplies the picture, but not the children.", {.aliases = {"color"}});
}

template <class S>
void describe_feed(const Fields::Members<S>& field) {
    describe_resolution(field, "Of the picture: up to 8,192 pixels each way. In the UI, 0 follows its rect.");
    describe_tint(field);
    field("enabled", &Feed::enabled, "False shows nothing.", {.aliases = {"active"}});
    field("post_processing", &Feed::post_processing, "Effects on the picture, after its camera's.");
}

void set_playing(VideoPlayer& node, bool playing) {
    if (playing && !node.playing && node.source && node.time >= node.source->duration) node.time = 0;
    node.playing = playing;
}

template <class T>
void describe_size(Fields& type) {
    type.members<T, Framing>()("size", &Framing::size, "Of its quad, in units.");
}

template <class T, class Place>
void describe_stream_in(NodeType<T>& described) {
    Fields type(described);
    type.is_a<Place>("Shows what a camera or a Webcam sees.");
    describe_stream(type.members<T, CameraStream>());
    describe_aspect(type.members<T, Framing>());
    describe_size<T>(type);
}

template <class T, class Place>
void describe_sub_view_in(NodeType<T>& described) {
    Fields type(described);
    type.is_a<Place>("Shows the 2D, 3D and UI nodes under it, which nothing else does.");
    describe_sub_view(type.members<T, SubView>());
    describe_optics(type.members<T, Optics>());
    describe_aspect(type.members<T, Framing>());
    describe_size<T>(type);
}

template <class T, class Place>
void describe_video_in(NodeType<T>& described) {
    Fields type(described);
    type.is_a<Place>("Plays a video.");
    describe_video(type.members<T, VideoPlayer>());
    describe_aspect(type.members<T, Framing>());
    describe_size<T>(type);
    type.members<T, Framing>()("flip_x", &Framing::flip_x, "Mirrors the picture.", {.aliases = {"flip_h", "mirror_x"}})(
        "flip_y", &Framing::flip_y, "Likewise.", {.aliases = {"flip_v", "mirror_y"}});
}

template <class T>
void paint_quad(World& world, NodeId id, draw::CanvasItem& item) {
    paint_screen(world, id, {world.get<T>(id)->size}, item);
}

template <class... Types>
struct Quads final : StatelessSystem {
    explicit Quads(World& world) {
        world.assets().add_loader<Video>(load_video);
        add_screen_types<Types...>(world);
        (paint_nodes(world, slot_of<Types>(), paint_quad<Types>), ...);
    }
};

}  // namespace

void describe_aspect(const Fields::Members<Framing>& field) {
    field("aspect_ratio", &Framing::aspect_ratio, "The shape that the picture is shown in; 0 for its own.",
          {.range = at_least(0), .aliases = {"ratio"}});
    field("aspect_mode", &Framing::aspect_mode, "How that meets a screen of another shape.",
          {.aliases = {"scale_mode", "image_scale"}});
}

void describe_stream(const Fields::Members<CameraStream>& field) {
    field("camera", &CameraStream::camera, "A Camera2D, a Camera3D or a Webcam. It need not be active.",
          {.aliases = {"camera_id", "source_camera", "source", "webcam"}});
    describe_feed(field);
}

void describe_sub_view(const Fields::Members<SubView>& field) {
    using S = SubView;
    field.fields.starts_scope();
    describe_feed(field);
    field("background", &S::background, "Behind all that it shows.", {.aliases = {"clear_color"}});
    field("suspend_when_hidden", &S::suspend_when_hidden, "Stops all under it while it is hidden or disabled.");
    field("view_position", &S::view_position, "Of its view, if no Camera3D under it is active.",
          {.aliases = {"camera_position"}});
    field("view_rotation", &S::view_rotation, "Likewise.", {.aliases = {"camera_rotation"}});
    field("view_2d_position", &S::view_2d_position, "Of its view, if no Camera2D under it is active.");
    field("view_2d_rotation", &S::view_2d_rotation, "Likewise, in radians.");
    field("view_2d_zoom", &S::view_2d_zoom, "Likewise. At 1, a unit is a pixel of the picture.");
}

void describe_video(const Fields::Members<VideoPlayer>& field) {
    using V = VideoPlayer;
    field("source", &V::source, "A video file.", {.aliases = {"path", "video", "stream"}});
    field.view<bool>("playing", [](const V& node) { return node.playing; }, set_playing,
                     "It becomes false at the end, with the signal `finished`. Made true there, it starts again.",
                     {.aliases = {"play", "autoplay"}});
    field.fields.named("playing").stored = true;
    field.view<bool>(
        "paused", [](const V& node) { return !node.playing; }, [](V& node, bool paused) { set_playing(node, !paused); },
        "The opposite.");
    field("looping", &V::looping, "Starts again at the end.", {.aliases = {"loop"}});
    field("fps_scale", &V::fps_scale, "Multiplies its speed.",
          {.range = at_least(0), .aliases = {"speed", "playback_speed"}});
    field("time", &V::time, "Seconds from the start. Write it to seek.", {.range = at_least(0)});
    field("volume", &V::volume, "Of its sound, which has no place.", {.range = at_least(0)});
    field("bus", &V::bus, "The name of the bus that scales its sound.");
    describe_tint(field);
}

static void describe(NodeType<CameraStream2D>& type) { describe_stream_in<CameraStream2D, Node2D>(type); }
static void describe(NodeType<CameraStream3D>& type) { describe_stream_in<CameraStream3D, Node3D>(type); }
static void describe(NodeType<SubView2D>& type) { describe_sub_view_in<SubView2D, Node2D>(type); }
static void describe(NodeType<SubView3D>& type) { describe_sub_view_in<SubView3D, Node3D>(type); }
static void describe(NodeType<VideoPlayer2D>& type) { describe_video_in<VideoPlayer2D, Node2D>(type); }
static void describe(NodeType<VideoPlayer3D>& type) { describe_video_in<VideoPlayer3D, Node3D>(type); }

static void describe(NodeType<Webcam>& described) {
    Fields type(described);
    type.is_a<Node>("A camera of the player's, which is open while a camera stream shows it.");
    const auto field = type.members<Webcam>();
    field("slot", &Webcam::slot, "A device's number or name; empty for the first.",
          {.aliases = {"device", "device_id", "name"}});
    describe_resolution(field, "The pixels to ask for.");
    field("fps", &Webcam::fps, "The frames a second to ask for.", {.range = {1, 240}, .aliases = {"frame_rate"}});
    field("mirror", &Webcam::mirror, "Swaps left and right.");
    field("cpu_frames", &Webcam::cpu_frames, "Lets `Webcam.frame` read it.", {.aliases = {"cpu_frame", "readback"}});
    field("enabled", &Webcam::enabled, "False closes it.", {.aliases = {"active"}});
    type.property<bool>("visible", &World::visible, &World::set_visible, "Likewise.");
}

void register_screen_types(Registry& registry) {
    registry.add_type<Webcam>("Webcam");
    registry.add_type<CameraStream2D>("CameraStream2D");
    registry.add_type<CameraStream3D>("CameraStream3D");
    registry.add_type<SubView2D>("SubView2D");
    registry.add_type<SubView3D>("SubView3D");
    registry.add_type<VideoPlayer2D>("VideoPlayer2D");
    registry.add_type<VideoPlayer3D>("VideoPlayer3D");
    registry.add_system<Quads<CameraStream2D, CameraStream3D, SubView2D, SubView3D, VideoPlayer2D, VideoPlayer3D>>();
}

}  // namespace osier
