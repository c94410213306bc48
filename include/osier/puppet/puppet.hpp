#pragma once

#include "osier/assets/image.hpp"
#include "osier/puppet/motion.hpp"
#include "osier/tree/ranges.hpp"

namespace osier {
class Assets;
}

namespace osier::puppet {

struct Texture {
    std::shared_ptr<const Image> image;  ///< Premultiplied, unlike other images. Null for an empty slot.
};

/// An Inochi2D puppet as its file has it. To play one, compile it into a Rig.
class Puppet {
public:
    /// Its links as a storage for osier::tree, whose ranges walk it.
    struct Hierarchy {
        using Id = const Node*;
        const Puppet* puppet = nullptr;
        [[nodiscard]] tree::Links<Id> links(Id node) const;
    };

    [[nodiscard]] const Node& root() const;
    [[nodiscard]] Hierarchy hierarchy() const { return {this}; }
    /// The root and all under it, depth first.
    [[nodiscard]] auto nodes() const { return tree::family(hierarchy(), &root()); }
    [[nodiscard]] const Node* parent_of(const Node& node) const;

    /// The first thing that makes it unfit to play or save.
    [[nodiscard]] Result<void> check() const;

    std::string name;
    bool preserve_pixels = false;  ///< Its textures are not smoothed.
    float pixels_per_meter = 1000, gravity = 9.8f;
    std::vector<Parameter> parameters;
    std::vector<Animation> animations;
    std::vector<Automation> automation;
    std::vector<Texture> textures;
};

/// With the factory that `assets` was given, or the usual one. Warnings go to its diagnostics.
[[nodiscard]] Result<std::shared_ptr<const Puppet>> load_puppet(Assets& assets, const std::string& path);

}  // namespace osier::puppet
