#pragma once

#include <map>

#include "osier/puppet/parts.hpp"

namespace osier {
class Assets;
}

namespace osier::puppet {

/// Makes nodes by type id, as a file names them.
class NodeFactory {
public:
    /// Knows the types of parts.hpp.
    NodeFactory();

    /// Under the `type_id` of a new T, in place of any type that had it.
    template <std::derived_from<Node> T>
    NodeFactory& add() {
        makers_[std::string(T().type_id())] = []() -> std::unique_ptr<Node> { return std::make_unique<T>(); };
        return *this;
    }

    /// Fails with `bad_value` for Drawable, which is abstract, and with `not_found` for an unknown type.
    [[nodiscard]] Result<std::unique_ptr<Node>> create(std::string_view type_id) const;

private:
    std::map<std::string, std::unique_ptr<Node> (*)(), std::less<>> makers_;
};

/// For the puppets that `assets` loads from now on.
void use_factory(Assets& assets, NodeFactory factory);
/// The one that `assets` was given, or the usual one.
[[nodiscard]] std::shared_ptr<const NodeFactory> factory_of(Assets& assets);

}  // namespace osier::puppet
