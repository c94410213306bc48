#include "anim/trees/masks.hpp"

#include "osier/anim/bones.hpp"

namespace osier::masks {
namespace {

/// `is_named(name, with_those_below)` is asked about each entry that is text.
bool any_entry(std::span<const Value> entries, const auto& is_named) {
    return entries.empty() || std::ranges::any_of(entries, [&](const Value& entry) {
               const std::string text = entry.text() ? *entry.text() : formatted("{}", *entry.as<double>());
               const bool has_star = text.ends_with("/*");
               return is_named(std::string_view(text).substr(0, text.size() - (has_star ? 2 : 0)), has_star);
           });
}

}  // namespace

bool takes_object(std::span<const Value> entries, std::string_view object) {
    return any_entry(entries, [&](std::string_view name, bool) { return name == object; });
}

bool takes_field(std::span<const Value> entries, std::string_view field) {
    return any_entry(entries, [&](std::string_view name, bool) {
        return equal_ignoring_case(equal_ignoring_case(name, "rotation_deg") ? "rotation" : name,
                                   field.substr(0, field.find('[')));
    });
}

bool takes_bone(std::span<const Value> entries, const Skeleton& skeleton, std::uint32_t bone) {
    return any_entry(entries, [&](std::string_view name, bool with_those_below) {
        const int index = parse_number<int>(name).value_or(-1), source = source_node_of(name);
        int here = static_cast<int>(bone);
        for (std::size_t height = 0; here >= 0 && here < std::ssize(skeleton.bones) && height < skeleton.bones.size();
             ++height) {
            const Bone& met = skeleton.bones[static_cast<std::size_t>(here)];
            if (met.name == name || here == index || (source >= 0 && met.source_node == source)) return true;
            here = with_those_below ? met.parent : -1;
        }
        return false;
    });
}

bool takes_node(std::span<const Value> entries, const World& world, NodeId node) {
    return any_entry(entries, [&](std::string_view name, bool with_those_below) {
        const int source = source_node_of(name);
        for (NodeId here = node; here; here = with_those_below ? world.parent(here) : NodeId{}) {
            if (world.name(here) == name || (source >= 0 && world.source_node(here) == source)) return true;
            const std::optional<BoneId> bone = with_those_below ? attached_bone(world, here) : std::nullopt;
            if (const Value entry = formatted("{}/*", name); bone)
                return takes_bone({&entry, 1}, *bones_of(world, bone->skeleton), bone->index);
        }
        return false;
    });
}

}  // namespace osier::masks
