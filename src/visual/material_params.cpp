#include "osier/visual/material_params.hpp"

#include "osier/assets/shader_codec.hpp"
#include "osier/scene/api.hpp"
#include "osier/scene/node_type.hpp"
#include "visual/mesh_system.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

using Params = std::vector<ShaderParameter>;

std::unexpected<Error> no_such_param(const Params& params, std::string_view name) {
    return fail(ErrorCode::not_found, formatted("the material has no parameter '{}'{}", name,
                                                did_you_mean(name, params, &ShaderParameter::name)));
}

Result<ShaderParameter> find_param(const Params& params, std::string_view name) {
    const auto found = std::ranges::find(params, name, &ShaderParameter::name);
    return found == params.end() ? no_such_param(params, name) : Result<ShaderParameter>(*found);
}

/// Returns whether that changed anything.
bool put(Params& params, const ShaderParameter& param) {
    const auto found = std::ranges::find(params, param.name, &ShaderParameter::name);
    if (found == params.end()) return params.push_back(param), true;
    return std::exchange(*found, param) != param;
}

/// Null for a node that is no mesh.
std::vector<SurfaceBinding>* bindings_of(World& world, NodeId id) {
    if (auto* single = world.owned<MeshInstance3D>(id)) return &single->surfaces;
    auto* many = world.owned<MultiMeshInstance3D>(id);
    return many ? &many->surfaces : nullptr;
}

/// The field that holds a 2D or UI node's material; else null.
const Field* canvas_field_of(const World& world, NodeId id) {
    const Field* field = world.valid(id) ? world.type_of(id)->find_field("material") : nullptr;
    return field && field->type == Codec<CanvasMaterial>::name() ? field : nullptr;
}

ShaderUse canvas_material_of(const World& world, NodeId id, const Field& field) {
    StrictDecoder decoder(world);
    ShaderUse use;
    decode(field.get(world, id), decoder, use);
    return use;
}

/// `params.NAME`, or `surfaces[N].params.NAME`.
Result<PartField> find_param_field(const World& world, NodeId id, std::string_view path) {
    constexpr std::string_view opening = "surfaces[", closing = "].", group = "params.";
    std::size_t start = 0;
    std::optional<std::size_t> surface = 0;
    if (const std::size_t end = path.find(closing); path.starts_with(opening) && end != std::string_view::npos) {
        surface = parse_number<std::size_t>(path.substr(opening.size(), end - opening.size()));
        start = end + closing.size();
    }
    const bool has_material =
        world.get<MeshInstance3D>(id) || world.get<MultiMeshInstance3D>(id) || canvas_field_of(world, id);
    if (!surface || !has_material || !path.substr(start).starts_with(group)) return PartField{};
    start += group.size();
    const std::string name(path.substr(start, path.find_first_of(".[", start) - start));
    return material_param(world, id, name, *surface).transform([&, at = *surface](const ShaderParameter&) {
        Field field = make_field<ShaderParameter>(
            std::string(path.substr(0, start + name.size())),
            [name, at](const World& in, NodeId node) { return material_param(in, node, name, at).value_or({}); },
            [name, at](World& in, NodeId node, const ShaderParameter& param) {
                std::ignore = set_node_material_param(in, node, {name, param.value, param.size}, at);
            });
        field.between = Field::Between::mixes;
        return PartField{std::make_shared<const Field>(std::move(field)), start + name.size()};
    });
}

Result<ShaderParameter> param_of(Call& call, std::string name, const Value& value) {
    ShaderParameter param{std::move(name)};
    if (!decode(value, call, param) || !call.result) return fail(call.result);
    return param;
}

std::size_t index_of(int surface) { return static_cast<std::size_t>(surface); }

void add_params_api(Api& api) {
    api.module("Node")
        .add("setMaterialParam(self, name, value, surface = 0)",
             "Gives it its own value for a parameter of its shader. Returns whether that changed.",
             [](Call& call, NodeId self, std::string name, const Value& value, int surface) {
                 return param_of(call, std::move(name), value).and_then([&](const ShaderParameter& param) {
                     return set_node_material_param(call.world, self, param, index_of(surface));
                 });
             })
        .add("clearMaterialParam(self, name, surface = 0)",
             "Takes a mesh back to its material's value. Returns whether it had its own.",
             [](Call& call, NodeId self, const std::string& name, int surface) {
                 return clear_node_material_param(call.world, self, name, index_of(surface));
             })
        .add("materialParam(self, name, surface = 0)",
             "The value that it is drawn with. `params.NAME` is the same as a field, to tween.",
             [](Call& call, NodeId self, const std::string& name, int surface) {
                 return material_param(call.world, self, name, index_of(surface)).transform(encode<ShaderParameter>);
             });
    api.module("Material", "Materials with custom shaders.")
        .add("setParam(path, name, value)",
             "For every mesh with that .pmat file and no value of its own. Returns whether that changed.",
             [](Call& call, const std::string& path, std::string name, const Value& value) {
                 return param_of(call, std::move(name), value).and_then([&](const ShaderParameter& param) {
                     return call.world.assets().load<Material>(path).and_then([&](const Handle<Material>& material) {
                         return set_material_param(call.world, material, param);
                     });
                 });
             });
}

}  // namespace

Result<ShaderParameter> material_param(const World& world, NodeId node, std::string_view name, std::size_t surface) {
    if (const Field* field = canvas_field_of(world, node))
        return find_param(canvas_material_of(world, node, *field).params, name);
    return world.system<MeshSystem>().params_of(node, surface).and_then([&](const Params& params) {
        return find_param(params, name);
    });
}

Result<bool> set_node_material_param(World& world, NodeId node, const ShaderParameter& param, std::size_t surface) {
    if (const Result<ShaderParameter> known = material_param(world, node, param.name, surface); !known)
        return fail(known);
    if (const Field* field = canvas_field_of(world, node)) {
        ShaderUse use = canvas_material_of(world, node, *field);
        StrictDecoder decoder(world);
        return put(use.params, param) && field->set(world, node, encode(use), decoder);
    }
    std::vector<SurfaceBinding>& bindings = *bindings_of(world, node);
    bindings.resize(std::max(bindings.size(), surface + 1));
    if (!put(bindings[surface].overrides, param)) return false;
    world.system<MeshSystem>().repaint(node);
    return true;
}

bool clear_node_material_param(World& world, NodeId node, std::string_view name, std::size_t surface) {
    std::vector<SurfaceBinding>* bindings = bindings_of(world, node);
    if (!bindings || surface >= bindings->size()) return false;
    world.system<MeshSystem>().repaint(node);
    return std::erase_if((*bindings)[surface].overrides,
                         [&](const ShaderParameter& param) { return param.name == name; }) > 0;
}

Result<bool> set_material_param(World& world, const Handle<Material>& material, const ShaderParameter& param) {
    if (!material || material.source().is_null())
        return fail(ErrorCode::bad_value, "the material must come from a file or a scene");
    return find_param(material->custom.params, param.name).transform([&](const ShaderParameter&) {
        auto& meshes = world.system<MeshSystem>();
        const bool changed = put(meshes.shared_params(material), param);
        if (changed) meshes.repaint_users(material);
        return changed;
    });
}

void register_material_params(Registry& registry) {
    registry.add_part_finder(find_param_field);
    add_params_api(registry.api());
}

}  // namespace osier
