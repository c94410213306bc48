#include "engine/json_values.hpp"
#include "osier/engine/reports.hpp"
#include "osier/puppet/nodes.hpp"
#include "osier/ui/ui.hpp"

namespace osier {
namespace {

void write_fields(JsonWriter& json, const World& world, NodeId id, const TypeInfo& type) {
    if (type.base) write_fields(json, world, id, *type.base);
    for (const Field& field : type.fields)
        if (world.type_of(id)->find_field(field.name) == &field)
            write_value(json.key(field.name), field.get(world, id), world);
}

void write_bones(JsonWriter& json, const World& world, NodeId id, const Handle<Skeleton>& skeleton) {
    json.key("bones").begin_array();
    const Affine3 place = world.world_matrix(id);
    if (skeleton)
        for (const auto& [bone, matrix] : std::views::zip(skeleton->bones, bone_matrices(world, id)))
            json.begin_object()
                .key("name")
                .string(bone.name)
                .key("world")
                .numbers((place * matrix).column_major())
                .end_object();
    json.end_array();
}

void write_parts(JsonWriter& json, puppet::Pose* pose) {
    json.key("parts").begin_object();
    for (std::uint32_t index = 0; pose && index < pose->rig()->nodes().size(); ++index) {
        const puppet::Node* node = pose->rig()->nodes()[index];
        if (!dynamic_cast<const puppet::Part*>(node) || !pose->is_enabled(index)) continue;
        json.key(std::to_string(node->uuid)).begin_object().key("zsort").number(pose->zsort(index));
        json.key("vertices").begin_array();
        for (const Vec2 vertex : pose->vertices(index)) json.number(vertex.x).number(vertex.y);
        json.end_array().end_object();
    }
    json.end_object();
}

void write_node(JsonWriter& json, const World& world, NodeId id, std::string_view path) {
    const TypeInfo& type = *world.type_of(id);
    json.begin_object().key("name").string(world.name(id)).key("path").string(path).key("type").string(type.name);
    json.key("tags").begin_array();
    for (const std::string_view tag : world.tags(id)) json.string(tag);
    json.end_array();
    if (const Scripts* scripts = world.scripts(id)) {
        write_value(json.key("script"), encode(scripts->paths), world);
        write_value(json.key("script_vars"), scripts->variables, world);
    }
    write_fields(json.key("fields").begin_object(), world, id, type);
    json.end_object();
    if (type.space != Space::none) json.key("world").numbers(world.world_matrix(id).column_major());
    if (const auto rect = window_rect(world, id)) write_value(json.key("rect"), *rect, world);
    if (world.get<Skeleton3D>(id) || world.get<Skeleton2D>(id)) write_bones(json, world, id, bones_of(world, id));
    if (world.get<Puppet2D>(id)) write_parts(json, puppet::pose_of(world, id));
    json.end_object();
}

/// Calls `visit(id, path)` in tree order.
void for_each_path(const World& world, const auto& visit) {
    std::string path;
    std::vector<std::pair<NodeId, std::size_t>> ancestors{{World::root(), 0}};  // With the length of each one's path.
    for (const NodeId id : world.descendants()) {
        while (ancestors.back().first != world.parent(id)) ancestors.pop_back();
        path.resize(ancestors.back().second);
        path.append(ancestors.size() > 1 ? "/" : "").append(world.name(id));
        ancestors.emplace_back(id, path.size());
        visit(id, path);
    }
}

}  // namespace

void write_value(JsonWriter& json, const Value& value, const World& world) {
    if (const auto* flag = value.as<bool>()) {
        json.boolean(*flag);
    } else if (const auto* number = value.as<double>()) {
        json.number(*number);
    } else if (value.text()) {
        json.string(*value.text());
    } else if (!value.components().empty()) {
        json.numbers(value.components());
    } else if (const auto* node = value.as<NodeId>(); node && world.valid(*node)) {
        json.string(world.path(*node));
    } else if (const auto* list = value.as<List>()) {
        json.begin_array();
        for (const Value& item : *list) write_value(json, item, world);
        json.end_array();
    } else if (const auto* map = value.as<Map>()) {
        json.begin_object();
        for (const Entry& entry : *map) write_value(json.key(entry.key), entry.value, world);
        json.end_object();
    } else {
        json.null();
    }
}

Result<std::string> dump_json(const World& world) {
    std::size_t path_bytes = 0;
    for_each_path(world, [&](NodeId, std::string_view path) { path_bytes += path.size(); });
    if (path_bytes > limits::binary_file_bytes)
        return fail(ErrorCode::over_limit,
                    "the tree is too deep to dump: its paths alone would be over the limit of 2 GiB");

    JsonWriter json;
    json.begin_object().key("frame").integer(world.frame()).key("time").number(world.time());
    json.key("hash").string(formatted("{:016x}", world.hash())).key("nodes").begin_array();
    for_each_path(world, [&](NodeId id, std::string_view path) { write_node(json, world, id, path); });
    return json.end_array().end_object().finish();
}

}  // namespace osier
