#include "puppet/pendulum.hpp"
#include "puppet/work.hpp"

namespace osier::puppet {
namespace {

/// A bob slower than this, in pixels a second, is still.
constexpr double still_speed = 0.005;

float& axis_of(Vec2& vector, int axis) { return axis == 0 ? vector.x : vector.y; }
Vec2 in_plane(Vec3 vector) { return {vector.x, vector.y}; }

/// `stored` is the parameter's own value, which a forced push replaces.
void push_axis(Pose::Work::Pushed& pushed, Vec2& stored, int axis, float value, Merge merge, const Play& play) {
    if (merge == Merge::forced) {
        float& forced = axis_of(pushed.value, axis);
        forced = play.presence < 1 ? mix(forced, value, play.presence) : value;
        if (play.keeps_values) axis_of(stored, axis) = forced;
        return;
    }
    // Inochi2D fills the other axis with 1 even where it adds.
    Vec2 both{1, 1};
    axis_of(both, axis) = value;
    if (merge == Merge::additive) {
        pushed.added = pushed.added + both * play.presence;
    } else if (merge != Merge::passthrough) {
        pushed.factors = pushed.factors + mix(Vec2{1, 1}, both, play.presence);
        ++pushed.factor_count;
    }
}

}  // namespace

Pose::Work::Work(const State& state, Kernels chosen)
    : rig(state.rig),
      tables(rig->tables()),
      kernels(chosen),
      pushed(state.values.size()),
      stencils(tables.applications.size()),
      placed(tables.nodes.size()),
      into_groups(tables.groups.size()),
      shifts(tables.shift_count, PlaneMap::zero()),
      picture{tables.art, std::vector<Vec2>(tables.art->uvs.size()), {}, tables.masks} {
    std::size_t most_deforms = 0;
    for (std::uint32_t node = 0; node < tables.entries.size(); ++node) {
        const Tables::Entry& entry = tables.entries[node];
        most_deforms = std::max(most_deforms, entry.deforms.size());
        placed[node].zsort = (entry.parent == absent ? 0 : placed[entry.parent].zsort) + tables.nodes[node]->zsort;
        if (entry.composite == absent && (entry.kind == Kind::part || entry.kind == Kind::composite))
            order.push_back(node);
        else if (entry.kind == Kind::part)
            members[entry.composite].push_back(node);
    }
    // Inochi2D sorts once on loading, before any binding, and that order settles the first ties.
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t node) { return placed[node].zsort; });
    terms.reserve(most_deforms * Stencil().all.size() + 1);
    picture.layers.reserve(tables.entries.size());
}

void Pose::Work::begin(const State& state) {
    channels = state.channels;
    joints = state.joints;
    stored_root = channels[0].transform().matrix();
    placed_count = 0;
    is_drawn = false;
}

void Pose::Work::push_all(State& state) {
    const Puppet& model = rig->model();
    for (std::size_t parameter = 0; parameter < pushed.size(); ++parameter)
        pushed[parameter] = {state.values[parameter]};
    const auto push = [&](std::uint32_t parameter, int axis, float value, Merge merge, const Play& play) {
        if (parameter == absent) return;
        if (merge == Merge::passthrough) merge = model.parameters[parameter].merge;
        push_axis(pushed[parameter], state.values[parameter], axis, value, merge, play);
    };
    for (const Play& play : state.plays)
        for (const auto& [lane, parameter] :
             std::views::zip(model.animations[play.animation].lanes, tables.lanes[play.animation]))
            push(parameter, lane.axis, sample(lane, play.frame) * play.strength, lane.merge, play);
    for (const auto& [sine, target, parameter] : tables.sines)
        push(parameter, target->axis, sample(*sine, target->range, state.time), Merge::passthrough, {});
}

void Pose::Work::apply(const State& state, std::uint32_t application, Vec2 value) {
    const Tables::Application& own = tables.applications[application];
    std::array<Stencil, 3>& by_interpolation = stencils[application];
    if (own.is_repeat && !state.has_physics) {
        by_interpolation = {};
        return;
    }
    for (std::size_t how = 0; how < by_interpolation.size(); ++how)
        if (own.interpolations[how])
            by_interpolation[how].place(rig->model().parameters[own.parameter], value, static_cast<Interpolation>(how));
    for (const Tables::Scalar& scalar : own.scalars) {
        float bound = 0;
        for (const auto [cell, weight] : by_interpolation[std::to_underlying(scalar.interpolation)].taps())
            bound += scalar.cells[cell] * weight;
        float& channel = channels[scalar.node][scalar.channel];
        channel = scalar.channel < Channel::scale_x ? channel + bound : channel * bound;
    }
    placed_count = std::min(placed_count, own.first_moved);
}

Affine3 Pose::Work::matrix_of(std::uint32_t node) const {
    const Tables::Entry& entry = tables.entries[node];
    const Affine3 local = channels[node].transform().matrix();
    if (entry.parent == absent) return local;
    return (entry.is_locked ? stored_root : placed[entry.parent].matrix) * local;
}

void Pose::Work::place_before(std::uint32_t end) {
    for (; placed_count < end; ++placed_count) placed[placed_count].matrix = matrix_of(placed_count);
}

