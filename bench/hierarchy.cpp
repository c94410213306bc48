#include "hierarchy.hpp"

#include <random>

#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "peers.hpp"

namespace osier::bench {
namespace {

constexpr std::uint32_t node_count = 100'000;

class OsierHierarchy final : public Hierarchy {
public:
    explicit OsierHierarchy(const TreeData& data) : ids_(data.parents.size()) {
        for (const std::uint32_t node : data.shuffled)
            ids_[node] = world_.create<Node3D>(World::root(), "", data.locals[node]).value();
        for (const std::uint32_t node : data.shuffled)
            if (node != 0) world_.reparent(ids_[node], ids_[data.parents[node]]).value();
    }

    void move(std::span<const std::uint32_t> nodes, float height) override {
        for (const std::uint32_t node : nodes) world_.edit<Node3D>(ids_[node])->position.y = height;
    }
    void reparent(std::span<const Reparenting> changes) override {
        for (const auto [node, parent] : changes) world_.reparent(ids_[node], ids_[parent]).value();
    }
    void update(bool) override { world_.update_transforms(); }
    [[nodiscard]] Vec3 position(std::uint32_t node) const override { return world_.world_position(ids_[node]); }

private:
    Engine engine_{{}, {.threads = 1}};
    World& world_ = engine_.world();
    std::vector<NodeId> ids_;
};

/// Every contender gets the same frames, from its own copy of the dice.
Row measure(std::string name, std::uint32_t moved_count, std::size_t reparent_count, int rounds) {
    const TreeData data(node_count);
    auto trees = peer_hierarchies(data);
    trees.emplace(trees.begin(), "osier", std::make_unique<OsierHierarchy>(data));
    std::vector<Contender> contenders;
    for (const auto& [who, tree] : trees) {
        tree->update(true);
        contenders.emplace_back(who, [&, &tree = *tree, dice = std::mt19937(3)]() mutable {
            std::vector<std::uint32_t> moved(moved_count);
            std::ranges::iota(moved, 0);
            if (moved_count < node_count) std::ranges::generate(moved, [&] { return 1 + dice() % (node_count - 1); });
            std::vector<Reparenting> changes(reparent_count);
            for (auto& [node, parent] : changes) {
                node = static_cast<std::uint32_t>(1 + dice() % (node_count - 1));
                parent = static_cast<std::uint32_t>(dice() % node);
            }
            tree.move(moved, static_cast<float>(dice() % 100) / 100);
            return 1e3 * seconds_of([&] {
                       tree.reparent(changes);
                       tree.update(moved_count == node_count);
                   });
        });
    }
    Row row = compare(std::move(name), "ms", contenders, rounds);
    for (const auto& [who, tree] : trees)
        for (std::uint32_t node = 0; node < node_count; ++node)
            require(length(tree->position(node) - trees[0].second->position(node)) < 1e-3f,
                    who + "'s matrices are not the same as Osier's");
    return row;
}

}  // namespace

TreeData::TreeData(std::uint32_t count) : parents{0}, shuffled(count) {
    std::mt19937 dice(5);
    const auto unit = [&] { return std::uniform_real_distribution(-1.0f, 1.0f)(dice); };
    for (std::uint32_t parent = 0; parents.size() < count; ++parent)
        parents.resize(std::min<std::size_t>(count, parents.size() + 1 + dice() % 7), parent);
    while (locals.size() < count)
        locals.push_back(
            {{unit(), unit(), unit()}, unit_quat({unit(), unit(), unit(), unit()}), Vec3{1, 1, 1} * (1 + unit() / 20)});
    std::ranges::iota(shuffled, 0);
    std::ranges::shuffle(shuffled, dice);
}

Rows hierarchy_all() { return {measure("hierarchy.all", node_count, 0, 40)}; }
Rows hierarchy_few() { return {measure("hierarchy.few", node_count / 100, 0, 40)}; }
Rows hierarchy_churn() { return {measure("hierarchy.churn", node_count, 1000, 8)}; }

}  // namespace osier::bench
