#include <entt/entity/registry.hpp>

#include "hierarchy.hpp"

namespace osier::bench {
namespace {

struct Link {
    entt::entity parent = entt::null;
    std::uint32_t depth = 0;
    std::uint32_t parent_row = 0;  ///< Cached at each sort, which saves a sparse look-up for every node.
};
struct Dirty {
    bool is = true;
};

/// Pools sorted by depth, and walked in step.
class EnttHierarchy final : public Hierarchy {
public:
    explicit EnttHierarchy(const TreeData& data) : ids_(data.parents.size()) {
        for (const std::uint32_t node : data.shuffled) ids_[node] = registry_.create();
        for (const std::uint32_t node : data.shuffled) {
            registry_.emplace<Link>(ids_[node], node == 0 ? entt::null : ids_[data.parents[node]]);
            registry_.emplace<Transform3D>(ids_[node], data.locals[node]);
            registry_.emplace<Affine3>(ids_[node]);
            registry_.emplace<Dirty>(ids_[node]);
        }
        sort();
    }

    void move(std::span<const std::uint32_t> nodes, float height) override {
        for (const std::uint32_t node : nodes) {
            locals_.get(ids_[node]).position.y = height;
            dirty_.get(ids_[node]).is = true;
        }
    }

    void reparent(std::span<const Reparenting> changes) override {
        for (const auto [node, parent] : changes) links_.get(ids_[node]).parent = ids_[parent];
        if (!changes.empty()) sort();
    }

    void update(bool all_moved) override {
        const auto links = links_.rbegin();
        const auto locals = locals_.rbegin();
        const auto worlds = worlds_.rbegin();
        const auto dirty = dirty_.rbegin();
        const auto count = std::ssize(links_);
        compose({}, locals[0], worlds[0]);
        for (std::ptrdiff_t row = 1; row < count; ++row) {
            const std::uint32_t parent = links[row].parent_row;
            if (!all_moved) dirty[row].is |= dirty[parent].is;
            if (all_moved || dirty[row].is) compose(worlds[parent], locals[row], worlds[row]);
        }
        std::fill(dirty, dirty + count, Dirty{false});
    }

    [[nodiscard]] Vec3 position(std::uint32_t node) const override { return worlds_.get(ids_[node]).origin(); }

private:
    void sort() {
        for (const entt::entity id : ids_)
            if (Link& link = links_.get(id); link.parent != entt::null) link.depth = links_.get(link.parent).depth + 1;
        // A pool iterates from its back, so this puts the root in row 0.
        registry_.sort<Link>(
            [](const Link& a, const Link& b) { return std::pair(a.depth, a.parent) > std::pair(b.depth, b.parent); });
        registry_.sort<Transform3D, Link>();
        registry_.sort<Affine3, Link>();
        registry_.sort<Dirty, Link>();
        for (Link& link : links_)
            if (link.parent != entt::null) link.parent_row = static_cast<std::uint32_t>(links_.index(link.parent));
    }

    entt::registry registry_;
    entt::storage_for_t<Link>& links_ = registry_.storage<Link>();
    entt::storage_for_t<Transform3D>& locals_ = registry_.storage<Transform3D>();
    entt::storage_for_t<Affine3>& worlds_ = registry_.storage<Affine3>();
    entt::storage_for_t<Dirty>& dirty_ = registry_.storage<Dirty>();
    std::vector<entt::entity> ids_;
};

}  // namespace

std::unique_ptr<Hierarchy> entt_hierarchy(const TreeData& data) { return std::make_unique<EnttHierarchy>(data); }

}  // namespace osier::bench
