#include "puppet/rig.hpp"

namespace osier::puppet {
namespace {

using Tables = Rig::Tables;
using Kind = Tables::Entry::Kind;

/// For the tables of all a puppet's cages, at two bytes each.
constexpr std::size_t most_cage_cells = std::size_t{32} << 20;

std::uint32_t size_of(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

std::uint32_t index_in(const auto& map, const auto& key) {
    const auto found = map.find(key);
    return found == map.end() ? absent : found->second;
}

Kind kind_of(const Node& node) {
    if (dynamic_cast<const Part*>(&node)) return Kind::part;
    if (dynamic_cast<const MeshGroup*>(&node)) return Kind::group;
    if (dynamic_cast<const Drawable*>(&node)) return Kind::mask;
    if (dynamic_cast<const Composite*>(&node)) return Kind::composite;
    if (dynamic_cast<const SimplePhysics*>(&node)) return Kind::physics;
    return dynamic_cast<const PathDeform*>(&node) ? Kind::path : Kind::plain;
}

/// Whether the effect of a mesh group that reaches it goes on to its children.
bool passes_warp(Kind kind, const Node& node) {
    return kind == Kind::part || kind == Kind::mask ||
           (kind == Kind::composite && static_cast<const Composite&>(node).propagate_meshgroup);
}

bool moves_its_node(Channel channel) {
    return (channel >= Channel::translation_x && channel <= Channel::rotation_z) || channel == Channel::scale_x ||
           channel == Channel::scale_y;
}

void append_blocks(std::vector<PointBlock>& blocks, std::size_t count, const auto& point_at) {
    for (std::size_t first = 0; first < count; first += PointBlock::points) {
        PointBlock& block = blocks.emplace_back();
        for (std::size_t lane = 0; lane < PointBlock::points; ++lane) {
            const Vec2 point = point_at(std::min(first + lane, count - 1));
            block.x[lane] = point.x;
            block.y[lane] = point.y;
        }
    }
}

class RigBuilder {
public:
    explicit RigBuilder(const Puppet& model) : model_(model) {}

    Tables build() && {
        art_.is_smooth = !model_.preserve_pixels;
        for (const Texture& texture : model_.textures) {
            slots_.push_back(texture.image ? size_of(art_.textures) : draw::Puppet::no_texture);
            if (texture.image) art_.textures.push_back(texture.image);
        }
        for (const Node* node : model_.nodes()) add_node(*node);
        for (std::uint32_t index = 0; index < size_of(tables_.nodes); ++index) link_node(index);
        add_parameters();
        add_pushes();
        tables_.art = std::make_shared<const draw::PuppetArt>(std::move(art_));
        return std::move(tables_);
    }

private:
    void add_node(const Node& node) {
        const std::uint32_t index = size_of(tables_.nodes);
        tables_.nodes.push_back(&node);
        tables_.node_by_uuid.emplace(node.uuid, index);
        tables_.node_by_name.emplace(node.name, index);
        Tables::Entry entry{.kind = kind_of(node), .shading = dynamic_cast<const Shading*>(&node)};
        if (const Node* parent = model_.parent_of(node)) inherit(entry, tables_.node_by_uuid.at(parent->uuid));
        entry.is_locked = node.lock_to_root;
        if (entry.has_mesh()) add_mesh(entry, static_cast<const Drawable&>(node));
        if (entry.kind == Kind::group) add_group(entry, index);
        if (entry.kind == Kind::path) {
            entry.own = tables_.joint_count;
            tables_.joint_count += size_of(static_cast<const PathDeform&>(node).joints);
        }
        tables_.entries.push_back(std::move(entry));
    }

    void inherit(Tables::Entry& entry, std::uint32_t parent) {
        const Tables::Entry& above = tables_.entries[parent];
        entry.parent = parent;
        entry.composite = above.composite == absent && above.kind == Kind::composite ? parent : above.composite;
        std::uint32_t group = above.kind == Kind::group ? above.own : absent;
        if (passes_warp(above.kind, *tables_.nodes[parent])) group = reaching_[parent];
        reaching_.push_back(group);
        if (group == absent) return;
        const Tables::Group& cage = tables_.groups[group];
        const bool is_carried = cage.moves_children && !passes_warp(entry.kind, *tables_.nodes.back());
        const bool is_warped = entry.kind == Kind::group ? !cage.is_dynamic : entry.kind == Kind::part || is_carried;
        if (is_warped) entry.warped_by = group;  // Never a Mask, which covers what its mesh does at rest.
    }

    void add_mesh(Tables::Entry& entry, const Drawable& node) {
        const Mesh& mesh = node.mesh;
        entry.first_block = size_of(tables_.rest);
        entry.vertex_count = size_of(mesh.vertices);
        entry.origin = mesh.origin;
        append_blocks(tables_.rest, mesh.vertices.size(), [&](std::size_t vertex) { return mesh.vertices[vertex]; });

        const std::uint32_t first_vertex = size_of(art_.uvs);
        if (entry.kind == Kind::part) art_.uvs.append_range(mesh.uvs);
        art_.uvs.resize(tables_.rest.size() * PointBlock::points);
        if (entry.kind == Kind::part) {
            const std::vector<std::uint32_t>& textures = static_cast<const Part&>(node).textures;
            if (!textures.empty() && textures[0] < slots_.size()) entry.triangles.texture = slots_[textures[0]];
        }
        if (entry.kind != Kind::mask && entry.triangles.texture == draw::Puppet::no_texture) return;
        entry.triangles.first_index = size_of(art_.indices);
        entry.triangles.index_count = size_of(mesh.indices) / 3 * 3;
        for (const std::uint16_t vertex : mesh.indices | std::views::take(entry.triangles.index_count))
            art_.indices.push_back(first_vertex + vertex);
    }

    void add_group(Tables::Entry& entry, std::uint32_t index) {
        const auto& node = *static_cast<const MeshGroup*>(tables_.nodes[index]);
        Cage cage(node.mesh, cells_left_);
        if (cage.triangle_count() == 0) return;
        entry.own = size_of(tables_.groups);
        const std::uint32_t first_shift = tables_.shift_count;
        tables_.shift_count += static_cast<std::uint32_t>(cage.triangle_count() + 1);
        tables_.groups.emplace_back(index, std::move(cage), node.dynamic_deformation, node.translate_children,
                                    first_shift);
    }

    /// What names other nodes, which may come later.
    void link_node(std::uint32_t index) {
        Tables::Entry& entry = tables_.entries[index];
        if (entry.kind == Kind::path)
            for (const PathDeform::Bound& bound : static_cast<const PathDeform*>(tables_.nodes[index])->bindings)
                if (const std::uint32_t mesh = index_in(tables_.node_by_uuid, bound.drawable); mesh != absent)
                    tables_.entries[mesh].carried.emplace_back(index, &bound);
        if (!entry.shading) return;
        entry.first_mask = size_of(tables_.masks);
        for (const MaskBinding& mask : entry.shading->masks) {
            const std::uint32_t found = index_in(tables_.node_by_uuid, mask.source);
            if (found == absent || !tables_.entries[found].has_mesh()) continue;
            const Tables::Entry& source = tables_.entries[found];
            tables_.masks.emplace_back(source.triangles, source.shading ? source.shading->mask_threshold : 0,
                                       mask.dodges);
        }
        entry.mask_count = size_of(tables_.masks) - entry.first_mask;
    }

    void add_parameters() {
        for (const auto& [index, parameter] : std::views::enumerate(model_.parameters)) {
            tables_.parameter_by_uuid.emplace(parameter.uuid, index);
            tables_.parameter_by_name.emplace(parameter.name, index);
        }
        std::vector<Tables::Application> driven;
        std::vector<bool> is_driven(model_.parameters.size());
        for (std::uint32_t node = 0; node < size_of(tables_.nodes); ++node) {
            if (tables_.entries[node].kind != Kind::physics) continue;
            const auto& physics = *static_cast<const SimplePhysics*>(tables_.nodes[node]);
            const std::uint32_t parameter = index_in(tables_.parameter_by_uuid, physics.parameter);
            if (parameter == absent) continue;
            tables_.entries[node].own = size_of(driven);
            driven.push_back({.parameter = parameter, .driver = node, .is_repeat = is_driven[parameter]});
            is_driven[parameter] = true;
        }
        for (std::uint32_t parameter = 0; parameter < size_of(is_driven); ++parameter)
            if (!is_driven[parameter]) tables_.applications.emplace_back(parameter);
        tables_.first_driven = size_of(tables_.applications);
        tables_.applications.append_range(driven);
        for (std::uint32_t index = 0; index < size_of(tables_.applications); ++index) {
            const Parameter& parameter = model_.parameters[tables_.applications.at(index).parameter];
            for (const Binding& binding : parameter.bindings) add_binding(index, binding);
        }
    }

    void add_binding(std::uint32_t index, const Binding& binding) {
        const std::uint32_t node = index_in(tables_.node_by_uuid, binding.node);
        if (node == absent || binding.channel == Channel::other) return;
        Tables::Application& application = tables_.applications[index];
        Tables::Entry& entry = tables_.entries[node];
        const Interpolation interpolation =
            binding.interpolation <= Interpolation::cubic ? binding.interpolation : Interpolation::linear;
        application.interpolations[std::to_underlying(interpolation)] = true;
        if (binding.channel != Channel::deform) {
            application.scalars.emplace_back(node, binding.channel, interpolation, binding.values.data());
            if (moves_its_node(binding.channel)) application.first_moved = std::min(application.first_moved, node);
        } else if (entry.kind != Kind::mask && entry.vertex_count > 0) {
            const auto [known, is_new] = first_cells_.emplace(&binding, size_of(tables_.cell_blocks));
            if (is_new) add_cells(binding, entry.vertex_count);
            entry.deforms.emplace_back(index, interpolation, known->second);
        }
    }

    void add_cells(const Binding& binding, std::size_t vertices) {
        for (const auto cell : std::views::chunk(binding.values, static_cast<std::ptrdiff_t>(2 * vertices))) {
            const bool is_zero = std::ranges::all_of(cell, [](float number) { return number == 0; });
            tables_.cell_blocks.push_back(is_zero ? absent : size_of(tables_.offsets));
            const std::span<const float> numbers(cell);
            append_blocks(tables_.offsets, is_zero ? 0 : vertices,
                          [&](std::size_t vertex) { return Vec2{numbers[2 * vertex], numbers[2 * vertex + 1]}; });
        }
    }

    void add_pushes() {
        for (const Animation& animation : model_.animations) {
            std::vector<std::uint32_t>& parameters = tables_.lanes.emplace_back();
            for (const Lane& lane : animation.lanes)
                parameters.push_back(index_in(tables_.parameter_by_uuid, lane.parameter));
        }
        for (const Automation& automation : model_.automation)
            for (const Automation::Target& target : automation.targets) {
                const std::uint32_t parameter = index_in(tables_.parameter_by_name, target.parameter);
                if (automation.kind == Automation::Kind::sine && parameter != absent && target.range != Vec2{})
                    tables_.sines.emplace_back(&automation, &target, parameter);
            }
    }

    const Puppet& model_;
    Tables tables_;
    draw::PuppetArt art_;
    std::vector<std::uint32_t> slots_;             ///< From the model's textures to the art's.
    std::vector<std::uint32_t> reaching_{absent};  ///< By node: the group whose effect descends to it.
    std::unordered_map<const Binding*, std::uint32_t> first_cells_;
    std::size_t cells_left_ = most_cage_cells;
};

Result<std::uint32_t> find_by_key(const Value& key, const auto& by_uuid, const StringMap<std::uint32_t>& by_name,
                                  std::string_view what) {
    if (const std::string* name = key.text()) {
        if (const std::uint32_t index = index_in(by_name, *name); index != absent) return index;
        if (const std::uint32_t index = index_in(by_uuid, parse_number<Uuid>(*name).value_or(none)); index != absent)
            return index;
        return fail(ErrorCode::not_found, formatted("the puppet has no {} '{}'{}", what, *name,
                                                    did_you_mean(*name, std::views::keys(by_name))));
    }
    const double* number = key.as<double>();
    if (!number)
        return fail(ErrorCode::bad_value, formatted("a {} is a name or a UUID, not {}", what, key.kind_name()));
    const bool is_uuid = *number >= 0 && *number < none && *number == std::floor(*number);
    if (const std::uint32_t index = is_uuid ? index_in(by_uuid, static_cast<Uuid>(*number)) : absent; index != absent)
        return index;
    return fail(ErrorCode::not_found, formatted("the puppet has no {} with the UUID {}", what, *number));
}

}  // namespace

Rig::Rig(std::shared_ptr<const Puppet> model, std::unique_ptr<const Tables> tables)
    : model_(std::move(model)), tables_(std::move(tables)) {}

Rig::Rig(Rig&&) noexcept = default;
Rig::~Rig() = default;

std::span<const Node* const> Rig::nodes() const { return tables_->nodes; }

Result<std::shared_ptr<const Rig>> compile(std::shared_ptr<const Puppet> model) {
    return model->check().transform([&] {
        auto tables = std::make_unique<const Tables>(RigBuilder(*model).build());
        return std::make_shared<const Rig>(std::move(model), std::move(tables));
    });
}

Result<std::uint32_t> find_parameter(const Rig& rig, const Value& key) {
    return find_by_key(key, rig.tables().parameter_by_uuid, rig.tables().parameter_by_name, "parameter");
}

Result<std::uint32_t> find_node(const Rig& rig, const Value& key) {
    return find_by_key(key, rig.tables().node_by_uuid, rig.tables().node_by_name, "part");
}

}  // namespace osier::puppet
