#include "osier/audio/audio.hpp"
#include "osier/scene/shell.hpp"
#include "osier/scene/signals.hpp"
#include "visual/module.hpp"
#include "visual/views/webcams.hpp"

namespace osier {
namespace {

constexpr Vec2 sides_of(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }

class Film final : public draw::Footage {
public:
    explicit Film(Handle<Video> played) : video(std::move(played)) {}

    void update() override {
        if (!std::exchange(was_opened_, true)) decoder_ = video->open().value_or(nullptr);
        if (decoder_ && decoder_->show(seconds, frame)) ++version;
    }

    const Handle<Video> video;
    double seconds = 0;

private:
    std::unique_ptr<VideoDecoder> decoder_;
    bool was_opened_ = false;
};

/// A video's sound, and silence after it for as long as the picture lasts, so that the two loop together.
class FilmSound final : public Sound {
public:
    explicit FilmSound(const Video& video) : sound_(video.sound) {
        rate = sound_->rate;
        channels = sound_->channels;
        frames = std::max(sound_->frames,
                          static_cast<std::uint64_t>(std::llround(std::clamp(video.duration, 0.0, 1e9) * rate)));
    }

    [[nodiscard]] Result<std::unique_ptr<SoundReader>> open() const override { return sound_->open(); }

private:
    std::shared_ptr<const Sound> sound_;
};

/// Keeps a picture in the draw list for each screen, plays videos, and holds what is in hidden sub-views.
class Screens final : public StatelessSystem {
public:
    using Find = ScreenSource (*)(World&, NodeId);

    explicit Screens(World& world)
        : world_(world), pictures_(draw_list(world).pictures), finders_(world.registry().types().size()) {}

    void add_type(TypeSlot slot, Find find) {
        for (const TypeInfo& type : world_.registry().types())
            if (type.is_a(*world_.registry().find_type(slot))) finders_[type.index] = find;
        world_.watch(slot, edited_, Change::edited);
    }

    [[nodiscard]] std::optional<ScreenSource> source_of(NodeId id) const {
        const TypeInfo* type = world_.type_of(id);
        return type && finders_[type->index] ? std::optional(finders_[type->index](world_, id)) : std::nullopt;
    }

    void run(Phase phase, double dt) override {
        if (phase != Phase::input && phase != Phase::animate && phase != Phase::draw) return;
        edited_.drain([&](NodeId id) { take_edit(id); });
        for (auto& [id, screen] : screens_) {
            const ScreenSource source = finders_[world_.type_of(id)->index](world_, id);
            if (auto* const* view = std::get_if<SubView*>(&source); view && phase == Phase::input)
                hold(id, **view, screen);
            if (auto* const* video = std::get_if<VideoPlayer*>(&source); video && phase == Phase::animate)
                play(id, **video, screen, dt);
            if (phase == Phase::draw && update(id, screen, source)) world_.notify(id, Change::edited);
        }
    }

    void restore(const std::any&) override {
        for (const Screen& screen : std::views::values(screens_)) {
            pictures_.remove(screen.slot);
            audio::Voice(world_, screen.voice).stop();
        }
        screens_.clear();
        edited_ = {};
        world_.list_all(edited_);
    }

    void paint(NodeId id, const ScreenPlace& place, draw::CanvasItem& item) {
        take_edit(id);
        const ScreenSource source = finders_[world_.type_of(id)->index](world_, id);
        Screen& screen = screens_.at(id);
        screen.place = place;
        // A webcam is asked for only once in a frame, and its size doesn't depend on the place.
        auto* const* stream = std::get_if<CameraStream*>(&source);
        if (!stream || !world_.get<Webcam>((*stream)->camera))
            update(id, screen, source);
        else
            locate(id, screen, pictures_.edit(screen.slot));
        item.picture = screen.slot + 1;
        const Framing& framing = std::visit([](const Framing* node) -> const Framing& { return *node; }, source);
        const Vec2 own = sides_of(screen.pixels);
        if (!(place.size.x > 0 && place.size.y > 0 && own.x > 0 && own.y > 0)) return;

        Vec2 shown = place.size, kept{1, 1};
        if (framing.aspect_mode != Framing::Mode::stretch) {
            const float aspect = framing.aspect_ratio > 0 ? framing.aspect_ratio : own.x / own.y;
            const float wider = aspect * place.size.y / (place.size.x * screen.stretch);  // Than its screen.
            const Vec2 within = wider > 1 ? Vec2{1, 1 / wider} : Vec2{wider, 1};
            if (framing.aspect_mode == Framing::Mode::fit)
                shown = shown * within;
            else
                kept = {within.y, within.x};
        }
        const Vec2 reach = kept * Vec2{framing.flip_x ? -0.5f : 0.5f, framing.flip_y ? -0.5f : 0.5f};
        item.pieces.push_back(draw::picture_piece(Rect::around({}, shown),
                                                  {0.5f - reach.x, 0.5f - reach.y, 0.5f + reach.x, 0.5f + reach.y},
                                                  framing.tint, place.radii * (std::min(shown.x, shown.y) / 2)));
    }

private:
    struct Screen {
        draw::Slot slot = draw::no_slot;
        ScreenPlace place;
        Size pixels;
        float stretch = 1;  ///< How much wider its scale makes it, where that counts as its shape.
        std::shared_ptr<Film> film;
        Handle<Video> heard;  ///< What `track` is the sound of.
        audio::Playback track;
        audio::VoiceId voice{};
        bool may_hold = true;
    };

