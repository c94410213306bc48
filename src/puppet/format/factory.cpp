#include "osier/puppet/factory.hpp"

#include "osier/assets/assets.hpp"

namespace osier::puppet {

NodeFactory::NodeFactory() {
    add<Node>().add<Part>().add<Mask>().add<Composite>().add<MeshGroup>();
    add<SimplePhysics>().add<PathDeform>().add<Camera>();
}

Result<std::unique_ptr<Node>> NodeFactory::create(std::string_view type_id) const {
    if (type_id == "Drawable")
        return fail(ErrorCode::bad_value, "the type Drawable is abstract; use Part, Mask or MeshGroup");
    const auto found = makers_.find(type_id);
    if (found == makers_.end()) return fail(ErrorCode::not_found, formatted("there is no node type '{}'", type_id));
    return found->second();
}

// An Assets holds its factory as a kind of asset that comes from no file.
void use_factory(Assets& assets, NodeFactory factory) {
    assets.add_loader<NodeFactory>([shared = std::make_shared<const NodeFactory>(std::move(factory))](
                                       Assets&, const std::string&) { return shared; });
}

std::shared_ptr<const NodeFactory> factory_of(Assets& assets) {
    Assets::Keeper* const keeper = assets.keep_in(nullptr);  // Or a kept factory would outlast its replacement.
    const auto given = assets.load<NodeFactory>("__puppet_factory__");
    assets.keep_in(keeper);
    return given ? given->shared() : std::make_shared<const NodeFactory>();
}

}  // namespace osier::puppet
