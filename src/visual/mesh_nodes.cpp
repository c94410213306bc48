#include "osier/assets/shader_codec.hpp"
#include "visual/group_fields.hpp"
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
    if (const Map* named = overrides.as<Map>())
        for (const Entry& entry : *named) entries.emplace_back(Map{{"name", entry.key}, {"value", entry.value}});
    else
        decode(overrides, decoder, entries);
    for (const Value& entry : entries) {
        Record record(entry, decoder, "an override");
        std::string name;
        if (!record.read({"name"}, name)) continue;
        const bool smooth = same_word(name, "shade_smooth"),
                   flat = same_word(name, "flat_shading") || same_word(name, "shade_flat");
        const Value* value = record.find({"value"});
        if (!smooth && !flat) {
            if (ShaderParameter param{name}; decode(value ? *value : Value{}.at(entry.position), decoder, param))
                surface.overrides.push_back(std::move(param));
        } else if (bool on = true; !value || decode(*value, decoder, on)) {
            surface.flat_shading = on == flat;
        }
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
        List overrides = *osier::encode(input.overrides).as<List>();
        if (input.flat_shading) overrides.emplace_back(Map{{"name", "flat_shading"}, {"value", *input.flat_shading}});
        if (!overrides.empty()) map.emplace_back("overrides", std::move(overrides));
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
static void describe_blend(NodeType<T>& type) {
    using B = draw::MeshBlend;
    GroupFields(type, &T::blend)
        .field("blend_enabled", &B::enabled, "Melts it into the meshes that it cuts through.")
        .field("blend_screen", &B::on_screen,
               "Mixes both sides of the seam. Otherwise it fades out toward what is behind.")
        .field("blend_normals", &B::normals, "Also turns its normals toward theirs.")
        .field("blend_layers", &B::layers, "With none, nothing blends with it.")
        .field("blend_mask", &B::mask, "The layers that it doesn't blend into.")
        .field("blend_distance", &B::distance, "The width of the seam.",
               {.range = at_least(0), .aliases = {"blend_size"}})
        .field("blend_min_distance", &B::min_distance, "The least that noise leaves of that.",
               {.range = at_least(0), .aliases = {"blend_min_size"}})
        .field("blend_noise_factor", &B::noise_factor, "How ragged the seam is.",
               {.range = {0, 1}, .aliases = {"blend_noise"}})
        .field("blend_noise_scale", &B::noise_scale, "Higher is finer.", {.range = at_least(0)})
        .field("blend_slope_factor", &B::slope_factor, "Weakens it where surfaces meet steeply.", {.range = {0, 8}})
        .field("blend_strength", &B::strength, "Of all of it.", {.range = {0, 1}})
        .field("blend_salt_instances", &B::parts_copies, "Whether a multimesh's copies blend with each other.");
    type.add(
        gathering_field("blend", "Those in one object, with or without `blend_`; or just whether it is enabled.",
                        {{"blend_enabled", {"enabled", "blend_enabled"}},
                         {"blend_screen", {"screen_blending", "blend_screen"}},
                         {"blend_normals", {"normal_blending", "blend_normals"}},
                         {"blend_layers", {"layers", "blend_layers"}},
                         {"blend_mask", {"mask", "blend_mask"}},
                         {"blend_distance", {"distance", "size", "blend_distance", "blend_size"}},
                         {"blend_min_distance", {"min_distance", "min_size", "blend_min_distance", "blend_min_size"}},
                         {"blend_noise_factor", {"noise_factor", "noise", "blend_noise_factor", "blend_noise"}},
                         {"blend_noise_scale", {"noise_scale", "noise_tile_size", "blend_noise_scale"}},
                         {"blend_slope_factor", {"slope_factor", "blend_slope_factor"}},
                         {"blend_strength", {"strength", "blend_strength"}},
                         {"blend_salt_instances", {"salt_instances", "blend_salt_instances"}}},
                        {.aliases = {"mesh_blend", "blending"}}, true));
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
    describe_blend(type);
    return type.has_parts()
        .field("cast_shadows", &T::cast_shadows, "Whether it blocks light.", {.aliases = {"casts_shadows"}})
        .field("receive_shadows", &T::receive_shadows, "Whether shadows fall on it.", {.aliases = {"receives_shadows"}})
        .field("min_lod", &T::min_lod, "The least detail that distance leaves it, from 0 to 5.",
               {.range = {0, 5}, .aliases = {"lod_min"}})
        .field("max_lod", &T::max_lod, "The most; 5 is the mesh itself.", {.range = {0, 5}, .aliases = {"lod_max"}})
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
