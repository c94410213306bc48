// The tree over a program's own nodes. It needs only the standard library.
#include <iostream>
#include <string>
#include <vector>

#include <osier/tree/tree.hpp>

namespace tree = osier::tree;

struct Part {
    std::string name;
    tree::Node<unsigned, float> node;
};

/// Tells the tree where the nodes live.
struct Storage {
    using Id = unsigned;  // 0 is null.
    std::vector<Part>* parts = nullptr;
    [[nodiscard]] tree::Links<Id>& links(Id id) const { return (*parts)[id].node.links; }
    [[nodiscard]] tree::Transform<float>& transform(Id id) const { return (*parts)[id].node.transform; }
};

int main() {
    std::vector<Part> parts{{}, {"arm"}, {"hand"}, {"cup"}};
    constexpr unsigned arm = 1, hand = 2, cup = 3;
    const Storage storage{&parts};
    tree::set_local_position(storage, hand, {1, 0, 0});
    tree::set_local_position(storage, cup, {2, 0, 0});

    // The hand takes the cup where it stands, and the arm lifts both.
    const bool is_held = tree::set_parent(storage, hand, arm, tree::Keep::local) &&
                         tree::set_parent(storage, cup, hand, tree::Keep::world);
    tree::set_local_position(storage, arm, {0, 3, 0});
    const bool refuses_cycle = !tree::set_parent(storage, arm, cup, tree::Keep::local);

    for (const unsigned id : tree::family(storage, arm)) {
        const auto [x, y, z] = tree::world_position(storage, id);
        std::cout << parts[id].name << " is at " << x << ", " << y << ", " << z << '\n';
    }
    return is_held && refuses_cycle && tree::world_position(storage, cup) == tree::Vector<float>{2, 3, 0} ? 0 : 1;
}
