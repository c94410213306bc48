#include "osier/assets/skeleton.hpp"

#include "osier/core/files.hpp"
#include "osier/core/strings.hpp"
#include "osier/text/parser.hpp"
#include "osier/text/printer.hpp"

namespace osier {
namespace {

constexpr std::array bone_keys{"parent",       "rest_pos",          "rest_scale",      "rest_rot",
                               "rest_rot_deg", "rest_rotation_deg", "inv_pos",         "inv_scale",
                               "inv_rot",      "inv_rot_deg",       "inv_rotation_deg"};

bool read_planar_key(text::Parser& parser, std::string_view key, const Value& value, Transform3D& transform) {
    if (key.contains("_rot")) {
        if (!value.as<double>()) return parser.error(value.position, formatted("'{}' takes an angle", key));
        const auto angle = static_cast<float>(*value.as<double>());
        transform.rotation = normalize(axis_angle({0, 0, 1}, key.ends_with("_deg") ? to_radians(angle) : angle));
        return true;
    }
    const auto* vector = value.as<Vec2>();
    if (!vector) return parser.error(value.position, formatted("'{}' takes (x, y)", key));
    Vec3& part = key.ends_with("_pos") ? transform.position : transform.scale;
    part = {vector->x, vector->y, part.z};
    return true;
}

bool read_bone_key(text::Parser& parser, bool is_planar, Bone& bone, Transform3D& inverse_bind) {
    const auto key = parser.expect_word("a key or [/bone]");
    const auto value = key && parser.expect('=') ? parser.value() : std::nullopt;
    if (!key || !value) return false;
    if (!std::ranges::contains(bone_keys, key->text))
        return parser.error(key->position,
                            formatted("a bone has no key '{}'{}", key->text, did_you_mean(key->text, bone_keys)));

    Transform3D& transform = key->text.starts_with("inv") ? inverse_bind : bone.rest;
    const auto* vector = value->as<Vec3>();
    if (key->text == "parent") {
        if (!value->as<double>()) return parser.error(value->position, "'parent' takes a bone's index, or -1");
        bone.parent = static_cast<int>(std::clamp(*value->as<double>(), -1.0, 1e9));
    } else if (is_planar) {
        return read_planar_key(parser, key->text, *value, transform);
    } else if (key->text.ends_with("_rot")) {
        if (!value->as<Vec4>()) return parser.error(value->position, formatted("'{}' takes (x, y, z, w)", key->text));
        transform.rotation = unit_quat(*value->as<Vec4>());
    } else if (!vector) {
        return parser.error(value->position, formatted("'{}' takes (x, y, z)", key->text));
    } else if (key->text.ends_with("_deg")) {
        transform.rotation = from_euler_degrees(*vector);
    } else {
        (key->text.ends_with("_pos") ? transform.position : transform.scale) = *vector;
    }
    return true;
}

bool expect_bone_word(text::Parser& parser) {
    if (parser.peek().text != "bone") return parser.unexpected("'bone'");
    parser.take();
    return true;
}

bool read_bone(text::Parser& parser, Skeleton& skeleton) {
    if (!parser.expect('[') || !expect_bone_word(parser)) return false;
    const auto name = parser.name("the bone's name");
    if (!name) return false;
    Bone& bone = skeleton.bones.emplace_back(name->text() ? *name->text() : text::print(*name));
    if (!parser.expect(']')) return false;
    Transform3D inverse_bind;
    while (!parser.at_end() && !parser.at('['))
        parser.recovering([&] { return read_bone_key(parser, skeleton.is_planar, bone, inverse_bind); });
    Skin& skin = skeleton.skins[0];
    skin.bones.push_back(static_cast<std::uint32_t>(skeleton.bones.size() - 1));
    skin.inverse_bind.push_back(inverse_bind.matrix());
    return parser.expect('[') && parser.expect('/') && expect_bone_word(parser) && parser.expect(']');
}

}  // namespace

int source_node_of(std::string_view name) {
    return name.starts_with("node_") ? std::max(parse_number<int>(name.substr(5)).value_or(-1), -1) : -1;
}

int Skeleton::find(std::string_view name) const {
    auto found = std::ranges::find(bones, name, &Bone::name);
    if (const int node = source_node_of(name); found == bones.end() && node >= 0)
        found = std::ranges::find(bones, node, &Bone::source_node);
    return found == bones.end() ? -1 : static_cast<int>(found - bones.begin());
}

std::vector<std::uint32_t> Skeleton::by_depth() const {
    std::vector<std::vector<std::uint32_t>> children(bones.size());
    std::vector<std::uint32_t> order;
    for (std::uint32_t bone = 0; bone < bones.size(); ++bone) {
        const int parent = bones[bone].parent;
        if (parent < std::ssize(bones))
            (parent < 0 ? order : children[static_cast<std::size_t>(parent)]).push_back(bone);
    }
    for (std::size_t next = 0; next < order.size(); ++next) order.append_range(children[order[next]]);
    return order;
}

std::optional<Skeleton> parse_skeleton(const Source& source, Diagnostics& diagnostics) {
    text::Parser parser(source, diagnostics);
    Skeleton skeleton{.skins = {Skin{}}, .is_planar = extension_of(source.path) == ".pskel2d"};
    std::vector<Position> positions;
    while (!parser.at_end()) {
        const Position start = parser.peek().position;
        if (!read_bone(parser, skeleton)) parser.skip_line();
        positions.resize(skeleton.bones.size(), start);
    }
    if (skeleton.bones.empty() && !parser.failed()) parser.error({source.file}, "the file has no bones");

    std::vector<bool> rooted(skeleton.bones.size());
    for (const std::uint32_t bone : skeleton.by_depth()) rooted[bone] = true;
    for (std::size_t bone = 0; bone < rooted.size(); ++bone)
        if (!rooted[bone]) parser.error(positions[bone], "this bone's parents are out of range or form a cycle");
    return parser.failed() ? std::nullopt : std::optional(std::move(skeleton));
}

}  // namespace osier
