#include "osier/tree/tree.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <entt/entity/registry.hpp>
#include <random>

#include "support/allocations.hpp"

template <>
inline const entt::entity osier::tree::null_id<entt::entity> = entt::null;
template <>
inline const int osier::tree::null_id<int> = -1;

namespace osier::tree {
namespace {

// Three ways to keep nodes. Each fixture makes them, and counts the roots through the hooks.

struct FlatVector {
    std::vector<Node<int, float>> nodes;
    int roots = 0;

    struct Storage {
        using Id = int;
        FlatVector* context = nullptr;
        Links<Id>& links(Id id) const { return context->nodes[id].links; }
        Transform<float>& transform(Id id) const { return context->nodes[id].transform; }
        void on_rooted(Id) const { ++context->roots; }
        void on_uprooted(Id) const { --context->roots; }
    };
    Storage storage() { return {this}; }
    int make() {
        nodes.emplace_back();
        ++roots;
        return static_cast<int>(nodes.size()) - 1;
    }
};

struct HeapNodes {
    struct Entity {
        Node<Entity*, double> node;
        int* roots;
    };
    std::vector<std::unique_ptr<Entity>> owned;
    int roots = 0;

    /// No context, and values in place of references.
    struct Storage {
        using Id = Entity*;
        static Links<Id> links(Id id) { return id->node.links; }
        static void set_links(Id id, const Links<Id>& links) { id->node.links = links; }
        static Transform<double> transform(Id id) { return id->node.transform; }
        static void set_transform(Id id, const Transform<double>& transform) { id->node.transform = transform; }
        static bool is_null(Id id) { return id == nullptr; }
        static void on_rooted(Id id) { ++*id->roots; }
        static void on_uprooted(Id id) { --*id->roots; }
    };
    static Storage storage() { return {}; }
    Entity* make() {
        ++roots;
        return owned.emplace_back(std::make_unique<Entity>(Node<Entity*, double>{}, &roots)).get();
    }
};

struct EnttRegistry {
    entt::registry registry;
    int roots = 0;

    struct Storage {
        using Id = entt::entity;
        EnttRegistry* context = nullptr;
        Links<Id>& links(Id id) const { return context->registry.get<Links<Id>>(id); }
        Transform<float>& transform(Id id) const { return context->registry.get<Transform<float>>(id); }
        void on_rooted(Id) const { ++context->roots; }
        void on_uprooted(Id) const { --context->roots; }
    };
    Storage storage() { return {this}; }
    entt::entity make() {
        const entt::entity id = registry.create();
        registry.emplace<Links<entt::entity>>(id);
        registry.emplace<Transform<float>>(id);
        ++roots;
        return id;
    }
};

/// The naive model: lists of children, and recursion. Nodes are numbers, and -1 is none.
struct Model {
    using Ids = std::vector<int>;
    Ids parent;
    std::vector<Ids> children;

    explicit Model(int count) : parent(count, -1), children(count) {}

    Ids parents(int node) const {
        Ids list;
        while ((node = parent[node]) >= 0) list.push_back(node);
        return list;
    }
    Ids depth_first(int node) const {
        Ids list{node};
        for (const int child : children[node]) list.append_range(depth_first(child));
        return list;
    }
    Ids breadth_first(int node) const {
        Ids list = depth_first(node);
        std::ranges::stable_sort(list, {}, [&](int each) { return parents(each).size(); });
        return list;
    }
    bool set_parent(int node, int to) {
        if (std::ranges::contains(depth_first(node), to)) return false;
        if (parent[node] == to) return true;
        if (parent[node] >= 0) std::erase(children[parent[node]], node);
        if (to >= 0) children[to].push_back(node);
        parent[node] = to;
        return true;
    }
};

template <class Fixture>
class Tree : public ::testing::Test {
public:
    using Storage = Fixture::Storage;
    using Id = Storage::Id;
    using F = ScalarOf<Storage>;

    struct Forest {
        explicit Forest(int count) : model(count) {
            while (std::ssize(ids) < count) ids.push_back(fixture.make());
        }
        Id id(int node) const { return node < 0 ? null_id<Id> : ids[node]; }
        Model::Ids numbers(const std::ranges::forward_range auto& range) const {
            Model::Ids list;
            for (const Id each : range) list.push_back(static_cast<int>(std::ranges::find(ids, each) - ids.begin()));
            return list;
        }

        Fixture fixture;
        Storage storage = fixture.storage();
        std::vector<Id> ids;
        Model model;
    };

    /// Scale is uniform, though it may mirror, so that no shear arises.
    static Transform<F> random_transform(std::mt19937& dice) {
        const auto any = [&] { return std::uniform_real_distribution<F>(-1, 1)(dice); };
        Quaternion<F> q{any(), any(), any(), any()};
        const F size = std::hypot(std::hypot(q[0], q[1]), std::hypot(q[2], q[3])), scale = 1 + any() / 4;
        for (F& part : q) part /= size;
        return {{any(), any(), any()}, q, {dice() % 4 == 0 ? -scale : scale, scale, scale}};
    }

