#include "osier/puppet/limits.hpp"
#include "osier/puppet/puppet.hpp"
#include "puppet/format/labels.hpp"

namespace osier::puppet {
namespace format {
namespace {

/// What is wrong, if anything.
using Flaw = std::optional<std::string>;
using NodesByUuid = std::unordered_map<Uuid, const Node*>;

bool is_finite(float number) { return std::isfinite(number); }
bool is_finite(Vec2 v) { return is_finite(v.x) && is_finite(v.y); }
bool is_finite(Vec3 v) { return is_finite(v.x) && is_finite(v.y) && is_finite(v.z); }
template <class T>
bool is_finite(const std::vector<T>& all) {
    return std::ranges::all_of(all, [](T each) { return is_finite(each); });
}

Flaw unless_finite(std::string_view what, const auto&... numbers) {
    if ((is_finite(numbers) && ...)) return {};
    return formatted("a number in its {} is not finite", what);
}

const Drawable* drawable_of(const NodesByUuid& nodes, Uuid uuid) {
    const auto found = nodes.find(uuid);
    return found == nodes.end() ? nullptr : dynamic_cast<const Drawable*>(found->second);
}

Flaw flaw_of(const Mesh& mesh) {
    if (mesh.indices.size() % 3 != 0)
        return formatted("its mesh has {} indices, which is not three for each triangle", mesh.indices.size());
    for (const std::uint16_t index : mesh.indices)
        if (index >= mesh.vertices.size())
            return formatted("index {} is outside its mesh of {} vertices", index, mesh.vertices.size());
    return unless_finite("mesh", mesh.vertices, mesh.uvs, mesh.origin);
}

Flaw flaw_of(const Shading& shading) {
    if (shading.blend > draw::PuppetBlend::slice_from_lower) return "its blend mode is unknown";
    return unless_finite("opacity, tints or mask threshold", shading.opacity, shading.tint, shading.screen_tint,
                         shading.mask_threshold);
}

Flaw flaw_of(const Part& part, std::size_t textures) {
    if (part.mesh.uvs.size() != part.mesh.vertices.size())
        return formatted("its mesh has {} uvs for {} vertices", part.mesh.uvs.size(), part.mesh.vertices.size());
    for (const std::uint32_t slot : part.textures)
        if (slot != none && slot >= textures)
            return formatted("there is no texture slot {} among the puppet's {}", slot, textures);
    return {};
}

Flaw flaw_of(const SimplePhysics& physics) {
    if (physics.model > SimplePhysics::Model::spring_pendulum || physics.map_mode > SimplePhysics::MapMode::yx)
        return "its model or map mode is unknown";
    return unless_finite("settings", physics.gravity, physics.length, physics.frequency, physics.angle_damping,
                         physics.length_damping, physics.output_scale);
}

Flaw flaw_of(const PathDeform& path, const NodesByUuid& nodes) {
    for (const PathDeform::Bound& bound : path.bindings) {
        if (bound.vertices.size() != path.joints.size())
            return formatted("its binding to node {} has {} lists of vertices for {} joints", bound.drawable,
                             bound.vertices.size(), path.joints.size());
        const Drawable* drawable = drawable_of(nodes, bound.drawable);
        if (!drawable) continue;
        for (const std::uint32_t vertex : bound.vertices | std::views::join)
            if (vertex >= drawable->mesh.vertices.size())
                return formatted("vertex {} is outside the mesh of {}", vertex, label(*drawable));
    }
    return unless_finite("joints", path.joints);
}

Flaw flaw_of(const Node& node, const NodesByUuid& nodes, std::size_t textures) {
    if (node.type_id() == "Drawable") return "the type Drawable is abstract";
    const auto& [translation, rotation, scale] = node.transform;
    Flaw flaw = unless_finite("transform or zsort", translation, rotation, scale, node.zsort);
    if (const auto* drawable = dynamic_cast<const Drawable*>(&node); drawable && !flaw) flaw = flaw_of(drawable->mesh);
    if (const auto* shading = dynamic_cast<const Shading*>(&node); shading && !flaw) flaw = flaw_of(*shading);
    if (flaw) return flaw;
    if (const auto* part = dynamic_cast<const Part*>(&node)) return flaw_of(*part, textures);
    if (const auto* physics = dynamic_cast<const SimplePhysics*>(&node)) return flaw_of(*physics);
    if (const auto* path = dynamic_cast<const PathDeform*>(&node)) return flaw_of(*path, nodes);
    if (const auto* camera = dynamic_cast<const Camera*>(&node)) return unless_finite("viewport", camera->viewport);
    return {};
}

Flaw flaw_of(const Binding& binding, std::size_t cells, const NodesByUuid& nodes) {
    if (binding.channel > Channel::other) return "its channel is unknown";
    if (binding.interpolation > Interpolation::cubic) return "its interpolation must be nearest, linear or cubic";
    if (!binding.is_set.empty() && binding.is_set.size() != cells)
        return formatted("is_set has {} cells, and the axes have {}", binding.is_set.size(), cells);
    const std::size_t count = binding.values.size();
    if (binding.channel != Channel::deform) {
        if (count != cells) return formatted("its grid has {} cells, and the axes have {}", count, cells);
    } else if (count % (2 * cells) != 0) {
        return formatted("its {} numbers are not {} equal cells of x and y", count, cells);
    } else if (const Drawable* drawable = drawable_of(nodes, binding.node)) {
        if (count / (2 * cells) != drawable->mesh.vertices.size())
            return formatted("a deform cell has {} offsets for {} vertices", count / (2 * cells),
                             drawable->mesh.vertices.size());
    }
    return unless_finite("values", binding.values);
}

Flaw flaw_of(const Parameter& parameter, const NodesByUuid& nodes) {
    if (parameter.merge > Merge::passthrough) return "its merge mode is unknown";
    for (const auto& [axis, points] : std::views::zip(std::string_view("xy"), parameter.axis_points))
        if (points.empty() || !is_finite(points) || points.front() < 0 || points.back() > 1 ||
            std::ranges::adjacent_find(points, std::greater_equal()) != points.end())
            return formatted("its {} axis needs points that ascend within 0 to 1", axis);
    const std::size_t cells = parameter.axis_points[0].size() * parameter.axis_points[1].size();
    for (const Binding& binding : parameter.bindings) {
        const Flaw flaw = flaw_of(binding, cells, nodes);
        if (!flaw) continue;
        const auto node = nodes.find(binding.node);
        return formatted("the binding to {}: {}",
                         node == nodes.end() ? formatted("node {}", binding.node) : label(*node->second), *flaw);
    }
    return unless_finite("range or defaults", parameter.min, parameter.max, parameter.max - parameter.min,
                         parameter.defaults);
}

Flaw flaw_of(const Lane& lane) {
    if (lane.axis != 0 && lane.axis != 1) return formatted("its axis is {}, and must be 0 or 1", lane.axis);
    if (lane.interpolation > Interpolation::bezier || lane.merge > Merge::passthrough)
        return "its interpolation or merge mode is unknown";
    if (!std::ranges::is_sorted(lane.keyframes, {}, &Keyframe::frame)) return "its keyframes are out of order";
    for (const Keyframe& key : lane.keyframes)
        if (Flaw flaw = unless_finite("keyframes", key.value, key.tension)) return flaw;
    return {};
}

Flaw flaw_of(const Animation& animation) {
    if (!is_finite(animation.timestep) || animation.timestep <= 0) return "its timestep must be a number above 0";
    if (animation.length < 0) return "its length is negative";
    for (const auto& [index, lane] : std::views::enumerate(animation.lanes))
        if (const Flaw flaw = flaw_of(lane)) return formatted("lane {}: {}", index, *flaw);
    return {};
}

Flaw flaw_of(const Automation& automation) {
    if (automation.kind > Automation::Kind::other || automation.wave > Automation::Wave::tan)
        return "its kind or wave is unknown";
    for (const Automation::Target& target : automation.targets) {
        if (target.axis != 0 && target.axis != 1) return formatted("an axis is {}, and must be 0 or 1", target.axis);
        if (Flaw flaw = unless_finite("ranges", target.range)) return flaw;
    }
    return unless_finite("speed", automation.speed);
}

Flaw flaw_of(const Image& image) {
    const auto [width, height] = image.size;
    if (std::min(width, height) == 0 || std::max(width, height) > limits::texture_side)
        return formatted("it is {}x{}, and a side must be from 1 to {}", width, height, limits::texture_side);
    if (image.pixels.size() != std::size_t{width} * height)
        return formatted("it is {}x{}, but has {} pixels", width, height, image.pixels.size());
    return {};
}

Result<void> check_puppet(const Puppet& puppet) {
    const auto refuse = [](std::string_view subject, std::string_view flaw) {
        return fail(ErrorCode::bad_value, formatted("{}: {}", subject, flaw));
    };
    if (const Flaw flaw = unless_finite("physics", puppet.pixels_per_meter, puppet.gravity))
        return refuse("the puppet", *flaw);

    NodesByUuid nodes;
    for (const Node* node : puppet.nodes()) {
        if (node->uuid == none) return refuse(label(*node), "it has no UUID");
        if (const auto [first, is_new] = nodes.try_emplace(node->uuid, node); !is_new)
            return refuse(label(*node), "its UUID repeats that of " + label(*first->second));
    }
    for (const Node* node : puppet.nodes())
        if (const Flaw flaw = flaw_of(*node, nodes, puppet.textures.size())) return refuse(label(*node), *flaw);

    std::unordered_map<Uuid, const Parameter*> parameters;
    for (const Parameter& parameter : puppet.parameters) {
        if (parameter.uuid == none) return refuse(label(parameter), "it has no UUID");
        if (const auto [first, is_new] = parameters.try_emplace(parameter.uuid, &parameter); !is_new)
            return refuse(label(parameter), "its UUID repeats that of " + label(*first->second));
        if (const Flaw flaw = flaw_of(parameter, nodes)) return refuse(label(parameter), *flaw);
    }
    std::size_t driven = 0;
    for (const Node* node : puppet.nodes()) {
        const auto* physics = dynamic_cast<const SimplePhysics*>(node);
        const auto parameter = physics ? parameters.find(physics->parameter) : parameters.end();
        if (parameter != parameters.end()) driven += parameter->second->bindings.size();
        if (driven > limits::puppet_driven)
            return refuse(label(*node), formatted("with it, physics drives over {} bindings", limits::puppet_driven));
    }
    for (const Animation& animation : puppet.animations)
        if (const Flaw flaw = flaw_of(animation)) return refuse(label(animation), *flaw);
    for (const Automation& automation : puppet.automation)
        if (const Flaw flaw = flaw_of(automation)) return refuse(label(automation), *flaw);
    for (const auto& [slot, texture] : std::views::enumerate(puppet.textures))
        if (const Flaw flaw = texture.image ? flaw_of(*texture.image) : Flaw())
            return refuse(formatted("texture {}", slot), *flaw);
    return {};
}

}  // namespace
}  // namespace format

Result<void> Puppet::check() const { return format::check_puppet(*this); }

}  // namespace osier::puppet