    void take_edit(NodeId id) {
        const auto known = screens_.find(id);
        if (known == screens_.end() && world_.valid(id)) screens_.emplace(id, Screen{pictures_.add()});
        if (known == screens_.end() || world_.valid(id)) return;
        pictures_.remove(known->second.slot);
        screens_.erase(known);
    }

    void hold(NodeId id, const SubView& view, Screen& screen) {
        const bool holds = view.suspend_when_hidden && !(view.enabled && world_.visible_in_tree(id));
        if (!std::exchange(screen.may_hold, holds) && !holds) return;
        for (const NodeId child : world_.children(id)) {
            Pace pace = world_.pace(child);
            pace.held = holds;
            world_.set_pace(child, pace);
        }
    }

    void play_sound(NodeId id, const VideoPlayer& player, Screen& screen) {
        audio::Playback& track = screen.track;
        if (screen.heard != player.source) {
            screen.heard = player.source;
            const bool has_sound = player.source && player.source->sound;
            track.source = {has_sound ? std::make_shared<FilmSound>(*player.source) : nullptr, player.source.source()};
            track.loop_end = has_sound ? player.source->duration : 0;
        }
        track.playing = player.playing && player.fps_scale > 0;
        track.pitch = player.fps_scale;
        track.volume = player.volume;
        track.bus = player.bus;
        track.time = player.time;
        track.loop = player.looping;
        audio::follow(world_, screen.voice, id, track, false);
    }

    void play(NodeId id, VideoPlayer& player, Screen& screen, double dt) {
        play_sound(id, player, screen);
        if (!player.playing || !player.source) return;
        const double duration = player.source->duration;
        player.time += dt * world_.rate(id) * player.fps_scale;
        if (player.time + time_slack < duration) return;
        player.time =
            player.looping ? std::max(std::fmod(player.time + time_slack, duration) - time_slack, 0.0) : duration;
        player.playing = player.looping;
        if (!player.looping) send_signal(world_, id, "finished");
    }

    /// Returns whether the picture's shape or the screen's has changed.
    bool update(NodeId id, Screen& screen, const ScreenSource& source) {
        draw::Picture& picture = pictures_.edit(screen.slot);
        picture.enabled = world_.visible_in_tree(id);
        picture.footage.reset();
        // What is shown in a sub-view is drawn before that is.
        picture.rank = 0;
        for (NodeId scope = world_.scope_of(id); scope; scope = world_.scope_of(scope)) picture.rank += 2;
        std::visit([&](const auto* node) { aim(id, *node, screen, picture); }, source);
        const bool is_stretched = locate(id, screen, picture);
        return std::exchange(screen.pixels, picture.size) != picture.size || is_stretched;
    }

    /// Returns whether its stretch has changed.
    bool locate(NodeId id, Screen& screen, draw::Picture& picture) const {
        if (world_.type_of(id)->space == Space::none) return false;
        const Affine3 matrix = world_.world_matrix(id);
        const Vec3 half{screen.place.size.x / 2, screen.place.size.y / 2, 0};
        picture.place = {world_.scope_of(id).index, Bounds{-half, half}.mapped(matrix), world_.is_3d(id)};
        // This type is sized by its scale. The others can be squashed by theirs.
        const float stretch = world_.get<CameraStream2D>(id) ? length(matrix.x_axis()) / length(matrix.y_axis()) : 1;
        if (!std::isnormal(stretch) || std::abs(stretch / screen.stretch - 1) < 1e-4f) return false;
        screen.stretch = stretch;
        return true;
    }

    static Size pixels_of(const Feed& feed, const ScreenPlace& place) {
        const auto side = [&](float wanted, float own) { return wanted < 1 && place.unit > 0 ? own : wanted; };
        return Feed{.resolution = {side(feed.resolution.x, place.size.x), side(feed.resolution.y, place.size.y)}}
            .pixels();
    }

