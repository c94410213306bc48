#include "osier/scene/node_type.hpp"
#include "visual/mesh_system.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

/// A model's first mesh with its first material.
struct FirstOfModel {
    Handle<Mesh> mesh;
    Handle<Material> material;
};

void read_scale(Record& record, Record::Spellings spellings, Decoder& decoder, Vec3& scale) {
    const Value* value = record.find(spellings);
    if (float uniform = 1; value && value->as<double>() && decode(*value, decoder, uniform))
        scale = {uniform, uniform, uniform};
    else if (value)
        decode(*value, decoder, scale);
}

void read_overrides(const Value& overrides, Decoder& decoder, SurfaceBinding& surface) {
    std::vector<Value> entries;
    decode(overrides, decoder, entries);
    for (const Value& entry : entries) {
        Record record(entry, decoder, "an override");
        std::string name;
        if (!record.read({"name"}, name)) continue;
        const bool smooth = same_word(name, "shade_smooth"),
                   flat = same_word(name, "flat_shading") || same_word(name, "shade_flat");
        const Value* value = record.find({"value"});
        if (!smooth && !flat)
            decoder.complain(entry.position,
                             formatted("'{}' cannot be overridden; flat_shading and shade_smooth can", name));
        else if (bool on = true; !value || decode(*value, decoder, on))
            surface.flat_shading = on == flat;
    }
}

bool refuse_count(const Value& value, Decoder& decoder) {
    decoder.complain(value.position,
                     formatted("a multimesh holds at most {} instances", with_thousands(limits::instances)));
    return false;
}

/// `instances[N].blend_shape_weights`, without reading and writing every other instance. It starts as the node's.
Result<PartField> find_instance_weights(const World& world, NodeId id, std::string_view path) {
    constexpr std::string_view opening = "instances[", closing = "].blend_shape_weights";
    const auto* node = path.starts_with(opening) ? world.get<MultiMeshInstance3D>(id) : nullptr;
    const std::size_t end = path.find(closing);
    const auto index = node && end != std::string_view::npos
                           ? parse_number<std::size_t>(path.substr(opening.size(), end - opening.size()))
                           : std::nullopt;
    if (!index || *index >= node->instances.size()) return PartField{};

    const auto get = [at = *index](const World& in, NodeId own) -> const std::vector<float>& {
        const MultiMeshInstance3D& many = *in.get<MultiMeshInstance3D>(own);
        const auto* weights = at < many.instances.size() ? &many.instances[at].blend_shape_weights : nullptr;
        return weights && *weights ? **weights : many.blend_shape_weights;
    };
    const auto set = [at = *index](World& in, NodeId own, std::span<const float> values) {
        const auto many = in.edit<MultiMeshInstance3D>(own);
        if (at >= many->instances.size()) return;
        auto& weights = many->instances[at].blend_shape_weights;
        (weights ? *weights : weights.emplace()).assign_range(values);
    };
    const std::size_t length = end + closing.size();
    Field field = make_field<std::vector<float>>(std::string(path.substr(0, length)), get, set, {}, {.range = {0, 1}});
    field.get_floats = get;
    field.set_floats = set;
    return PartField{std::make_shared<const Field>(std::move(field)), length};
}

}  // namespace

template <>
struct Codec<FirstOfModel> {
    static std::string name() { return "model"; }
    static bool decode(const Value& value, Decoder& decoder, FirstOfModel& output) {
        if (!osier::decode(value, decoder, output.mesh)) return false;
        if (value.text() && is_model_file(*value.text()))
            output.material = decoder.assets().load<Material>(*value.text()).value_or({});
        return true;
    }
    static Value encode(const FirstOfModel& input) {
        const Value source = input.mesh.source();
        return source.text() && is_model_file(*source.text()) ? source : Value{};
    }
};

