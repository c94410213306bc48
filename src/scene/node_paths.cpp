#include "osier/scene/node_paths.hpp"

#include "osier/scene/shell.hpp"

namespace osier {
namespace {

constexpr std::string_view id_middle = "-0000-4000-8000-0000";

std::optional<NodeId> parse_entity_id(std::string_view text) {
    constexpr std::size_t digits = 8;
    if (text.size() != 2 * digits + id_middle.size() || text.substr(digits, id_middle.size()) != id_middle)
        return std::nullopt;
    const auto read = [](const char* first, std::uint32_t& number) {
        return std::from_chars(first, first + digits, number, 16).ptr == first + digits;
    };
    NodeId node;
    return read(&text.front(), node.index) && read(&text[text.size() - digits], node.generation) ? std::optional(node)
                                                                                                 : std::nullopt;
}

Result<NodeId> resolve_in_scene(const World& world, std::string_view path) {
    const Shell& shell = world.system<Shell>();
    const std::string_view scene = path.substr(0, path.find('/'));
    if (scene != stem_of(shell.scene.path))
        return fail(ErrorCode::not_found, formatted("the scene is '{}', not '{}'", stem_of(shell.scene.path), scene));
    if (scene == path) return world.valid(shell.scene.root) ? shell.scene.root : World::root();

    NodeId here = World::root();
    for (const auto part : std::views::split(path.substr(scene.size() + 1), '/')) {
        const std::string_view name(part);
        const auto is_named = [&](NodeId child) { return world.name(child) == name; };
        // The scene's root may be left out.
        if (here == World::root() && world.valid(shell.scene.root) &&
            std::ranges::none_of(world.children(here), is_named))
            here = shell.scene.root;
        const auto count = std::ranges::count_if(world.children(here), is_named);
        if (count > 1)
            return fail(ErrorCode::not_found,
                        formatted("'{}' is ambiguous: {} nodes there are named '{}'", path, count, name));
        if (count == 0)
            return fail(ErrorCode::not_found,
                        formatted("there is no node '{}'{}", path,
                                  did_you_mean(name, world.children(here), [&](NodeId id) { return world.name(id); })));
        auto children = world.children(here);
        here = *std::ranges::find_if(children, is_named);
    }
    return here;
}

/// Tries each start of the path, longest first, as the node that holds a part. A part's name may have dots.
NodeId make_for_part(World& world, std::string_view path, NodeId from, const auto& find) {
    constexpr int most_cuts = 64;
    std::size_t cut = path.size();
    for (int tries = 0; cut != std::string_view::npos && tries < most_cuts; ++tries) {
        cut = cut == 0 ? std::string_view::npos : path.find_last_of("/.", cut - 1);
        const NodeId holder = cut == std::string_view::npos ? from : find(path.substr(0, cut));
        for (const Registry::NodeFinder finder : world.registry().node_finders())
            if (const NodeId made = holder ? finder(world, holder, path.substr(cut + 1)) : NodeId{}) return made;
    }
    return {};
}

}  // namespace

std::string entity_id(NodeId node) { return formatted("{:08x}{}{:08x}", node.index, id_middle, node.generation); }

Result<NodeId> resolve_node(const World& world, std::string_view text) {
    if (const std::optional<NodeId> id = parse_entity_id(text))
        return world.valid(*id) ? Result<NodeId>(*id) : fail(ErrorCode::stale_node, "that node was destroyed");
    if (text.starts_with(scene_scheme)) return resolve_in_scene(world, text.substr(scene_scheme.size()));
    if (const NodeId found = world.find(text)) return found;

    if (equal_ignoring_case(text, "Game.scene") || equal_ignoring_case(text, "rustic.game.Scene")) return World::root();
    std::string path(text);
    for (const std::string_view prefix : {"rustic.", "game.scene."})
        if (lower_ascii(path).starts_with(prefix)) path.erase(0, prefix.size());
    if (!path.contains('/')) std::ranges::replace(path, '.', '/');
    if (const NodeId found = path == text ? NodeId{} : world.find(path)) return found;
    if (const auto found = resolve_in_scene(world, path); found && path.contains('/')) return found;
    return fail(ErrorCode::not_found, formatted("there is no node '{:.200}'", text));
}

Result<NodeId> resolve_or_make(World& world, std::string_view text) {
    Result<NodeId> found = resolve_node(world, text);
    if (found || found.error().code != ErrorCode::not_found) return found;
    const NodeId made = make_for_part(world, text, World::root(), [&](std::string_view start) {
        return resolve_node(world, start).value_or(NodeId{});
    });
    return made ? made : found;
}

NodeId find_or_make(World& world, std::string_view path, NodeId from) {
    const NodeId found = world.find(path, from);
    return found ? found
                 : make_for_part(world, path, from, [&](std::string_view start) { return world.find(start, from); });
}

}  // namespace osier
