#include "osier/assets/model.hpp"

#include "osier/core/files.hpp"

namespace osier {

Skeleton Model::skeleton(std::size_t first, std::size_t count) const {
    Skeleton result;
    std::vector<int> bone_of(nodes.size(), -1);
    const auto bone_for = [&](std::size_t node) {
        if (bone_of[node] < 0) {
            bone_of[node] = static_cast<int>(result.bones.size());
            result.bones.push_back({nodes[node].name, -1, nodes[node].transform, static_cast<int>(node)});
        }
        return bone_of[node];
    };
    for (const Skin& skin : std::span(skins).subspan(first, count))
        for (std::uint32_t& joint : result.skins.emplace_back(skin).bones)
            joint = static_cast<std::uint32_t>(bone_for(joint));
    // The list grows as it is walked, by the ancestors that are not joints.
    for (std::size_t bone = 0; bone < result.bones.size(); ++bone) {  // NOLINT(modernize-loop-convert)
        const int parent = nodes[static_cast<std::size_t>(result.bones[bone].source_node)].parent;
        const int parent_bone = parent < 0 ? -1 : bone_for(static_cast<std::size_t>(parent));
        result.bones[bone].parent = parent_bone;
    }
    return result;
}

bool is_model_file(std::string_view file) {
    const std::string extension = extension_of(file);
    return extension == ".glb" || extension == ".gltf" || extension == ".fbx";
}

Selector Selector::parse(std::string_view path) {
    if (!path.ends_with(']')) return {path};
    // An item's name may hold any character, so look for the colon that follows the file's.
    for (std::size_t colon = path.find(':'); colon != std::string_view::npos; colon = path.find(':', colon + 1)) {
        const std::size_t open = path.find('[', colon);
        if (open != std::string_view::npos && is_model_file(path.substr(0, colon)))
            return {path.substr(0, colon), path.substr(colon + 1, open - colon - 1),
                    path.substr(open + 1, path.size() - open - 2)};
    }
    return {path};
}

}  // namespace osier
