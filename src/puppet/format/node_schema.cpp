#include "osier/core/json_writer.hpp"
#include "osier/puppet/limits.hpp"
#include "puppet/format/labels.hpp"
#include "puppet/format/schema.hpp"

namespace osier::puppet::format {
namespace {

using Blend = draw::PuppetBlend;

constexpr auto blend_words = std::to_array<Word<Blend>>({
    {"Normal", Blend::normal},
    {"Multiply", Blend::multiply},
    {"Screen", Blend::screen},
    {"Overlay", Blend::overlay},
    {"Darken", Blend::darken},
    {"Lighten", Blend::lighten},
    {"ColorDodge", Blend::color_dodge},
    {"LinearDodge", Blend::linear_dodge},
    {"AddGlow", Blend::add_glow},
    {"ColorBurn", Blend::color_burn},
    {"HardLight", Blend::hard_light},
    {"SoftLight", Blend::soft_light},
    {"Difference", Blend::difference},
    {"Exclusion", Blend::exclusion},
    {"Subtract", Blend::subtract},
    {"Inverse", Blend::inverse},
    {"DestinationIn", Blend::destination_in},
    {"ClipToLower", Blend::clip_to_lower},
    {"SliceFromLower", Blend::slice_from_lower},
});
constexpr auto dodge_words = std::to_array<Word<bool>>({{"Mask", false}, {"DodgeMask", true}});
constexpr auto model_words = std::to_array<Word<SimplePhysics::Model>>({
    {"Pendulum", SimplePhysics::Model::pendulum},
    {"SpringPendulum", SimplePhysics::Model::spring_pendulum},
});
constexpr auto map_mode_words = std::to_array<Word<SimplePhysics::MapMode>>({
    {"AngleLength", SimplePhysics::MapMode::angle_length},
    {"XY", SimplePhysics::MapMode::xy},
    {"LengthAngle", SimplePhysics::MapMode::length_angle},
    {"YX", SimplePhysics::MapMode::yx},
});

void describe_mask(ObjectKeys& keys, MaskBinding& mask) {
    keys.id("source", mask.source);
    keys.word("mode", mask.dodges, dodge_words);
}

/// Older files have a list of sources that share one mode. Those come first, and go back where they came from.
void describe_masks(ObjectKeys& keys, std::vector<MaskBinding>& masks) {
    std::vector<Uuid> sources;
    if (keys.has("masked_by")) {
        bool dodges = !masks.empty() && masks.front().dodges;
        for (const MaskBinding& mask : masks) {
            if (mask.as_read || mask.dodges != dodges) break;
            sources.push_back(mask.source);
        }
        keys.key("masked_by", sources);
        if (!sources.empty()) keys.word("mask_mode", dodges, dodge_words);
        if (keys.reading())
            for (const Uuid source : sources) masks.push_back({source, dodges});
    }
    if (keys.reading())
        keys.list("masks", masks, describe_mask);
    else
        keys.write_list("masks", keys.write_each(std::span(masks).subspan(sources.size()), describe_mask));
}

void describe_shading(ObjectKeys& keys, Shading& shading) {
    if (keys.reading() && keys.has("blend_mode")) keys.reading()->has_blend_modes = true;
    keys.word("blend_mode", shading.blend, blend_words);
    keys.key("tint", shading.tint);
    keys.key("screenTint", shading.screen_tint);
    keys.key("mask_threshold", shading.mask_threshold);
    keys.key("opacity", shading.opacity);
    describe_masks(keys, shading.masks);
}

std::uint32_t slot_of_path(const ObjectKeys& keys, const std::string& path) {
    std::vector<std::string>& paths = keys.reading()->texture_paths;
    const auto [slot, is_new] = keys.reading()->texture_slots.try_emplace(path, paths.size());
    if (is_new) paths.push_back(path);
    if (paths.size() > limits::puppet_sections)
        keys.refuse(formatted("the textures are over the limit of {}", with_thousands(limits::puppet_sections)),
                    ErrorCode::over_limit);
    return slot->second;
}

void describe_textures(ObjectKeys& keys, std::vector<std::uint32_t>& slots) {
    bool has_paths = false;  // It is never so while saving, which therefore sees a change and writes slots.
    const auto read = [&](const Json& json) {
        const Value value = keys.value_of(json);
        if (!value.as<List>()) keys.refuse("'textures' must be a list");
        for (const Value& item : *value.as<List>()) {
            if (const auto* number = item.as<double>()) {
                slots.push_back(*number == -1 ? none : keys.whole<std::uint32_t>(json, *number));
            } else if (item.text() && keys.reading()->is_bare_json) {
                slots.push_back(slot_of_path(keys, *item.text()));
                has_paths = true;
            } else {
                keys.refuse(formatted("'textures' needs slots, not {}", item.kind_name()));
            }
        }
    };
    const auto write = [&] {
        return nested_lists(std::array{slots.size()}, [&](std::size_t i) { return std::to_string(slots[i]); });
    };
    keys.custom("textures", read, write, slots, has_paths);
}

void describe_physics(ObjectKeys& keys, SimplePhysics& physics) {
    keys.id("param", physics.parameter, "target");
    keys.word("model_type", physics.model, model_words);
    keys.word("map_mode", physics.map_mode, map_mode_words);
    keys.key("gravity", physics.gravity);
    keys.key("length", physics.length);
    keys.key("frequency", physics.frequency);
    keys.key("angle_damping", physics.angle_damping);
    keys.key("length_damping", physics.length_damping);
    keys.key("output_scale", physics.output_scale);
    keys.key("local_only", physics.local_only);
}

void describe_bound(ObjectKeys& keys, PathDeform::Bound& bound) {
    keys.id("bound_to", bound.drawable);
    const auto read = [&](const Json& json) {
        for (const std::vector<float>& joint : keys.lists_of(json)) {
            std::vector<std::uint32_t>& vertices = bound.vertices.emplace_back();
            for (const float vertex : joint) vertices.push_back(keys.whole<std::uint32_t>(json, vertex));
        }
    };
    const auto write = [&] {
        return nested_lists(std::array{bound.vertices.size()}, [&](std::size_t joint) {
            const std::vector<std::uint32_t>& vertices = bound.vertices[joint];
            return nested_lists(std::array{vertices.size()},
                                [&](std::size_t i) { return std::to_string(vertices[i]); });
        });
    };
    keys.custom("bind_data", read, write, bound.vertices);
}

void describe_path(ObjectKeys& keys, PathDeform& path) {
    const auto read = [&](const Json& json) {
        for (const std::vector<float>& joint : keys.lists_of(json)) {
            if (joint.size() != 2) keys.refuse("'joints' needs an x and a y for each joint");
            path.joints.push_back({joint[0], joint[1]});
        }
    };
    const auto write = [&] {
        return nested_lists(std::array<std::size_t, 2>{path.joints.size(), 2}, [&](std::size_t i) {
            return number_text(i % 2 == 0 ? path.joints[i / 2].x : path.joints[i / 2].y);
        });
    };
    keys.custom("joints", read, write, path.joints);
    keys.list("bindings", path.bindings, describe_bound);
}

/// All but its children.
void describe_node(ObjectKeys& keys, Node& node) {
    keys.id("uuid", node.uuid, "guid");
    keys.key("name", node.name);
    keys.set_subject(label(node));
    std::string type(node.type_id());
    keys.unread("type", &type);
    keys.key("enabled", node.enabled);
    keys.key("zsort", node.zsort);
    keys.group("transform", [&](Keys& inner) {
        inner.key("trans", node.transform.translation);
        inner.key("rot", node.transform.rotation);
        inner.key("scale", node.transform.scale);
    });
    keys.key("lockToRoot", node.lock_to_root);

    if (auto* drawable = dynamic_cast<Drawable*>(&node)) {
        keys.group("mesh", [&](Keys& inner) {
            inner.key("verts", drawable->mesh.vertices);
            inner.key("uvs", drawable->mesh.uvs);
            inner.key("indices", drawable->mesh.indices);
            inner.key("origin", drawable->mesh.origin);
        });
    }
    if (auto* part = dynamic_cast<Part*>(&node)) describe_textures(keys, part->textures);
    if (auto* shading = dynamic_cast<Shading*>(&node)) describe_shading(keys, *shading);
    if (auto* composite = dynamic_cast<Composite*>(&node))
        keys.key("propagate_meshgroup", composite->propagate_meshgroup);
    if (auto* group = dynamic_cast<MeshGroup*>(&node)) {
        keys.key("dynamic_deformation", group->dynamic_deformation);
        keys.key("translate_children", group->translate_children);
    }
    if (auto* physics = dynamic_cast<SimplePhysics*>(&node)) describe_physics(keys, *physics);
    if (auto* path = dynamic_cast<PathDeform*>(&node)) describe_path(keys, *path);
    if (auto* camera = dynamic_cast<Camera*>(&node)) keys.key("viewport", camera->viewport);
    node.describe(keys);
}

void check_depth(const ObjectKeys& keys, std::size_t depth) {
    if (depth > limits::puppet_depth)
        keys.refuse(formatted("it is deeper than the limit of {} nodes", limits::puppet_depth), ErrorCode::over_limit);
}

std::unique_ptr<Node> make_node(ObjectKeys& keys) {
    std::string type = "Node", name(default_node_name);
    keys.key("name", name);
    keys.set_subject(formatted("node '{}'", name));
    keys.key("type", type);
    Result<std::unique_ptr<Node>> made = keys.reading()->factory->create(type);
    if (made) return std::move(*made);
    if (made.error().code != ErrorCode::not_found) keys.refuse(made.error().message);
    keys.warn(formatted("the type '{}' is unknown, so its nodes play as plain Nodes", type));
    return std::make_unique<UnknownNode>(type);
}

void read_node(ObjectKeys& keys, Puppet& puppet, Node* parent, std::size_t depth) {
    std::unique_ptr<Node> made = make_node(keys);
    check_depth(keys, depth);
    made->as_read = keys.as_read();
    describe_node(keys, *made);
    if (made->uuid == none) keys.refuse("it has no UUID");
    Node& node = parent ? puppet.add(*parent, std::move(made)) : puppet.replace_root(std::move(made));
    keys.read_each("children", [&](ObjectKeys& inner) { read_node(inner, puppet, &node, depth + 1); });
}

Written write_node(const ObjectKeys& outer, const Puppet& puppet, const Node& node, std::size_t depth) {
    return outer.write_object(node.as_read.get(), [&](ObjectKeys& keys) {
        describe_node(keys, const_cast<Node&>(node));
        check_depth(keys, depth);
        std::vector<Written> children;
        for (const Node* child : tree::children(puppet.hierarchy(), &node))
            children.push_back(write_node(keys, puppet, *child, depth + 1));
        keys.write_list("children", children);
    });
}

}  // namespace

void describe_nodes(ObjectKeys& keys, Puppet& puppet) {
    if (!keys.reading()) return keys.write_member("nodes", write_node(keys, puppet, puppet.root(), 0));
    if (!keys.has("nodes")) keys.refuse("it has no 'nodes'");
    keys.read_object("nodes", [&](ObjectKeys& inner) { read_node(inner, puppet, nullptr, 0); });
}

}  // namespace osier::puppet::format
