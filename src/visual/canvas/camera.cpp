#include "osier/audio/listener.hpp"
#include "osier/scene/shell.hpp"
#include "osier/visual/post_processing.hpp"
#include "osier/visual/screens.hpp"
#include "visual/active_camera.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

Vec2 flat(Vec3 point) { return {point.x, point.y}; }

/// Follows with the active Camera2D, moves parallax layers to suit, and points the first view.
class Camera2DSystem final : public System {
public:
    explicit Camera2DSystem(World& world) : world_(world) {
        state_.active.watch(world);
        world.watch<Parallax2D>(state_.changed_layers, Change::edited);
    }

    [[nodiscard]] NodeId chosen(NodeId scope = {}) { return state_.active.get(world_, scope); }
    void snap() { state_.follower = {}; }

    [[nodiscard]] draw::Camera2D view(NodeId scope = {}) {
        if (const NodeId id = chosen(scope)) return view_through(id);
        const SubView* own = sub_view_of(world_, scope);
        if (!own) return {};
        return {own->view_2d_position, own->view_2d_rotation, own->view_2d_zoom > 0 ? own->view_2d_zoom : 1};
    }

    [[nodiscard]] draw::Camera2D view_through(NodeId id) const {
        const Camera2D& camera = *world_.get<Camera2D>(id);
        const bool lags = state_.follower == id && (camera.smoothing > 0 || camera.dead_zone != Vec2{});
        const Vec3 axis = world_.world_matrix(id).x_axis();
        // A camera under a mirrored node is not upside down.
        const float way = world_.world_matrix(id).determinant() < 0 && axis.x < 0 ? -1 : 1;
        return {limited(camera, lags ? state_.focus : goal(id, camera)) + camera.shake_offset,
                std::atan2(axis.y * way, axis.x * way), zoom_of(camera), camera.render_mask};
    }

    void run(Phase phase, double dt) override {
        if (phase == Phase::finish) follow(dt);
        if (phase == Phase::pose) move_layers();
        if (std::vector<draw::View>& views = draw_list(world_).views; phase == Phase::draw && !views.empty()) {
            views[0].camera_2d = view();
            views[0].canvas = world_.system<Shell>().canvas;
        }
    }

    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override {
        state_.active.hash(hasher);
        hasher.add(state_.follower);
        hasher.add(std::array{state_.anchor, state_.focus});
    }

private:
    struct Layer {
        NodeId id;
        Vec2 offset;
    };
    struct State {
        ActiveCamera<Camera2D> active;
        NodeId follower;  ///< The camera that these two are of.
        Vec2 anchor;      ///< The centre of its dead zone.
        Vec2 focus;
        ChangeList changed_layers;
        SparseMap<Layer> layers;
    };

    static float zoom_of(const Camera2D& camera) { return camera.zoom > 0 ? camera.zoom : 1; }

    [[nodiscard]] Vec2 goal(NodeId id, const Camera2D& camera) const {
        return flat(world_.world_position(world_.valid(camera.target) ? camera.target : id)) + camera.offset;
    }

    /// A room that is smaller than the view is shown in its middle.
    [[nodiscard]] Vec2 limited(const Camera2D& camera, Vec2 centre) const {
        const CanvasFit fit = world_.system<Shell>().fit();
        if (!camera.limits || !(fit.scale > 0)) return centre;
        const Vec2 one{camera.limits->x, camera.limits->y}, other{camera.limits->z, camera.limits->w};
        const Rect room{min(one, other), max(one, other)};
        const Vec2 slack = max((room.size() - fit.size * (1 / (fit.scale * zoom_of(camera)))) * 0.5f, {});
        return min(max(centre, room.centre() - slack), room.centre() + slack);
    }

    void follow(double dt) {
        const NodeId id = chosen();
        const bool is_new = std::exchange(state_.follower, id) != id;
        if (!id) return;
        const Camera2D& camera = *world_.get<Camera2D>(id);
        const Vec2 wanted = goal(id, camera), slack = max(camera.dead_zone * 0.5f, {});
        if (is_new || !std::isfinite(length(state_.focus - state_.anchor)))
            state_.focus = limited(camera, state_.anchor = wanted);
        state_.anchor = min(max(state_.anchor, wanted - slack), wanted + slack);
        const double left = camera.smoothing > 0 ? std::exp(-dt * world_.rate(id) / camera.smoothing) : 0;
        state_.focus = mix(limited(camera, state_.anchor), state_.focus, static_cast<float>(left));
    }

