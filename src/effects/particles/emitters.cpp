#include "effects/module.hpp"
#include "effects/particles/emission.hpp"
#include "effects/particles/profile.hpp"
#include "osier/scene/dimensions.hpp"
#include "osier/scene/signals.hpp"
#include "osier/visual/canvas_nodes.hpp"
#include "osier/visual/nodes.hpp"

namespace osier {
namespace {

const ParticleEmitter* emitter_of(const World& world, NodeId id) {
    if (const auto* deep = world.get<ParticleEmitter3D>(id)) return deep;
    return world.get<ParticleEmitter2D>(id);
}

Emission::Pose pose_of(const World& world, NodeId id) {
    const Affine3 matrix = world.world_matrix(id);
    return {matrix.origin(), world.is_3d(id) ? Transform3D::from_matrix(matrix).rotation
                                             : in_space(Transform2D::from_matrix(matrix).rotation)};
}

/// About the origin, and a unit wide.
draw::Piece piece_for(const ParticleProfile& profile, std::uint32_t frame) {
    constexpr Rect square = Rect::around({}, {1, 1});
    if (!profile.texture)
        return draw::box_piece({.place = square.grown({-0.1f, -0.1f}), .radii = {1, 1, 1, 1}, .blur = 0.1f});
    const auto [row, column] = std::div(static_cast<int>(frame), profile.columns);
    const Vec2 cell{static_cast<float>(profile.texture->size.width) / static_cast<float>(profile.columns),
                    static_cast<float>(profile.texture->size.height) / static_cast<float>(profile.rows)};
    return draw::image_piece(square,
                             {cell.x * static_cast<float>(column), cell.y * static_cast<float>(row), cell.x, cell.y});
}

/// Runs each emitter, and shows its particles.
class ParticleEmitters final : public System {
public:
    explicit ParticleEmitters(World& world) : world_(world), swarms_(draw_list(world).swarms) {
        world.assets().add_loader<ParticleProfile>(load_profile);
        world.watch<ParticleEmitter2D>(state_.edited, Change::edited);
        world.watch<ParticleEmitter3D>(state_.edited, Change::edited);
        paint_nodes(world, slot_of<ParticleEmitter2D>(), [](World& in, NodeId id, draw::CanvasItem& item) {
            in.system<ParticleEmitters>().paint(id, item);
        });
    }

    void run(Phase phase, double dt) override {
        if (phase == Phase::draw) show_swarms();
        if (phase != Phase::pose && phase != Phase::finish) return;
        take_edits();
        for (auto& [id, emission] : state_.emissions)
            if (phase == Phase::finish || !emission.has_started())
                advance(id, emission, phase == Phase::finish ? dt * world_.rate(id) : 0);
    }

    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override {
        for (const auto& [id, emission] : state_.emissions) hasher.add(id), emission.hash(hasher);
    }

    Result<Emission*> emission_of(NodeId id) {
        if (emitter_of(world_, id)) return &state_.emissions[id];
        return fail(ErrorCode::bad_value, formatted("'{}' is no particle emitter", world_.name(id)));
    }

private:
    struct State {
        ChangeList edited;
        std::map<NodeId, Emission> emissions;
    };

    void take_edits() {
        state_.edited.drain([&](NodeId id) {
            const ParticleEmitter* node = emitter_of(world_, id);
            if (!node) return void(state_.emissions.erase(id));
            state_.emissions[id];
            if (node->sim_mode > ParticleEmitter::SimMode::cpu && !std::exchange(has_warned_of_mode_, true))
                warn_of_mode(id);
        });
    }

    /// Unless the project's default has had the same warning.
    void warn_of_mode(NodeId id) const {
        constexpr std::string_view ending = R"(particles are not available, so "cpu" is used)";
        const auto is_same = [&](const Diagnostic& said) { return said.message.ends_with(ending); };
        if (std::ranges::none_of(world_.assets().diagnostics().all(), is_same))
            world_.warn(id, formatted(R"("gpu" and "hybrid" {})", ending));
    }

    const ParticleProfile& profile_of(const ParticleEmitter& node) {
        if (node.profile) return *node.profile;
        if (Decoder decoder(world_.assets()); !plain_) decode(Map{}, decoder, plain_);
        return *plain_;
    }

    void advance(NodeId id, Emission& emission, double dt) {
        const Emission::Pose pose = pose_of(world_, id);
        const ParticleEmitter& node = *emitter_of(world_, id);
        const bool had_any = emission.count() > 0, had_overflowed = emission.has_overflowed();
        if (emission.advance({node, profile_of(node), pose}, dt)) send_signal(world_, id, "finished");
        if (emission.has_overflowed() && !had_overflowed)
            world_.warn(id, formatted("an emitter has at most {} particles at once",
                                      with_thousands(ParticleEmitter::most_particles)));
        if (!world_.is_3d(id) && (had_any || emission.count() > 0)) repaint(world_, id);
    }

