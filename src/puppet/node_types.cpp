#include "osier/scene/fields.hpp"
#include "puppet/module.hpp"

namespace osier {

template <>
struct Codec<Handle<puppet::Rig>> {
    static std::string name() { return "puppet"; }
    static bool decode(const Value& value, Decoder& decoder, Handle<puppet::Rig>& output) {
        return decode_asset(value, decoder, output);
    }
    static Value encode(const Handle<puppet::Rig>& input) { return input.source(); }
};

namespace {

/// A field whose keys only the node's puppet can check.
Field state_field(const char* name, const char* doc, Value (*write)(const puppet::State&),
                  void (*read)(const Value&, Decoder&, puppet::State&)) {
    const auto get = [write](const World& world, NodeId id) {
        const puppet::State* state = puppet::state_of(world, id);
        return state ? write(*state) : Value(Map());
    };
    Field field = make_field<Value>(name, get, [](World&, NodeId, const Value&) {}, doc);
    field.type = "{name = value}";
    field.comes_last = true;
    field.set = [name, read](World& world, NodeId id, const Value& value, Decoder& decoder) {
        if (!entries_of(value)) return decoder.reject(value, "an object");
        if (puppet::State* state = puppet::edit_state(world, id))
            read(value, decoder, *state);
        else if (!entries_of(value)->empty())
            decoder.complain(value.position,
                             formatted("'{}' has no puppet, so its '{}' are not set", world.name(id), name));
        return true;
    };
    return field;
}

}  // namespace

static void describe(NodeType<Puppet2D>& type) {
    type.base<Node2D>()
        .doc("Shows an Inochi2D puppet.")
        .field("puppet", &Puppet2D::puppet, "An `.inp` or `.inx` file.", {.aliases = {"source"}})
        .field("physics", &Puppet2D::physics, "False leaves the parameters that its physics drives to the game.")
        .field("inertia", &Puppet2D::inertia, "How far the node's own motion swings its physics.", {.range = {0, 1}});
    describe_look(type);
    Fields fields(type);
    fields.add(state_field("params", "The parameters that are not at their defaults. One alone is `param[Name]`.",
                           puppet::parameters_as_value, puppet::read_parameters));
    fields.add(state_field("parts", "What differs from the file in its parts. One alone is `part[Name].opacity`.",
                           puppet::parts_as_value, puppet::read_parts));
}

static void describe(NodeType<PuppetAttachment2D>& type) {
    using A = PuppetAttachment2D;
    type.base<Node2D>()
        .doc("Follows a part of a puppet, and carries its children along.")
        .field("puppet", &A::puppet, "A Puppet2D; its parent if none.")
        .field("part", &A::part, "A name or a UUID.", {.aliases = {"node"}})
        .field("vertex", &A::vertex, "One of the part's, to follow as its mesh deforms; -1 for the part's origin.",
               {.range = at_least(-1)});
}

void puppet::add_puppet_types(Registry& registry) {
    registry.add_type<Puppet2D>("Puppet2D");
    registry.add_type<PuppetAttachment2D>("PuppetAttachment2D");
}

}  // namespace osier
