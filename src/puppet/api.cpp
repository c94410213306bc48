#include "osier/scene/api.hpp"

#include "puppet/module.hpp"

namespace osier {
namespace {

/// A name or a UUID.
struct PuppetKey {
    Value value;
};

}  // namespace

template <>
struct Codec<PuppetKey> {
    static ApiType api_type() {
        return {ApiType::Kind::either, {}, {{ApiType::Kind::string}, {ApiType::Kind::integer}}};
    }
    static bool decode(const Value& value, Decoder& decoder, PuppetKey& output) {
        output.value = value;
        const double* number = value.as<double>();
        return value.text() || (number && std::isfinite(*number)) || decoder.reject(value, "a name or a UUID");
    }
};

namespace puppet {
namespace {

struct ParameterInfo {
    std::string name;
    std::int64_t uuid = 0;
    int axes = 1;
    Vec2 min, max, defaults;
};

void describe(RecordType<ParameterInfo>& record) {
    using I = ParameterInfo;
    record.named("PuppetParam").member("name", &I::name).member("uuid", &I::uuid).member("axes", &I::axes);
    record.member("min", &I::min).member("max", &I::max).member("defaults", &I::defaults);
}

struct PartInfo {
    std::string name, type;
    std::int64_t uuid = 0;
    std::optional<std::int64_t> parent;
};

void describe(RecordType<PartInfo>& record) {
    using I = PartInfo;
    record.named("PuppetPart").member("name", &I::name).member("type", &I::type).member("uuid", &I::uuid);
    record.member("parent?", &I::parent);
}

std::vector<ParameterInfo> parameter_infos(const Rig* rig) {
    std::vector<ParameterInfo> infos;
    for (const Parameter& own : rig->model().parameters)
        infos.emplace_back(own.name, own.uuid, own.is_vec2 ? 2 : 1, own.min, own.max, own.defaults);
    return infos;
}

std::vector<PartInfo> part_infos(const Rig* rig) {
    std::vector<PartInfo> infos;
    for (const Node* node : rig->nodes()) {
        infos.emplace_back(node->name, std::string(node->type_id()), node->uuid);
        if (const Node* parent = rig->model().parent_of(*node)) infos.back().parent = parent->uuid;
    }
    return infos;
}

Result<std::uint32_t> parameter_index(const World& world, NodeId node, const Value& key) {
    return rig_of(world, node).and_then([&](const Rig* rig) { return find_parameter(*rig, key); });
}

Result<std::uint32_t> part_index(const World& world, NodeId node, const Value& key) {
    return rig_of(world, node).and_then([&](const Rig* rig) { return find_node(*rig, key); });
}

}  // namespace

Result<void> set_parameter(World& world, NodeId node, const Value& key, Vec2 value) {
    if (!std::isfinite(value.x) || !std::isfinite(value.y))
        return fail(ErrorCode::bad_value, "a parameter takes finite numbers");
    return parameter_index(world, node, key).transform([&](std::uint32_t index) {
        edit_state(world, node)->set_parameter(index, value);
    });
}

Result<Vec2> parameter(const World& world, NodeId node, const Value& key) {
    return parameter_index(world, node, key).transform([&](std::uint32_t at) {
        return state_of(world, node)->values[at];
    });
}

Result<Affine3> part_matrix(const World& world, NodeId node, const Value& key) {
    return part_index(world, node, key).transform([&](std::uint32_t index) {
        return world.world_matrix(node) * flip_y * pose_of(world, node)->matrix(index) * flip_y;
    });
}

void add_puppet_api(Api& api) {
    api.module("Node")
        .add("setParam(self, param, x, y)",
             "Sets a parameter of a Puppet2D, by name or UUID. Without `y`, that axis stays as it is.",
             [](Call& call, NodeId self, const PuppetKey& key, float x, std::optional<float> y) {
                 return parameter(call.world, self, key.value).and_then([&](Vec2 now) {
                     return set_parameter(call.world, self, key.value, {x, y.value_or(now.y)});
                 });
             })
        .add("getParam(self, param)", "Its value, without what animations add to it or multiply it by.",
             [](Call& call, NodeId self, const PuppetKey& key) { return parameter(call.world, self, key.value); })
        .add("listParams(self)", "The parameters of a Puppet2D.",
             [](Call& call, NodeId self) { return rig_of(call.world, self).transform(parameter_infos); })
        .add("listParts(self)", "The nodes inside a Puppet2D, depth first.",
             [](Call& call, NodeId self) { return rig_of(call.world, self).transform(part_infos); })
        .add("partPosition(self, part)", "Where one of those is, in the world.",
             [](Call& call, NodeId self, const PuppetKey& key) {
                 return part_matrix(call.world, self, key.value).transform([](const Affine3& matrix) {
                     return Vec2{matrix.origin().x, matrix.origin().y};
                 });
             });
}

}  // namespace puppet
}  // namespace osier