    void show_swarms() {
        std::erase_if(slots_, [&](const auto& entry) {
            const bool is_gone = !world_.get<ParticleEmitter3D>(entry.first);
            if (is_gone) swarms_.remove(entry.second);
            return is_gone;
        });
        for (const auto& [id, emission] : state_.emissions) {
            const auto* node = world_.get<ParticleEmitter3D>(id);
            if (!node) continue;
            if (!slots_.contains(id)) slots_.emplace(id, swarms_.add());
            draw::Swarm& swarm = swarms_.edit(slots_.at(id));
            swarm.visible = world_.visible_in_tree(id);
            if (!swarm.visible) continue;
            const ParticleProfile& profile = profile_of(*node);
            swarm = {world_.scope_of(id).index,
                     world_.render_layers(id),
                     true,
                     to_linear(world_.effective_color(id)),
                     profile.emissive,
                     profile.texture,
                     static_cast<std::uint32_t>(profile.columns),
                     static_cast<std::uint32_t>(profile.rows),
                     profile.blend_mode,
                     node->render_mode == ParticleEmitter3D::RenderMode::point,
                     profile.size_unit == ParticleProfile::SizeUnit::pixels,
                     std::move(swarm.particles)};
            emission.evaluate(*node, profile, registers_, swarm.particles);
        }
    }

    [[nodiscard]] float pixels_a_unit(NodeId scope) const {
        float pixels = length(plane_to_screen(world_).x_axis());
        if (!scope) return pixels;
        draw_list(world_).pictures.for_each([&](draw::Slot, const draw::Picture& picture) {
            if (picture.view.scope == scope.index && !picture.may_see_itself)
                pixels = CanvasFit(picture.view.canvas, picture.size).scale * picture.view.camera_2d.zoom;
        });
        return pixels;
    }

    void paint(NodeId id, draw::CanvasItem& item) {
        const auto emission = state_.emissions.find(id);
        if (emission == state_.emissions.end()) return;
        const Affine3 from_world = inverse(world_.world_matrix(id));
        const float pixel = 1 / pixels_a_unit(world_.scope_of(id));
        const ParticleEmitter& node = *emitter_of(world_, id);
        const ParticleProfile& profile = profile_of(node);
        const float unit = profile.size_unit == ParticleProfile::SizeUnit::pixels ? pixel : 1;
        item.image = profile.texture;
        item.blend = profile.blend_mode;
        item.is_lit = profile.emissive == Vec3{};
        emission->second.evaluate(node, profile, registers_, flat_);
        item.pieces.reserve(flat_.capacity());
        const draw::Piece first = piece_for(profile, 0);
        const Pixel glow = draw::packed({profile.emissive.x, profile.emissive.y, profile.emissive.z, 0});
        for (const draw::Particle& particle : flat_) {
            draw::Piece& piece =
                item.pieces.emplace_back(particle.frame == 0 ? first : piece_for(profile, particle.frame));
            const Vec2 across = Vec2{std::cos(particle.angle), std::sin(particle.angle)} * (particle.size * unit);
            for (Vec2& corner : piece.corners) {
                const Vec2 offset = across * corner.x + Vec2{-across.y, across.x} * corner.y;
                const Vec3 point =
                    from_world.point({particle.position.x + offset.x, particle.position.y + offset.y, 0});
                corner = {point.x, point.y};
            }
            for (std::size_t channel = 0; channel < glow.size(); ++channel)
                piece.color[channel] =
                    static_cast<std::uint8_t>(std::min(particle.color[channel] + glow[channel], 255));
            piece.end_color = piece.color;
        }
    }

    World& world_;
    draw::Slots<draw::Swarm>& swarms_;
    State state_;
    std::map<NodeId, draw::Slot> slots_;
    Handle<ParticleProfile> plain_;
    std::vector<FormulaLanes> registers_;
    std::vector<draw::Particle> flat_;
    bool has_warned_of_mode_ = false;
};

Result<Emission*> emission_of(World& world, NodeId id) { return world.system<ParticleEmitters>().emission_of(id); }

}  // namespace

Result<void> burst_particles(World& world, NodeId emitter, std::size_t count) {
    return emission_of(world, emitter).transform([&](Emission* emission) { emission->queue(count); });
}

Result<void> restart_particles(World& world, NodeId emitter) {
    return emission_of(world, emitter).transform([&](Emission* emission) {
        *emission = {};
        if (!world.is_3d(emitter)) repaint(world, emitter);
    });
}

Result<std::size_t> particle_count(World& world, NodeId emitter) {
    return emission_of(world, emitter).transform(&Emission::count);
}

void add_emitter_system(Registry& registry) { registry.add_system<ParticleEmitters>(); }

}  // namespace osier
