#include "visual/mesh_system.hpp"

#include "osier/anim/nodes.hpp"
#include "osier/assets/shader_codec.hpp"
#include "osier/text/printer.hpp"
#include "visual/detail_levels.hpp"

namespace osier {
namespace {

constexpr std::size_t palettes_per_task = 16;

/// Null for a count over the limit.
std::shared_ptr<const draw::InstanceSet> instances_of(const MultiMeshInstance3D& node) {
    const std::size_t count = node.instance_grid ? node.instance_grid->size() : node.instances.size();
    if (count > limits::instances) return nullptr;
    draw::InstanceSet set{.mesh_bounds = node.mesh->deformed_bounds(node.blend_shape_weights, {})};
    set.transforms.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        Transform3D transform = node.instance_grid ? node.instance_grid->at(i) : node.instances[i].transform;
        transform.scale = transform.scale * node.instance_scale;
        set.transforms.push_back(transform.matrix());
    }
    if (!node.instance_grid && std::ranges::any_of(node.instances, [](const MeshCopy& copy) {
            return copy.blend_shape_weights.has_value();
        })) {
        for (const MeshCopy& copy : node.instances) {
            std::vector<float> weights = copy.blend_shape_weights.value_or(node.blend_shape_weights);
            weights.resize(node.mesh->morph_reach.size());
            set.mesh_bounds.include(node.mesh->deformed_bounds(weights, {}));
            set.morph_weights.append_range(weights);
        }
    }
    return std::make_shared<const draw::InstanceSet>(std::move(set));
}

}  // namespace

MeshSystem::MeshSystem(World& world) : world_(world), list_(draw_list(world)) {
    for (const auto& [list, change] : {std::pair(&tables_.edited, Change::edited),
                                       {&tables_.moved, Change::moved},
                                       {&tables_.restyled, Change::restyled}}) {
        world.watch<MeshInstance3D>(*list, change);
        world.watch<MultiMeshInstance3D>(*list, change);
    }
    world.watch<Skeleton3D>(tables_.skeletons_edited, Change::edited);
    world.watch<Skeleton3D>(tables_.skeletons_posed, Change::posed);
    world.watch<Skeleton3D>(tables_.skeletons_moved, Change::moved);
}

MeshSystem::Shown* MeshSystem::find(NodeId id) {
    Shown* shown = tables_.shown.find(id.index);
    return shown && shown->id == id ? shown : nullptr;
}

Handle<Material> MeshSystem::material_for(NodeId id, const Handle<Material>& material, const Handle<Mesh>& mesh) {
    if (!material) return default_material_;
    if (std::ranges::none_of(material->maps, [](const TextureUse& use) { return use.mesh_texture >= 0; }))
        return material;
    const auto with_textures = [&] {
        Material resolved = *material;
        for (TextureUse& use : resolved.maps) {
            if (use.mesh_texture < 0) continue;
            if (mesh->file_textures && use.mesh_texture < std::ssize(*mesh->file_textures))
                use.texture = (*mesh->file_textures)[static_cast<std::size_t>(use.mesh_texture)];
            else
                world_.warn(id,
                            formatted("the material's texture {} is out of range: the mesh's file has no such texture",
                                      use.mesh_texture));
        }
        return resolved;
    };
    return {textured_materials_.get(material.shared(), mesh.shared(), 0, with_textures), material.source()};
}

std::vector<ShaderParameter>& MeshSystem::shared_params(const Handle<Material>& material) {
    return shared_params_[text::print(material.source())];
}

void MeshSystem::repaint_users(const Handle<Material>& material) {
    for (const Shown& shown : tables_.shown.values())
        for (const draw::SurfaceStyle& style : list_.meshes.find(shown.slot)->surfaces)
            if (style.material->custom.shader == material->custom.shader) repaint(shown.id);
}