    void move_layers() {
        state_.changed_layers.drain([&](NodeId id) {
            if (Layer* known = state_.layers.find(id.index); known && known->id == id && !world_.valid(id))
                state_.layers.erase(id.index);
            if (world_.valid(id)) state_.layers[id.index].id = id;
        });
        for (Layer& layer : state_.layers.values()) {
            const Vec2 centre = view(world_.scope_of(layer.id)).position;
            const Affine3 above = world_.parent_matrix(layer.id);
            const Parallax2D node = *world_.get<Parallax2D>(layer.id);
            const Vec2 own = world_.get<Node2D>(layer.id)->position;
            Vec2 shift = centre * (Vec2{1, 1} - node.scroll_scale);
            const Vec2 behind = centre - shift - flat(above.point({own.x, own.y, 0}));
            const auto jumps = [](float distance, float period) {
                return period > 0 ? std::round(distance / period) * period : 0;
            };
            shift = shift + Vec2{jumps(behind.x, node.repeat_size.x), jumps(behind.y, node.repeat_size.y)};
            const Vec3 offset = inverse(above).direction({shift.x, shift.y, 0});
            if (std::exchange(layer.offset, flat(offset)) != flat(offset))
                world_.set_offset(layer.id, Transform3D{offset});
        }
    }

    World& world_;
    State state_;
};

}  // namespace

static void describe(NodeType<Camera2D>& type) {
    using C = Camera2D;
    type.base<Node2D>()
        .doc("The centre of the 2D view. Of the active, visible cameras, the last activated is used.")
        .field("zoom", &C::zoom, "Above 1 magnifies; 0 or less counts as 1.")
        .field("active", &C::active, "Makes it the camera in use.")
        .field("render_mask", &C::render_mask, "The layers that it hides.")
        .field("target", &C::target, "A node to follow, in place of its own position.")
        .field("offset", &C::offset, "From what it follows.")
        .field("dead_zone", &C::dead_zone, "The size of a box in which what it follows moves freely.")
        .field("smoothing", &C::smoothing, "Seconds in which it covers 63% of the way.", {.range = at_least(0)})
        .field("limits", &C::limits, "Left, top, right and bottom, beyond which it doesn't look.")
        .field("shake_offset", &C::shake_offset, "Added after all that. A shake moves this.")
        .field("post_processing", &C::post_processing, "Effects on what it sees, in order.");
    Fields fields(type);
    audio::describe_listener(
        {fields, [](World& world, NodeId id) -> void* { return &world.owned<C>(id)->audio_options; }});
}

static void describe(NodeType<Parallax2D>& type) {
    type.base<Node2D>()
        .doc("Moves its children with the camera, so that they seem far away.")
        .field("scroll_scale", &Parallax2D::scroll_scale, "1 is as the world, and 0 fixed to the screen.")
        .field("repeat_size", &Parallax2D::repeat_size,
               "It jumps by this to stay nearest the camera, so a pattern never ends.");
}

void register_camera_2d(Registry& registry) {
    registry.add_type<Camera2D>("Camera2D");
    registry.add_type<Parallax2D>("Parallax2D");
    registry.add_system<Camera2DSystem>();
}

NodeId active_camera_2d(const World& world, NodeId scope) { return world.system<Camera2DSystem>().chosen(scope); }
draw::Camera2D view_2d_of(const World& world, NodeId scope) { return world.system<Camera2DSystem>().view(scope); }
draw::Camera2D view_2d_through(const World& world, NodeId camera) {
    return world.system<Camera2DSystem>().view_through(camera);
}
void snap_camera_2d(World& world) { world.system<Camera2DSystem>().snap(); }
BitMask hidden_layers_2d(const World& world) { return world.system<Camera2DSystem>().view().hidden_layers; }

Affine3 plane_to_screen(const World& world) {
    const Shell& shell = world.system<Shell>();
    return world.system<Camera2DSystem>().view().to_screen(shell.canvas, shell.fit());
}

}  // namespace osier