    void aim(NodeId id, const SubView& node, const Screen& screen, draw::Picture& picture) {
        const NodeId deep = active_camera(world_, id), flat = active_camera_2d(world_, id);
        picture.enabled &= node.enabled;
        picture.rank += 1;
        picture.size = pixels_of(node, screen.place);
        draw::View& view = picture.view;
        view.scope = id.index;
        view.spares_ui = false;
        view.background = node.background;
        view.camera = deep ? view_through(world_, deep)
                           : draw::Camera{Transform3D{node.view_position, node.view_rotation}.matrix(), node.lens()};
        view.camera_2d = view_2d_of(world_, id);
        // A picture that follows its rect has the UI's units, so that it shows as much in any window.
        const bool follows = screen.place.unit > 0 && std::min(node.resolution.x, node.resolution.y) < 1;
        view.canvas.size = follows ? screen.place.size * (1 / screen.place.unit) : sides_of(picture.size);
        join(view.effects, {deep ? &world_.get<Camera3D>(deep)->post_processing : nullptr,
                            flat ? &world_.get<Camera2D>(flat)->post_processing : nullptr, &node.post_processing});
    }

    void aim(NodeId id, const CameraStream& node, const Screen& screen, draw::Picture& picture) {
        const auto* deep = world_.get<Camera3D>(node.camera);
        const auto* flat = world_.get<Camera2D>(node.camera);
        draw::View& view = picture.view;
        picture.enabled &= node.enabled;
        picture.may_see_itself = deep || flat;
        join(view.effects,
             {deep ? &deep->post_processing : nullptr, flat ? &flat->post_processing : nullptr, &node.post_processing});
        if (!deep && !flat) {
            const bool is_webcam = world_.get<Webcam>(node.camera) != nullptr;
            if (!is_webcam && world_.valid(node.camera))
                world_.warn(id, formatted("'camera' takes a Camera2D, a Camera3D or a Webcam, not a {}",
                                          world_.type_of(node.camera)->name));
            show(is_webcam && picture.enabled ? world_.system<Webcams>().footage_of(node.camera) : nullptr, picture);
            return;
        }
        picture.size = pixels_of(node, screen.place);
        view.scope = world_.scope_of(node.camera).index;
        view.background = {0, 0, 0, 0};
        view.shows_sky = view.shows_ui = false;
        view.shows_3d = deep != nullptr;
        view.shows_2d = flat != nullptr;
        view.camera = view_through(world_, node.camera);
        if (flat) view.camera_2d = view_2d_through(world_, node.camera);
        view.canvas.size = world_.system<Shell>().canvas.size;
    }

    void aim(NodeId, const VideoPlayer& node, Screen& screen, draw::Picture& picture) {
        if (!screen.film || screen.film->video != node.source)
            screen.film = node.source ? std::make_shared<Film>(node.source) : nullptr;
        show(screen.film || node.source.source().is_null() ? screen.film : placeholder(), picture);
        if (!screen.film) return;
        screen.film->seconds = node.time;
        picture.size = node.source->size;
    }

    std::shared_ptr<draw::Footage> placeholder() {
        if (placeholder_) return placeholder_;
        placeholder_ = std::make_shared<draw::Footage>();
        placeholder_->frame = placeholder_image();
        return placeholder_;
    }

    static void show(std::shared_ptr<draw::Footage> footage, draw::Picture& picture) {
        picture.enabled &= footage != nullptr;
        picture.rank = ~0u;
        picture.size = footage ? footage->frame.size : Size{};
        picture.footage = std::move(footage);
    }

    World& world_;
    draw::Slots<draw::Picture>& pictures_;
    std::vector<Find> finders_;  ///< By type.
    ChangeList edited_;
    std::map<NodeId, Screen> screens_;
    std::shared_ptr<draw::Footage> placeholder_;
};

}  // namespace

Size Feed::pixels() const {
    const auto side = [](float wanted) {
        return static_cast<std::uint32_t>(std::lround(wanted >= 1 ? std::min(wanted, most_pixels) : 1));
    };
    return {side(resolution.x), side(resolution.y)};
}

const SubView* sub_view_of(const World& world, NodeId node) {
    const std::optional<ScreenSource> source = node ? world.system<Screens>().source_of(node) : std::nullopt;
    return source && std::holds_alternative<SubView*>(*source) ? std::get<SubView*>(*source) : nullptr;
}

void add_screen_type(World& world, TypeSlot type, ScreenSource (*find)(World&, NodeId)) {
    world.system<Screens>().add_type(type, find);
}

void paint_screen(World& world, NodeId node, const ScreenPlace& place, draw::CanvasItem& item) {
    world.system<Screens>().paint(node, place, item);
}

void register_screen_systems(Registry& registry) {
    registry.add_system<Screens>();
    registry.add_system<Webcams>();
    add_webcam_api(registry.api());
}

}  // namespace osier