template <>
struct Codec<SurfaceBinding> {
    static std::string name() { return "{material, modulate, overrides}"; }
    static bool decode(const Value& value, Decoder& decoder, SurfaceBinding& output) {
        if (!value.as<Map>()) return osier::decode(value, decoder, output.material);
        Record record(value, decoder, "a surface");
        record.read({"material", "source"}, output.material);
        record.read({"modulate"}, output.modulate);
        if (const Value* overrides = record.find({"overrides"})) read_overrides(*overrides, decoder, output);
        return true;
    }
    static Value encode(const SurfaceBinding& input) {
        Map map{{"material", input.material.source()}, {"modulate", input.modulate}};
        if (input.flat_shading)
            map.emplace_back("overrides", List{Map{{"name", "flat_shading"}, {"value", *input.flat_shading}}});
        return map;
    }
};

template <>
struct Codec<MeshCopy> {
    static std::string name() { return "{position, rotation, rotation_deg, scale, blend_shape_weights}"; }
    static bool decode(const Value& value, Decoder& decoder, MeshCopy& output) {
        if (!value.as<Map>()) return osier::decode(value, decoder, output.transform.position);
        Record record(value, decoder, "an instance");
        record.read({"position"}, output.transform.position);
        record.read_rotation(output.transform.rotation);
        read_scale(record, {"scale"}, decoder, output.transform.scale);
        record.read({"blend_shape_weights", "shape_key_weights", "morph_weights"}, output.blend_shape_weights);
        if (output.blend_shape_weights)
            for (float& weight : *output.blend_shape_weights) weight = std::clamp(weight, 0.0f, 1.0f);
        return true;
    }
    static Value encode(const MeshCopy& input) {
        Map map{{"position", input.transform.position},
                {"rotation", input.transform.rotation},
                {"scale", input.transform.scale}};
        if (input.blend_shape_weights)
            map.emplace_back("blend_shape_weights", osier::encode(input.blend_shape_weights));
        return map;
    }
};

template <>
struct Codec<std::vector<MeshCopy>> : ListCodec<MeshCopy> {
    static bool decode(const Value& value, Decoder& decoder, std::vector<MeshCopy>& output) {
        if (value.as<List>() && value.as<List>()->size() > limits::instances) return refuse_count(value, decoder);
        return ListCodec::decode(value, decoder, output);
    }
    static void hash(Hasher& hasher, const std::vector<MeshCopy>& input) {
        for (const MeshCopy& copy : input) {
            hasher.add(copy.transform);
            if (copy.blend_shape_weights) hasher.add_value(osier::encode(copy.blend_shape_weights));
        }
    }
};

template <>
struct Codec<InstanceGrid> {
    static std::string name() { return "{counts, spacing, origin, scale, scale_wave, height_wave, rotation_step_deg}"; }
    static bool decode(const Value& value, Decoder& decoder, InstanceGrid& output) {
        Record record(value, decoder, "a grid");
        record.read({"counts", "count", "size", "dims"}, output.counts);
        record.read({"spacing"}, output.spacing);
        record.read({"origin"}, output.origin);
        read_scale(record, {"scale", "instance_scale"}, decoder, output.scale);
        record.read({"scale_wave", "wave_scale"}, output.scale_wave);
        record.read({"height_wave", "wave_height"}, output.height_wave);
        record.read({"rotation_step_deg", "rotation_step"}, output.rotation_step_deg);
        return record && (output.size() <= limits::instances || refuse_count(value, decoder));
    }
    static Value encode(const InstanceGrid& input) {
        return Map{{"counts", input.counts},
                   {"spacing", input.spacing},
                   {"origin", input.origin},
                   {"scale", input.scale},
                   {"scale_wave", input.scale_wave},
                   {"height_wave", input.height_wave},
                   {"rotation_step_deg", input.rotation_step_deg}};
    }
};

std::size_t InstanceGrid::size() const {
    double product = 1;
    for (const float count : {counts.x, counts.y, counts.z}) product *= std::floor(std::max(count, 0.0f));
    return product <= limits::instances ? static_cast<std::size_t>(product) : limits::instances + 1;
}