std::vector<ShaderParameter> MeshSystem::params_for(NodeId id, const Handle<Material>& material,
                                                    const SurfaceBinding& binding) const {
    std::vector<ShaderParameter> params = material->custom.params;
    const auto apply = [&](const ShaderParameter& value) {
        if (const auto found = std::ranges::find(params, value.name, &ShaderParameter::name); found != params.end())
            *found = value;
        else
            world_.warn(id, formatted("the material has no parameter '{}'{}", value.name,
                                      did_you_mean(value.name, params, &ShaderParameter::name)));
    };
    if (!params.empty() && !shared_params_.empty())
        if (const auto shared = shared_params_.find(text::print(material.source())); shared != shared_params_.end())
            std::ranges::for_each(shared->second, apply);
    std::ranges::for_each(binding.overrides, apply);
    return params;
}

Result<std::vector<ShaderParameter>> MeshSystem::params_of(NodeId id, std::size_t surface) const {
    const auto of = [&](const auto& node) -> Result<std::vector<ShaderParameter>> {
        if (!node.mesh || surface >= node.mesh->surfaces.size())
            return fail(ErrorCode::not_found, formatted("the mesh has no surface {}", surface));
        const SurfaceBinding binding = surface < node.surfaces.size() ? node.surfaces[surface] : SurfaceBinding{};
        const Handle<Material>& material = binding.material ? binding.material : node.mesh->surfaces[surface].material;
        return params_for(id, material ? material : default_material_, binding);
    };
    if (const auto* single = world_.get<MeshInstance3D>(id)) return of(*single);
    if (const auto* many = world_.get<MultiMeshInstance3D>(id)) return of(*many);
    return fail(ErrorCode::unsupported, formatted("'{}' has no material", world_.name(id)));
}

std::shared_ptr<const MeshSystem::LevelMaker> MeshSystem::levels_for(const Handle<Mesh>& mesh) {
    if (!mesh->joint_bounds.empty()) return nullptr;
    // Whoever calls it holds the mesh.
    return levels_.get(mesh.shared(), nullptr, 0, [&] {
        return
            [source = mesh.get(), levels = std::optional<draw::DetailLevels>()] mutable -> const draw::DetailLevels& {
                return levels ? *levels : levels.emplace(simplify(*source));
            };
    });
}

template <class T>
void MeshSystem::describe_item(const T& node, Shown& shown, draw::MeshItem& item) {
    item.mesh = node.mesh;
    item.casts_shadows = node.cast_shadows;
    item.receives_shadows = node.receive_shadows;
    item.blend = node.blend;
    item.levels = levels_for(node.mesh);
    const auto level_of = [](int quality) { return static_cast<std::uint8_t>(5 - std::clamp(quality, 0, 5)); };
    item.finest_level = level_of(node.max_lod);
    item.coarsest_level = level_of(std::min(node.min_lod, node.max_lod));
    item.morph_weights.assign_range(std::views::take(node.blend_shape_weights, std::ssize(node.mesh->morph_reach)));
    item.surfaces.resize(node.mesh->surfaces.size());
    const SurfaceBinding unbound;
    for (std::size_t i = 0; i < item.surfaces.size(); ++i) {
        const SurfaceBinding& binding = i < node.surfaces.size() ? node.surfaces[i] : unbound;
        Handle<Material> material =
            material_for(shown.id, binding.material ? binding.material : node.mesh->surfaces[i].material, node.mesh);
        const bool flat = binding.flat_shading.value_or(material->flat_shading);
        std::vector values(std::from_range,
                           std::views::transform(params_for(shown.id, material, binding), &ShaderParameter::value));
        item.surfaces[i] = {std::move(material), to_linear(binding.modulate), flat, std::move(values)};
    }
    shown.mirror = {node.flip_x ? -1.0f : 1.0f, node.flip_y ? -1.0f : 1.0f, node.flip_z ? -1.0f : 1.0f};
}

