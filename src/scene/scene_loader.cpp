#include "osier/scene/scene.hpp"
#include "scene/world_state.hpp"

namespace osier {
namespace {

/// A block of another type replaces the instance's root. Where that is only a base of it, the author seldom means so.
void warn_if_root_is_lost(Assets& assets, const SceneNode& host, const Scene& instance) {
    const SceneNode* root = &instance.nodes[instance.root];
    while (!root->type && root->extras && root->extras->instance)
        root = &root->extras->instance->nodes[root->extras->instance->root];
    if (!root->type || root->type == host.type || !root->type->is_a(*host.type)) return;
    assets.diagnostics().warn(host.position,
                              formatted("a plain {} replaces the root of \"{}\" and its fields; did you mean [{}]?",
                                        host.type->name, instance.path, root->type->name));
}

/// Loads a scene with all that it instances, and counts its nodes without expanding them.
class SceneLoader {
public:
    explicit SceneLoader(const Registry& registry) : registry_(&registry) {}

    Result<std::shared_ptr<const Scene>> operator()(Assets& assets, const std::string& path) {
        const Registry::SceneReader* read = registry_->scene_reader(extension_of(path));
        if (!read)
            return fail(ErrorCode::unsupported, "this is neither a scene nor a model",
                        {assets.files().shown_path(path)});
        Result<Scene> scene = (*read)(assets, *registry_, path);
        if (!scene) return fail(scene);

        open_.push_back(scene->path = path);
        bool whole = true;
        for (SceneNode& node : scene->nodes) {
            const bool is_override = node.extras && node.extras->is_override;
            if (node.extras && !node.extras->root_of.is_null()) whole &= load_instance(assets, *node.extras);
            const Scene* instance = node.extras ? node.extras->instance.get() : nullptr;
            if (instance && node.type) warn_if_root_is_lost(assets, node, *instance);
            constexpr std::size_t saturated = std::size_t{1} << 48;
            scene->expanded_size = std::min(saturated, scene->expanded_size + (instance      ? instance->expanded_size
                                                                               : is_override ? 0
                                                                                             : 1));
            if (instance) scene->include_depth = std::max(scene->include_depth, instance->include_depth + 1);
        }
        open_.pop_back();
        if (!whole) return assets.unusable(path);
        return std::make_shared<const Scene>(std::move(*scene));
    }

private:
    /// False after an error. A file that is merely missing leaves the host node as it is.
    bool load_instance(Assets& assets, SceneNode::Extras& host) {
        const std::string path = full_path(*host.root_of.text());
        const auto error = [&](std::string message) {
            assets.diagnostics().error(host.root_of.position, std::move(message));
            return false;
        };
        if (const auto again = std::ranges::find(open_, path); again != open_.end()) {
            std::string chain;
            for (const std::string& link : std::ranges::subrange(again, open_.end())) chain += link + " -> ";
            return error(formatted("root_of makes a cycle: {}{}", chain, path));
        }
        const auto too_deep = [&] {
            return error(formatted("root_of may nest at most {} deep", limits::include_depth));
        };
        if (open_.size() > limits::include_depth) return too_deep();

        const auto loaded = assets.load<Scene>(path);
        if (!loaded) {
            if (loaded.error().code == ErrorCode::reported) return false;
            assets.diagnostics().warn(host.root_of.position,
                                      formatted("cannot load \"{}\": {}", path, loaded.error().text()));
            return true;
        }
        if ((*loaded)->include_depth >= limits::include_depth) return too_deep();
        if (!(*loaded)->names_root)
            return error(
                formatted("\"{}\" needs a line such as $root = @{}", path, (*loaded)->nodes[(*loaded)->root].key));
        host.instance = *loaded;
        return true;
    }

    const Registry* registry_;
    std::vector<std::string> open_;  ///< The files being loaded, outermost first.
};

}  // namespace

void add_scene_loader(Assets& assets, const Registry& registry) { assets.add_loader<Scene>(SceneLoader(registry)); }

}  // namespace osier