void Pose::Work::drive(State& state, std::uint32_t application, double dt, double& fastest) {
    const Puppet& model = rig->model();
    const std::uint32_t node = tables.applications[application].driver;
    const auto& physics = *static_cast<const SimplePhysics*>(tables.nodes[node]);
    Bob& bob = state.bobs[application - tables.first_driven];
    place_before(node + 1);
    const Affine3 matrix = bob.carried.value_or(placed[node].matrix);
    const Vec2 translation =
        bob.carried ? bob.carried_translation : in_plane(channels[node].three_from(Channel::translation_x));
    const Pendulum pendulum(physics, channels[node], double{model.gravity} * model.pixels_per_meter,
                            physics.local_only ? translation : in_plane(matrix.origin()));
    fastest = std::max(fastest, pendulum.advance(bob, dt));
    const std::uint32_t parameter = tables.applications[application].parameter;
    pushed[parameter].value = state.values[parameter] =
        pendulum.output(bob, physics.local_only ? Affine3() : inverse(matrix));
}

bool Pose::Work::displace(std::uint32_t node) {
    const Tables::Entry& entry = tables.entries[node];
    const Tables::Group& group = tables.groups[entry.warped_by];
    const Affine3 into_cage = into_groups[entry.warped_by] * placed[entry.parent].matrix;
    Channels& own = channels[node];
    const Vec2 bound{own[Channel::translation_x], own[Channel::translation_y]};
    const Vec2 inside =
        PlaneMap::of(into_cage).point(group.is_dynamic ? bound : in_plane(tables.nodes[node]->transform.translation));
    const Vec2 shift = shifts_of(group)[group.cage.triangle_at(inside)].point(inside);
    const Vec2 moved = group.is_dynamic ? inside + shift : bound + PlaneMap::of(inverse(into_cage)).direction(shift);
    own[Channel::translation_x] = moved.x;
    own[Channel::translation_y] = moved.y;
    return moved != bound;
}

void Pose::Work::finish(const State& state) {
    const Placed outside;
    for (std::uint32_t node = 0; node < placed.size(); ++node) {
        const Tables::Entry& entry = tables.entries[node];
        const Placed& above = entry.parent == absent ? outside : placed[entry.parent];
        Placed& own = placed[node];
        own.zsort = above.zsort + channels[node][Channel::zsort];
        own.is_own_enabled = state.enabled[node] != 0;
        own.is_enabled = above.is_enabled && own.is_own_enabled;
        own.is_carried = above.is_enabled && entry.warped_by != absent && !entry.has_mesh() && displace(node);
        own.is_displaced = own.is_carried || above.is_displaced;
        if (own.is_displaced || node >= placed_count) own.matrix = matrix_of(node);
        if (entry.kind != Kind::group || entry.own == absent) continue;
        const Tables::Group& group = tables.groups[entry.own];
        into_groups[entry.own] = inverse(own.matrix);
        deform(node);
        group.cage.stretch(vertices_of(node), shifts_of(group));
    }
}

Pose::Pose(const State& state, Kernels kernels) : work_(std::make_unique<Work>(state, kernels)) { show(state); }
Pose::Pose(Pose&&) noexcept = default;
Pose& Pose::operator=(Pose&&) noexcept = default;
Pose::~Pose() = default;

const std::shared_ptr<const Rig>& Pose::rig() const { return work_->rig; }

void Pose::update(State& state, double dt) {
    Work& work = *work_;
    const Rig::Tables& tables = work.tables;
    state.time += dt;
    work.begin(state);
    work.push_all(state);
    double fastest = 0;
    for (std::uint32_t application = 0; application < tables.applications.size(); ++application) {
        if (application >= tables.first_driven && state.has_physics) work.drive(state, application, dt, fastest);
        Work::Pushed& pushed = work.pushed[tables.applications[application].parameter];
        work.apply(state, application, state.applied[application] = pushed.result());
        pushed = {pushed.value};
    }
    work.finish(state);

    for (std::size_t index = 0; index < state.bobs.size(); ++index) {
        const std::uint32_t node = tables.applications[tables.first_driven + index].driver;
        Bob& bob = state.bobs[index];
        bob.carried = work.placed[node].is_carried ? std::optional(work.placed[node].matrix) : std::nullopt;
        bob.carried_translation = in_plane(work.channels[node].three_from(Channel::translation_x));
    }
    state.calm_time = state.is_stirred || fastest > still_speed ? 0 : state.calm_time + dt;
    state.is_stirred = std::erase_if(state.plays, [](const Play& play) { return play.is_last; }) > 0;
    state.has_begun = true;
}

void Pose::show(const State& state) {
    Work& work = *work_;
    work.begin(state);
    for (std::uint32_t application = 0; application < state.applied.size(); ++application)
        work.apply(state, application,
                   state.is_stirred ? state.values[work.tables.applications[application].parameter]
                                    : state.applied[application]);
    work.finish(state);
}

void Pose::swing(State& state, const Affine3& drift, float share) const {
    const Rig::Tables& tables = work_->tables;
    for (std::size_t index = 0; index < state.bobs.size(); ++index) {
        const std::uint32_t node = tables.applications[tables.first_driven + index].driver;
        if (static_cast<const SimplePhysics*>(tables.nodes[node])->local_only) continue;
        const Vec3 anchor = matrix(node).origin(), left_behind = (drift.point(anchor) - anchor) * share;
        // A leap to another place swings it no more than a step of its own length does.
        const float reach = length(left_behind), most = std::abs(state.channels[node][Channel::length]);
        if (!std::isnormal(reach)) continue;
        state.bobs[index].x += left_behind.x * std::min(most / reach, 1.0f);
        state.bobs[index].y += left_behind.y * std::min(most / reach, 1.0f);
        state.stir();
    }
}

const Affine3& Pose::matrix(std::uint32_t node) const { return work_->placed[node].matrix; }
float Pose::zsort(std::uint32_t node) const { return work_->placed[node].zsort; }
bool Pose::is_enabled(std::uint32_t node) const { return work_->placed[node].is_enabled; }

}  // namespace osier::puppet