Transform3D InstanceGrid::at(std::size_t index) const {
    const auto columns = static_cast<std::size_t>(counts.x), rows = static_cast<std::size_t>(counts.z);
    const std::size_t row = index / columns, layer = row / rows;
    const auto x = static_cast<float>(index % columns), z = static_cast<float>(row % rows),
               y = static_cast<float>(layer);
    return {origin + Vec3{x, y, z} * spacing + Vec3{0, height_wave * std::sin(0.63f * x + 0.41f * z), 0},
            from_euler_degrees(Vec3{x, x + y + z, z} * rotation_step_deg),
            scale * std::max(0.0001f, 1 + scale_wave * std::sin(0.37f * x + 0.19f * y + 0.53f * z))};
}

template <class T>
static NodeType<T>& describe_mesh(NodeType<T>& type) {
    const auto set_material = [](T& node, Handle<Material> material) {
        if (node.surfaces.empty()) node.surfaces.emplace_back();
        node.surfaces[0].material = std::move(material);
    };
    const auto set_model = [set_material](T& node, FirstOfModel first) {
        node.mesh = std::move(first.mesh);
        set_material(node, std::move(first.material));
    };
    type.template base<Node3D>().field("mesh", &T::mesh, "A built-in mesh such as `__cube__`, or `model.glb:mesh[N]`.");
    type.template view<Handle<Material>>(
        "material",
        [](const T& node) { return node.surfaces.empty() ? Handle<Material>() : node.surfaces[0].material; },
        set_material, "The first surface's: a path, or an object as in a .pmat file.");
    type.field("surfaces", &T::surfaces,
               "How each of the mesh's surfaces is drawn; the rest use the mesh's own materials.",
               {.beats = {"material"}});
    type.template view<FirstOfModel>("model", [](const T& node) { return FirstOfModel{node.mesh}; }, set_model,
                                     "Sets a model's first mesh and first material.",
                                     {.beats = {"mesh", "material", "surfaces"}});
    return type
        .field("blend_shape_weights", &T::blend_shape_weights, "From 0 to 1, by the mesh's morph targets.",
               {.range = {0, 1}, .aliases = {"shape_key_weights", "morph_weights"}})
        .field("flip_x", &T::flip_x, "Mirrors what is drawn, but not the children.",
               {.aliases = {"flip_h", "mirror_x"}})
        .field("flip_y", &T::flip_y, "Likewise.", {.aliases = {"flip_v", "mirror_y"}})
        .field("flip_z", &T::flip_z, "Likewise.", {.aliases = {"mirror_z"}});
}

static void describe(NodeType<MeshInstance3D>& type) {
    describe_mesh(type)
        .doc("Draws a mesh.")
        .field("skeleton", &MeshInstance3D::skeleton, "The Skeleton3D, or model's root, that skins it.")
        .field("skin", &MeshInstance3D::skin, "Which of the skeleton's skins its joint indices refer to.",
               {.range = at_least(0)})
        .field("follow_skeleton", &MeshInstance3D::follow_skeleton,
               "Draws it where the skeleton is, as glTF asks, and not where this node is.");
}

static void describe(NodeType<MultiMeshInstance3D>& type) {
    describe_mesh(type)
        .doc("Draws many copies of a mesh.")
        .has_parts()
        .field("instances", &MultiMeshInstance3D::instances, "Each is a position or an object.")
        .field("instance_grid", &MultiMeshInstance3D::instance_grid, "A block of copies, in place of `instances`.",
               {.aliases = {"grid_instances"}})
        .field("instance_scale", &MultiMeshInstance3D::instance_scale, "Multiplies each copy's scale.");
}

void register_meshes(Registry& registry) {
    registry.add_type<MeshInstance3D>("MeshInstance3D");
    registry.add_type<MultiMeshInstance3D>("MultiMeshInstance3D");
    registry.add_system<MeshSystem>();
    registry.add_part_finder(find_instance_weights);
}

}  // namespace osier