void MeshSystem::join_skin(Shown& shown, NodeId skeleton, std::size_t skin) {
    const auto* node = world_.get<Skeleton3D>(skeleton);
    const bool usable = node && node->skeleton && skin < node->skeleton->skins.size();
    if (node && node->skeleton && !usable)
        world_.warn(shown.id,
                    formatted("skin {} is out of range: the skeleton has {}", skin, node->skeleton->skins.size()));
    if (shown.skeleton != skeleton || shown.skin != skin) leave_skin(shown);
    draw::MeshItem& item = list_.meshes.edit(shown.slot);
    item.palette = draw::no_slot;
    if (!node) return;

    // It joins even a skeleton with no bones, so as to hear when that gets some.
    std::vector<SkinUse>& uses = tables_.skins[skeleton.index];
    auto use = std::ranges::find_if(
        uses, [&](const SkinUse& known) { return known.skeleton == skeleton && known.skin == skin; });
    if (use == uses.end()) use = uses.insert(use, {skeleton, skin, list_.palettes.add()});
    if (shown.skeleton != skeleton) use->meshes.push_back(shown.id);
    shown.skeleton = skeleton;
    shown.skin = skin;
    tables_.skeletons_posed.add(skeleton);
    if (!usable) return;
    item.palette = use->palette;
    if (const std::size_t joints = node->skeleton->skins[skin].bones.size(); item.mesh->joint_bounds.size() > joints)
        world_.warn(shown.id, formatted("the mesh uses {} joints, but the skeleton has {}",
                                        item.mesh->joint_bounds.size(), joints));
}

void MeshSystem::leave_skin(Shown& shown) {
    const NodeId skeleton = std::exchange(shown.skeleton, {});
    if (!skeleton) return;
    std::vector<SkinUse>& uses = tables_.skins[skeleton.index];
    const auto use = std::ranges::find_if(
        uses, [&](const SkinUse& known) { return known.skeleton == skeleton && known.skin == shown.skin; });
    std::erase(use->meshes, shown.id);
    if (!use->meshes.empty()) return;
    list_.palettes.remove(use->palette);
    uses.erase(use);
    if (uses.empty()) tables_.skins.erase(skeleton.index);
}

void MeshSystem::refresh(NodeId id) {
    const auto* single = world_.get<MeshInstance3D>(id);
    const auto* many = world_.get<MultiMeshInstance3D>(id);
    const auto instances = many && many->mesh ? instances_of(*many) : nullptr;
    if (many && many->mesh && !instances)
        world_.warn(id, formatted("a multimesh holds at most {} instances", with_thousands(limits::instances)));

    Shown* shown = find(id);
    if (!(single && single->mesh) && !instances) {
        if (!shown) return;
        leave_skin(*shown);
        list_.meshes.remove(shown->slot);
        tables_.shown.erase(id.index);
        return;
    }
    if (!shown) {
        shown = &(tables_.shown[id.index] = {id, list_.meshes.add()});
        tables_.restyled.add(id);
    }
    tables_.moved.add(id);
    draw::MeshItem& item = list_.meshes.edit(shown->slot);
    item.instances = instances;
    if (instances) {
        describe_item(*many, *shown, item);
        shown->local_bounds = {};
        for (const Affine3& transform : instances->transforms)
            shown->local_bounds.include(instances->mesh_bounds.mapped(transform));
        return;
    }
    describe_item(*single, *shown, item);
    shown->local_bounds = item.mesh->deformed_bounds(item.morph_weights, {});
    const NodeId skeleton = skeleton_of(world_, single->skeleton);
    if (world_.valid(single->skeleton) && !world_.get<Skeleton3D>(skeleton))
        world_.warn(id,
                    formatted("'{}' is neither a Skeleton3D nor a model that has one", world_.name(single->skeleton)));
    join_skin(*shown, item.mesh->joint_bounds.empty() ? NodeId{} : skeleton,
              static_cast<std::size_t>(std::max(single->skin, 0)));
    shown->follows_skeleton = single->follow_skeleton && shown->skeleton;
}

void MeshSystem::for_meshes_of(NodeId skeleton, const auto& visit) {
    if (const auto* uses = tables_.skins.find(skeleton.index))
        for (const SkinUse& use : *uses)
            for (const NodeId id : use.meshes) visit(id);
}