    static bool near(const Vector<F>& a, const Vector<F>& b) {
        return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) < 2e-3;
    }
    static bool near(const Matrix<F>& a, const Matrix<F>& b) {
        return std::ranges::equal(a.columns, b.columns, [](const auto& x, const auto& y) { return near(x, y); });
    }
};

using Fixtures = ::testing::Types<FlatVector, HeapNodes, EnttRegistry>;
TYPED_TEST_SUITE(Tree, Fixtures);

constexpr int count = 12;
using Moves = std::vector<std::pair<std::uint8_t, std::uint8_t>>;

TYPED_TEST(Tree, EveryRangeAgreesWithTheModel) {
    EXPECT_TRUE(rc::check([](const Moves& moves) {
        typename TestFixture::Forest forest(count);
        const auto& [fixture, storage, ids, model] = forest;
        for (const auto& [a, b] : moves) {
            const int node = a % count, to = b % (count + 1) - 1;
            RC_ASSERT(set_parent(storage, forest.id(node), forest.id(to)) == forest.model.set_parent(node, to));
        }
        RC_ASSERT(fixture.roots == std::ranges::count(model.parent, -1));
        for (int node = 0; node < count; ++node) {
            const auto id = ids[node];
            RC_ASSERT(forest.numbers(children(storage, id)) == model.children[node]);
            RC_ASSERT(forest.numbers(parents(storage, id)) == model.parents(node));
            for (const bool self : {true, false}) {
                const auto wanted = [&](Model::Ids list) {
                    if (!self) std::erase(list, node);
                    return list;
                };
                RC_ASSERT(forest.numbers(siblings(storage, id, self)) ==
                          wanted(model.parent[node] < 0 ? Model::Ids{node} : model.children[model.parent[node]]));
                RC_ASSERT(forest.numbers(family(storage, id, self)) == wanted(model.depth_first(node)));
                RC_ASSERT(forest.numbers(family_breadth_first(storage, id, self)) == wanted(model.breadth_first(node)));
                RC_ASSERT(forest.numbers(family_breadth_first_deep(storage, id, self)) ==
                          wanted(model.breadth_first(node)));
            }
            for (int other = 0; other < count; ++other)
                RC_ASSERT(is_deep_child_of(storage, ids[other], id) ==
                          std::ranges::contains(model.parents(node), other));
        }
    }));
}

TYPED_TEST(Tree, ReparentingKeepsTheChosenTransformAndSettersReadBack) {
    EXPECT_TRUE(rc::check([](const Moves& moves, unsigned seed) {
        typename TestFixture::Forest forest(count);
        const auto storage = forest.storage;
        std::mt19937 dice(seed);
        for (const auto id : forest.ids) set_local_transform(storage, id, TestFixture::random_transform(dice));
        for (const auto& [a, b] : moves) {
            const auto id = forest.id(a % count), to = forest.id(b % (count + 1) - 1);
            const auto local = local_transform(storage, id), world = world_transform(storage, id);
            const Keep keep = dice() % 2 == 0 ? Keep::local : Keep::world;
            const bool moved = set_parent(storage, id, to, keep);
            RC_ASSERT(moved == forest.model.set_parent(a % count, b % (count + 1) - 1));
            if (keep == Keep::local || !moved) RC_ASSERT(TestFixture::near(local_transform(storage, id), local));
            if (keep == Keep::world || !moved) RC_ASSERT(TestFixture::near(world_transform(storage, id), world));
            if (moved)
                RC_ASSERT(TestFixture::near(world_transform(storage, id),
                                            world_transform(storage, to) * local_transform(storage, id)));

            const auto wanted = TestFixture::random_transform(dice);
            set_world_rotation(storage, id, wanted.rotation);
            RC_ASSERT(set_world_position(storage, id, wanted.position) && set_world_scale(storage, id, wanted.scale));
            const decltype(wanted) read{world_position(storage, id), world_rotation(storage, id),
                                        world_scale(storage, id)};
            RC_ASSERT(TestFixture::near(read.matrix(), wanted.matrix()));
            RC_ASSERT(set_world_transform(storage, id, wanted.matrix()));
            RC_ASSERT(TestFixture::near(world_transform(storage, id), wanted.matrix()));
        }
    }));
}

TYPED_TEST(Tree, AChildIsScaledTurnedAndMovedByItsParent) {
    typename TestFixture::Forest forest(2);
    const auto storage = forest.storage;
    const auto parent = forest.id(0), child = forest.id(1);
    const auto half = std::sqrt(typename TestFixture::F{0.5});
    set_local_transform(storage, parent, {{1, 2, 3}, {0, half, 0, half}, {2, 2, 2}});
    set_local_position(storage, child, {1, 0, 0});
    ASSERT_TRUE(set_parent(storage, child, parent));
    EXPECT_TRUE(TestFixture::near(world_position(storage, child), {1, 2, 1}));

    set_local_scale(storage, parent, {0, 0, 0});
    EXPECT_FALSE(set_world_position(storage, child, {5, 5, 5}));
    EXPECT_FALSE(set_world_scale(storage, child, {1, 1, 1}));
    EXPECT_TRUE(TestFixture::near(world_position(storage, child), {1, 2, 3}));
    EXPECT_TRUE(try_node(storage, child)
                    .transform([&](const auto& node) { return node.links.parent == parent; })
                    .value_or(false));
    EXPECT_FALSE(try_node(storage, forest.id(-1)));
    EXPECT_FALSE(try_links(storage, forest.id(-1)));
}

TYPED_TEST(Tree, OnlyTheDeepWalkAllocatesAndNoneRecurses) {
    typename TestFixture::Forest forest(20'000);
    const auto storage = forest.storage;
    for (int node = 1; node < 20'000; ++node) ASSERT_TRUE(set_parent(storage, forest.id(node), forest.id(node - 1)));
    const auto walks = [](const auto& range, std::ptrdiff_t size) { EXPECT_EQ(std::ranges::distance(range), size); };
    EXPECT_EQ(testing::allocations_during([&] {
                  walks(family(storage, forest.id(0)), 20'000);
                  walks(parents(storage, forest.id(19'999)), 19'999);
                  walks(family_breadth_first(storage, forest.id(19'900)), 100);
              }),
              0);
    EXPECT_GT(testing::allocations_during([&] { walks(family_breadth_first_deep(storage, forest.id(0)), 20'000); }), 0);
}

}  // namespace
}  // namespace osier::tree
