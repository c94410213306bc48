#include <cassert>

#include "osier/puppet/puppet.hpp"
#include "puppet/format/labels.hpp"

namespace osier::puppet {

struct Puppet::EditableHierarchy {
    using Id = const Node*;
    Puppet* puppet = nullptr;
    [[nodiscard]] tree::Links<Id>& links(Id node) const { return puppet->links_.at(node); }
};

tree::Links<const Node*> Puppet::Hierarchy::links(Id node) const { return puppet->links_.at(node); }

Puppet::Puppet(Random random) : random_(random) { take(std::make_unique<Node>()).name = "Root"; }

const Node* Puppet::parent_of(const Node& node) const { return links_.at(&node).parent; }

const Node* Puppet::find(Uuid uuid) const {
    const auto found = std::ranges::find(nodes_, uuid, &Node::uuid);
    return found == nodes_.end() ? nullptr : found->get();
}

const Node* Puppet::find(std::string_view node_name) const {
    for (const Node* node : nodes())
        if (node->name == node_name) return node;
    return nullptr;
}

Node* Puppet::find(Uuid uuid) { return const_cast<Node*>(std::as_const(*this).find(uuid)); }
Node* Puppet::find(std::string_view node_name) { return const_cast<Node*>(std::as_const(*this).find(node_name)); }

Uuid Puppet::fresh_uuid() {
    while (true) {
        const auto uuid = static_cast<Uuid>(random_.between(0, none - 1));
        if (!find(uuid) && !std::ranges::contains(parameters, uuid, &Parameter::uuid)) return uuid;
    }
}

Node& Puppet::take(std::unique_ptr<Node> node) {
    if (node->uuid == none) node->uuid = fresh_uuid();
    links_.try_emplace(node.get());
    return *nodes_.emplace_back(std::move(node));
}

Node& Puppet::add(Node& parent, std::unique_ptr<Node> node) {
    assert(contains(parent));
    Node& added = take(std::move(node));
    std::ignore = tree::set_parent(EditableHierarchy{this}, &added, &parent);  // A new node closes no cycle.
    return added;
}

Node& Puppet::replace_root(std::unique_ptr<Node> node) {
    links_.clear();
    nodes_.clear();
    return take(std::move(node));
}

Result<void> Puppet::reparent(Node& node, Node& parent) {
    for (const Node* each : {&node, &parent})
        if (!contains(*each)) return fail(ErrorCode::not_found, format::label(*each) + " is not in this puppet");
    if (!tree::set_parent(EditableHierarchy{this}, &node, &parent))
        return fail(ErrorCode::cycle, format::label(node) + " cannot go under itself");
    return {};
}

Result<void> Puppet::remove(Node& node) {
    if (!contains(node)) return fail(ErrorCode::not_found, format::label(node) + " is not in this puppet");
    if (&node == &root()) return fail(ErrorCode::bad_value, "a puppet's root cannot be removed");
    std::ignore = tree::set_parent(EditableHierarchy{this}, &node, nullptr);
    std::vector<const Node*> family;
    for (const Node* each : tree::family(hierarchy(), &node)) family.push_back(each);
    for (const Node* each : family) links_.erase(each);
    std::erase_if(nodes_, [&](const std::unique_ptr<Node>& each) { return !contains(*each); });
    return {};
}

Parameter& Puppet::add_parameter(std::string parameter_name) {
    return parameters.emplace_back(Parameter{.uuid = fresh_uuid(), .name = std::move(parameter_name)});
}

bool Puppet::is_enabled_in_tree(const Node& node) const {
    return node.enabled && std::ranges::all_of(tree::parents(hierarchy(), &node), &Node::enabled);
}

float Puppet::inherited_zsort(const Node& node) const {
    float sum = node.zsort;
    for (const Node* above : tree::parents(hierarchy(), &node)) sum += above->zsort;
    return sum;
}

Affine3 Puppet::world_matrix(const Node& node) const {
    Affine3 matrix = node.transform.matrix();
    for (const Node* at = &node; at != &root();) {
        at = at->lock_to_root ? &root() : parent_of(*at);
        matrix = at->transform.matrix() * matrix;
    }
    return matrix;
}

}  // namespace osier::puppet
