#include <flecs.h>

#include "hierarchy.hpp"

namespace osier::bench {
namespace {

/// Caches the way to the parent's matrix.
struct Above {
    flecs::ref<Affine3> matrix;
};

/// Uses the `Parent` component, which keeps each depth in one table; `ChildOf` would make a table for each parent.
class FlecsHierarchy final : public Hierarchy {
public:
    explicit FlecsHierarchy(const TreeData& data) : ids_(data.parents.size()) {
        top_ = world_.entity().set(Affine3{});
        for (const std::uint32_t node : data.shuffled)
            ids_[node] = world_.entity().set(data.locals[node]).set(Affine3{});
        for (const std::uint32_t node : data.shuffled) link(ids_[node], node == 0 ? top_ : ids_[data.parents[node]]);
        query_ = world_.query_builder<const Transform3D, Above, Affine3>()
                     .group_by(flecs::ParentDepth)
                     .query_flags(EcsQueryGroupByOrdered)
                     .cached()
                     .build();
    }

    void move(std::span<const std::uint32_t> nodes, float height) override {
        for (const std::uint32_t node : nodes) ids_[node].get_mut<Transform3D>().position.y = height;
    }
    void reparent(std::span<const Reparenting> changes) override {
        for (const auto [node, parent] : changes) link(ids_[node], ids_[parent]);
    }
    /// Its change detection is by table, so it updates everything.
    void update(bool) override {
        query_.each([](const Transform3D& local, Above& above, Affine3& matrix) {
            compose(*above.matrix.get(), local, matrix);
        });
    }
    [[nodiscard]] Vec3 position(std::uint32_t node) const override { return ids_[node].get<Affine3>().origin(); }

private:
    static void link(flecs::entity child, flecs::entity parent) {
        child.set(flecs::Parent{parent}).set(Above{parent.get_ref<Affine3>()});
    }

    flecs::world world_;
    flecs::entity top_;
    std::vector<flecs::entity> ids_;
    flecs::query<const Transform3D, Above, Affine3> query_;
};

}  // namespace

std::unique_ptr<Hierarchy> flecs_hierarchy(const TreeData& data) { return std::make_unique<FlecsHierarchy>(data); }

}  // namespace osier::bench
