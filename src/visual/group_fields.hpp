#pragma once

#include "osier/scene/fields.hpp"

namespace osier {

/// Declares fields that are members of one of T's members.
template <class T, class Group>
class GroupFields {
public:
    GroupFields(NodeType<T>& type, Group T::* group) : type_(type), group_(group) {}

    template <class V>
    GroupFields& field(std::string name, V Group::* member, std::string doc, FieldOptions options = {}) {
        type_.template property<V>(
            std::move(name),
            [group = group_, member](const World& world, NodeId id) { return world.get<T>(id)->*group.*member; },
            [group = group_, member](World& world, NodeId id, const V& value) {
                (*world.edit<T>(id)).*group.*member = value;
            },
            std::move(doc), std::move(options));
        return *this;
    }

private:
    NodeType<T>& type_;
    Group T::* group_;
};

}  // namespace osier
