#include "osier/scene/node_paths.hpp"
#include "osier/scene/shell.hpp"
#include "scene/api/modules.hpp"

namespace osier {
namespace {

using MaybeNode = std::optional<NodeId>;

MaybeNode if_any(NodeId node) { return node ? MaybeNode(node) : std::nullopt; }

struct NodeQuery {
    std::string type, base, name, tag;
    MaybeNode under;
};

void describe(RecordType<NodeQuery>& record) {
    using Q = NodeQuery;
    record.named("Query")
        .member("type?", &Q::type)
        .member("base?", &Q::base)
        .member("name?", &Q::name)
        .member("tag?", &Q::tag)
        .member("under?", &Q::under);
}

Result<std::vector<NodeId>> run_query(Call& call, const NodeQuery& query) {
    for (const std::string& type : {query.type, query.base})
        if (!type.empty() && !call.world.registry().find_type(type))
            return fail(ErrorCode::not_found, "in 'query', " + call.world.registry().no_such_type(type));
    return call.world.query({query.type, query.base, query.name, query.tag, query.under.value_or(NodeId{})});
}

Result<void> need_transform(const World& world, NodeId node) {
    if (world.type_of(node)->space != Space::none) return {};
    return fail(ErrorCode::unsupported,
                formatted("'{}' is a {}, which has no transform", world.name(node), world.type_of(node)->name));
}

Vector in_space_of(const World& world, NodeId node, Vec3 vector) {
    return {vector, world.type_of(node)->space == Space::plane};
}

/// Calls `use` with the node's world matrix, if it has one.
template <class Use>
auto with_world_matrix(Call& call, NodeId node, Use use) {
    return need_transform(call.world, node).transform([&] { return use(call.world.world_matrix(node)); });
}

/// Lets `change` alter the node's transform in the world. The parts that it leaves alone stay exactly as they are.
Result<void> edit_in_world(World& world, NodeId node, const auto& change) {
    if (auto has = need_transform(world, node); !has) return has;
    const Transform3D before = Transform3D::from_matrix(world.world_matrix(node));
    Transform3D after = before;
    change(after);
    const bool only_moves = after.rotation == before.rotation && after.scale == before.scale;
    if (has_parts(world, node)) {
        const Transform3D local = Transform3D::from_matrix(inverse(frame_of(world, node)) * after.matrix());
        const Result<void> moved = world.set(node, "position", local.position);
        return only_moves ? moved
                          : moved.and_then([&] { return world.set(node, "rotation", local.rotation); }).and_then([&] {
                                return world.set(node, "scale", local.scale);
                            });
    }
    if (only_moves ? world.set_world_position(node, after.position) : world.set_world_matrix(node, after.matrix()))
        return {};
    return fail(ErrorCode::bad_value, "the node's parent is scaled to nothing");
}

Result<void> set_world_rotation(World& world, NodeId node, Quat rotation) {
    return need_transform(world, node).and_then([&] {
        return world.set(node, "rotation",
                         conjugate(Transform3D::from_matrix(frame_of(world, node)).rotation) * rotation);
    });
}

Result<void> look_at(Call& call, NodeId node, Vector point, std::optional<Vec3> up) {
    const Vec3 way = point.xyz - call.world.world_position(node);
    if (way == Vec3{}) return fail(ErrorCode::bad_value, "'point' is where the node is");
    return set_world_rotation(call.world, node,
                              call.world.get<Node2D>(node) ? axis_angle({0, 0, 1}, std::atan2(way.y, way.x))
                                                           : look_rotation(way, up.value_or(Vec3{0, 1, 0})));
}

template <Vec3 Transform3D::* part>
bool set_vector_quickly(World& world, NodeId node, Vec3 value) {
    if (!world.is_3d(node) || has_parts(world, node)) return false;
    world.write_vector(part, node, value);
    return true;
}

/// `setPosition` and `getPosition`, or the same for the scale.
template <Vec3 Transform3D::* part>
void add_vector_methods(ApiModule& nodes, std::string_view word) {
    const std::string field = lower_ascii(word);
    nodes.add(formatted("set{}(self, x, y, z)", word),
              formatted("Sets the local {} with no vector made. `x` may be a vector.", field),
              [field](Call& call, NodeId node, const Mixable& x, std::optional<float> y,
                      std::optional<float> z) -> Result<void> {
                  if (!x.value.as<double>()) return call.world.set(node, field, x.value);
                  if (!y || (!z && call.world.is_3d(node)))
                      return fail(ErrorCode::bad_value, formatted("'{}' takes a number, not nothing", y ? 'z' : 'y'));
                  float first = 0;
                  if (!call.read(1, first)) return call.result;
                  return call.world.set(node, field, Vec3{first, *y, z.value_or(0)});
              });
    nodes.last().quick = set_vector_quickly<part>;
    nodes.add(formatted("get{}(self)", word), formatted("The numbers of the local {}, with no vector made.", field),
              [field](Call& call, NodeId node) {
                  return call.world.get(node, field).transform([](const Value& vector) {
                      return Spread<float>{{std::from_range, vector.components()}};
                  });
              });
}

void add_transform_methods(ApiModule& nodes) {
    add_vector_methods<&Transform3D::position>(nodes, "Position");
    add_vector_methods<&Transform3D::scale>(nodes, "Scale");
    nodes
        .add("worldPosition(self)", "Always current. A 2D node gives two numbers.",
             [](Call& call, NodeId node) {
                 return with_world_matrix(
                     call, node, [&](const Affine3& map) { return in_space_of(call.world, node, map.origin()); });
             })
        .add("worldRotation(self)", "For a 2D node, a turn about z.",
             [](Call& call, NodeId node) {
                 return with_world_matrix(call, node,
                                          [](const Affine3& map) { return Transform3D::from_matrix(map).rotation; });
             })
        .add("worldTransform(self)", "Shear is lost.",
             [](Call& call, NodeId node) { return with_world_matrix(call, node, Transform3D::from_matrix); })
        .add("setWorldPosition(self, position)", "Sets the local position that gives it.",
             [](Call& call, NodeId node, Vector position) {
                 return edit_in_world(call.world, node, [&](Transform3D& place) { place.position = position.xyz; });
             })
        .add("setWorldRotation(self, rotation)", "Sets the local rotation that gives it.",
             [](Call& call, NodeId node, Rotation rotation) { return set_world_rotation(call.world, node, rotation); })
        .add("setWorldTransform(self, transform)", "Sets the local transform that gives it.",
             [](Call& call, NodeId node, const Transform3D& transform) {
                 return edit_in_world(call.world, node, [&](Transform3D& place) { place = transform; });
             })
        .add("lookAt(self, point, up)", "Faces -z, or in 2D +x, to a point of the world at once.", look_at)
        .add("toWorld(self, point)", "From the node's space to the world's.",
             [](Call& call, NodeId node, Vector point) {
                 return with_world_matrix(call, node, [&](const Affine3& map) {
                     return in_space_of(call.world, node, map.point(point.xyz));
                 });
             })
        .add("toLocal(self, point)", "From the world's space to the node's.",
             [](Call& call, NodeId node, Vector point) {
                 return with_world_matrix(call, node, [&](const Affine3& map) {
                     return in_space_of(call.world, node, inverse(map).point(point.xyz));
                 });
             })
        .add("forward(self)", "Where it faces in the world, with length 1: its -z, or in 2D its +x.",
             [](Call& call, NodeId node) {
                 return with_world_matrix(call, node, [&](const Affine3& map) {
                     return in_space_of(call.world, node,
                                        normalize(call.world.is_3d(node) ? -map.z_axis() : map.x_axis()));
                 });
             });
}

void add_tree_methods(ApiModule& nodes) {
    nodes
        .add("isValid(self)", "False once it is destroyed, when any other use of it is an error.",
             [](Call& call, const Value& node) {
                 return node.text() ? resolve_node(call.world, *node.text()).has_value()
                                    : node.as<NodeId>() && call.world.valid(*node.as<NodeId>());
             })
        .add("type(self)", "The name of its type.",
             [](Call& call, NodeId node) { return call.world.type_of(node)->name; })
        .add("isA(self, type)", "Whether it is of that type, or of one derived from it.",
             [](Call& call, NodeId node, const std::string& name) -> Result<bool> {
                 const TypeInfo* type = call.world.registry().find_type(name);
                 if (!type) return fail(ErrorCode::not_found, "in 'type', " + call.world.registry().no_such_type(name));
                 return call.world.type_of(node)->is_a(*type);
             })
        .add("path(self)", "Such as `Hall/Door`.", [](Call& call, NodeId node) { return call.world.path(node); })
        .add("parent(self)", "Nil only for the game's root.",
             [](Call& call, NodeId node) { return if_any(call.world.parent(node)); })
        .add("children(self)", "In order.",
             [](Call& call, NodeId node) { return call.world.children(node) | std::ranges::to<std::vector>(); })
        .add("find(self, path)",
             "By a path from this node, where `..` goes up and each name may be any descendant's. A bone is found "
             "as an attachment that stands for it.",
             [](Call& call, NodeId node, const std::string& path) {
                 return if_any(find_or_make(call.world, path, node));
             })
        .add("hasTag(self, tag)", "`node.tags` lists them all.",
             [](Call& call, NodeId node, const std::string& tag) { return call.world.has_tag(node, tag); })
        .add("addTag(self, tag)", "Does nothing if it has it.",
             [](Call& call, NodeId node, const std::string& tag) { call.world.add_tag(node, tag); })
        .add("removeTag(self, tag)", "Does nothing if it lacks it.",
             [](Call& call, NodeId node, const std::string& tag) { call.world.remove_tag(node, tag); })
        .add("reparent(self, parent, keepWorld = false)",
             "Makes it the last child of `parent`, or of the game's root. A cycle is an error.",
             [](Call& call, NodeId node, MaybeNode parent, bool keep) {
                 return call.world.reparent(node, parent.value_or(World::root()), keep ? Keep::world : Keep::local);
             })
        .add("clone(self, parent, fields = {})",
             "Copies it and all under it, with their scripts, by default beside it.",
             [](Call& call, NodeId node, MaybeNode parent, const Map& fields) {
                 return finish_node(call.world, call.world.clone(node, parent.value_or(call.world.parent(node))),
                                    fields);
             })
        .add("destroy(self)", "With all under it, at once. Their scripts stop first.",
             [](Call& call, NodeId node) -> Result<void> {
                 if (node == World::root()) return fail(ErrorCode::bad_value, "the game's root cannot be destroyed");
                 call.world.destroy(node);
                 return {};
             })
        .canonical(Receiver::node);
}

void add_data_methods(ApiModule& nodes) {
    nodes
        .add("get(self, name)", "A field or a part of one, such as `position.x` or `surfaces[0].modulate`.",
             [](Call& call, NodeId node, const std::string& name) { return get_property(call.world, node, name); })
        .add("set(self, name, value)", "Writes what `get` reads.",
             [](Call& call, NodeId node, const std::string& name, const Value& value) {
                 return set_property(call.world, node, name, value);
             })
        .add("getVar(self, name)", "A copy of one of its `script_vars`, or nil.",
             [](Call& call, NodeId node, const std::string& name) {
                 const Value* value = script_variable(call.world, node, name);
                 return value ? *value : Value{};
             })
        .add("setVar(self, name, value)", "Stores a copy among its `script_vars`.",
             [](Call& call, NodeId node, const std::string& name, Value value) {
                 call.world.set_script_variable(node, name, std::move(value));
             })
        .add("call(self, name, ...)",
             "Runs a function of the node's script now, and returns its results. Tables are copied both ways.",
             [](Call& call, NodeId node, const std::string& name,
                const Spread<Value>& arguments) -> Result<Spread<Value>> {
                 if (!call.world.script_runner()) return fail(ErrorCode::unsupported, "this world runs no scripts");
                 return call.world.script_runner()->call(node, name, arguments.items).transform([](List results) {
                     return Spread<Value>{std::move(results)};
                 });
             });
}

void add_scene_functions(ApiModule& scene) {
    scene.add("self()", "The node that the calling script is on.", [](Call& call) { return call.caller.owner.node; })
        .add("root()", "The root of the current scene.",
             [](Call& call) { return if_any(call.world.system<Shell>().scene.root); })
        .add("find(path)", "By a path, a name or an entity id; nil if there is none.",
             [](Call& call, const Value& path) -> Result<MaybeNode> {
                 if (const auto* node = path.as<NodeId>()) return if_any(call.world.valid(*node) ? *node : NodeId{});
                 if (!path.text()) return call.reject(path, "a path"), fail(call.result);
                 return if_any(resolve_or_make(call.world, *path.text()).value_or(NodeId{}));
             })
        .add("query(query = {})", "The nodes that meet every condition given, in tree order.", run_query)
        .add("create(type, parent, fields = {})",
             "Makes a node. `fields` may also hold `name`, `tags`, `script` and `script_vars`.",
             [](Call& call, const std::string& type, MaybeNode parent, const Map& fields) {
                 return finish_node(call.world, call.world.create(type, parent.value_or(World::root()), type), fields);
             })
        .add("spawn(source, parent, fields = {}, variables = {})",
             "Instances a scene or model. Its root gets the fields and variables, and then its scripts start, before "
             "this returns.",
             [](Call& call, const std::string& source, MaybeNode parent, Map fields, Map variables) {
                 if (!variables.empty()) fields.emplace_back("script_vars", std::move(variables));
                 return finish_node(call.world, spawn(call.world, source, parent.value_or(World::root())), fields);
             });
}

}  // namespace

void add_node_api(Api& api) {
    add_scene_functions(api.module(
        "Scene", "Finds and makes nodes, and changes the scene. With no parent, a node goes under the game's root."));
    ApiModule& nodes = api.module("Node",
                                  "The methods of every node. Its fields are properties, as are `name`, `id`, `tags`, "
                                  "`script` and `script_vars`.");
    add_tree_methods(nodes);
    add_data_methods(nodes);
    add_transform_methods(nodes);
}

}  // namespace osier
