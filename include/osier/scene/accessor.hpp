#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// Turns the first complaint into an error, and finds nodes by id or path.
class StrictDecoder : public Decoder {
public:
    explicit StrictDecoder(const World& world) : Decoder(world.assets()), world_(world) {}

    void complain(Position where, std::string message) override;
    NodeId find_node(const Value& reference) override;

    Result<void> result;

private:
    const World& world_;
};

/// A field of one node, or a part of one, looked up once: `intensity`, `position.x`, `surfaces[0].modulate.a`,
/// `bone[Head].rotation`.
///
/// Lists count from 0. A name that no field has exactly may be in any case, or be `Size` for `scale`, or `Color` or
/// `Opacity` for those parts of `modulate`.
class Accessor {
public:
    static Result<Accessor> bind(const World& world, NodeId node, std::string_view path);

    [[nodiscard]] NodeId node() const { return node_; }
    [[nodiscard]] const Field& field() const { return *field_; }
    [[nodiscard]] bool is_whole_field() const { return !route_ && first_ == 0 && count_ == 0; }

    [[nodiscard]] Result<Value> get(const World& world) const;
    /// What would be a warning in a file is an error here.
    Result<void> set(World& world, const Value& value) const;
    /// `value` in the form that `get` gives, so that the two can be mixed.
    [[nodiscard]] Result<Value> canonical(const World& world, const Value& value) const;

private:
    /// A key of a map, or else an index in a list.
    struct Hop {
        std::string key;
        std::size_t index = 0;
    };

    Result<void> follow(const World& world, std::string_view path);
    [[nodiscard]] bool is_float_item() const { return field_->get_floats && route_; }
    [[nodiscard]] Result<Value> part_of(Value whole) const;
    [[nodiscard]] Result<Value> with_part(const Value& whole, std::span<const Hop> route, const Value& part) const;
    /// The whole field's value, once `part` is written into it.
    [[nodiscard]] Result<Value> whole_with(const World& world, const Value& part) const;

    NodeId node_;
    const Field* field_ = nullptr;
    std::shared_ptr<const Field> part_;  ///< Owns `field_`, unless the node's type does.
    std::shared_ptr<const std::vector<Hop>> route_;
    std::uint8_t first_ = 0, count_ = 0;  ///< The components meant, of a vector at the route's end; none for all of it.
};

/// Whether its transform may be that of a part, and so has to be read and written by name.
[[nodiscard]] inline bool has_parts(const World& world, NodeId node) {
    const TypeInfo* type = world.type_of(node);
    return type && type->has_parts;
}
/// The world matrix that a node's `position` and `rotation` are relative to: its parent's, unless it stands for a part.
[[nodiscard]] Affine3 frame_of(const World& world, NodeId node);

}  // namespace osier