void MeshSystem::update_palette(const PaletteTask& task) {
    const std::span<const Affine3> bones = bone_matrices(world_, task.use->skeleton);
    const auto* node = world_.get<Skeleton3D>(task.use->skeleton);
    std::vector<Affine3>& joints = task.palette->joints;
    joints.clear();
    if (node && node->skeleton && task.use->skin < node->skeleton->skins.size()) {
        const Skin& skin = node->skeleton->skins[task.use->skin];
        for (const auto& [bone, inverse_bind] : std::views::zip(skin.bones, skin.inverse_bind))
            joints.push_back(bone < bones.size() ? bones[bone] * inverse_bind : Affine3{});
    }
    float vote = 0;
    for (const Affine3& joint : joints) vote += joint.determinant();
    task.palette->mirrors = vote < 0;
    for (const NodeId id : task.use->meshes) {
        Shown& shown = *find(id);
        const draw::MeshItem& item = *list_.meshes.find(shown.slot);
        shown.local_bounds = item.mesh->deformed_bounds(item.morph_weights, joints);
    }
}

void MeshSystem::update_palettes() {
    palette_tasks_.clear();
    tables_.skeletons_posed.drain([&](NodeId skeleton) {
        if (const auto* uses = tables_.skins.find(skeleton.index))
            for (const SkinUse& use : *uses)
                if (use.skeleton == skeleton) palette_tasks_.push_back({&use, &list_.palettes.edit(use.palette)});
        for_meshes_of(skeleton, [&](NodeId id) { tables_.moved.add(id); });
    });
    world_.tasks().for_chunks(palette_tasks_.size(), palettes_per_task,
                              [&](std::size_t first, std::size_t last, unsigned) {
                                  for (std::size_t i = first; i < last; ++i) update_palette(palette_tasks_[i]);
                              });
}

void MeshSystem::run(Phase phase, double) {
    if (phase != Phase::draw) return;
    tables_.skeletons_edited.drain(
        [&](NodeId skeleton) { for_meshes_of(skeleton, [&](NodeId id) { tables_.edited.add(id); }); });
    tables_.edited.drain([&](NodeId id) { refresh(id); });
    tables_.repainted.drain([&](NodeId id) {
        Shown* shown = find(id);
        if (!shown) return;
        if (const auto* single = world_.get<MeshInstance3D>(id))
            describe_item(*single, *shown, list_.meshes.edit(shown->slot));
        if (const auto* many = world_.get<MultiMeshInstance3D>(id))
            describe_item(*many, *shown, list_.meshes.edit(shown->slot));
    });
    update_palettes();

    tables_.skeletons_moved.drain(
        [&](NodeId skeleton) { for_meshes_of(skeleton, [&](NodeId id) { tables_.moved.add(id); }); });
    tables_.moved.drain([&](NodeId id) {
        const Shown* shown = find(id);
        if (!shown) return;
        draw::MeshItem& item = list_.meshes.edit(shown->slot);
        item.transform =
            world_.world_matrix(shown->follows_skeleton ? shown->skeleton : id) * Affine3::scaling(shown->mirror);
        item.bounds = shown->local_bounds.mapped(item.transform);
    });
    tables_.restyled.drain([&](NodeId id) {
        const Shown* shown = find(id);
        if (!shown) return;
        draw::MeshItem& item = list_.meshes.edit(shown->slot);
        item.scope = world_.scope_of(id).index;
        item.visible = world_.visible_in_tree(id);
        item.layers = world_.render_layers(id);
        item.color = to_linear(world_.effective_color(id));
        item.overlay = to_linear(world_.effective_overlay(id));
    });
}

void MeshSystem::hash(Hasher& hasher) const {
    for (const auto& [source, params] : shared_params_) {
        hasher.add_text(source);
        hasher.add_value(encode(params));
    }
}

void MeshSystem::restore(const std::any& saved) {
    shared_params_ = std::any_cast<SharedParams>(saved);
    for (Shown& shown : tables_.shown.values()) {
        leave_skin(shown);
        list_.meshes.remove(shown.slot);
    }
    tables_ = {};
    world_.list_all(tables_.edited);
}

}  // namespace osier
