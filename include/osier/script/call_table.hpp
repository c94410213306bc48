#pragma once

#include "osier/scene/api.hpp"

namespace osier {

/// A method of this name is read as a property: `voice.id`.
inline constexpr std::string_view id_property = "id";

/// What the text of a canonical path stands for.
[[nodiscard]] Receiver receiver_of(std::string_view path);

struct CanonicalFunction {
    const ApiFunction* function;
    std::size_t place;  ///< Of the path among the arguments. The engine's is not among them.
};
/// By receiver, and by the name that a path has it under.
using CanonicalFunctions = std::array<std::map<std::string, CanonicalFunction, std::less<>>, 3>;
[[nodiscard]] CanonicalFunctions canonical_functions(const Api& api);

/// All that a script host needs of a world: the API's functions by id, canonical paths, and properties.
class CallTable {
public:
    using Id = std::uint32_t;

    explicit CallTable(World& world);

    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] const Api& api() const { return world_.registry().api(); }

    /// By its full name, such as "Tween.move".
    [[nodiscard]] std::optional<Id> find(std::string_view name) const;
    Result<Value> call(Id function, const Caller& caller, std::span<const Value> arguments) const;

    /// The function for a call on a canonical path, such as `game.scene.Level.Door:moveTo(…)`. The path goes among the
    /// arguments, as its node or source. Beside any short names, a function has one such as `tweenScale`.
    Result<const ApiFunction*> route(Receiver receiver, const Value& path, std::string_view name,
                                     List& arguments) const;

    /// As `Node.get` and `Node.set`, but faster for a declared field.
    [[nodiscard]] Result<Value> get(NodeId node, std::string_view name) const;
    Result<void> set(NodeId node, std::string_view name, const Value& value) const;

private:
    World& world_;
    const ApiFunction *get_, *set_;
    CanonicalFunctions canonical_;
};

}  // namespace osier
