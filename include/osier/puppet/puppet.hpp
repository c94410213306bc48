#pragma once

#include <unordered_map>

#include "osier/assets/image.hpp"
#include "osier/core/random.hpp"
#include "osier/puppet/factory.hpp"
#include "osier/puppet/motion.hpp"
#include "osier/tree/ranges.hpp"

namespace osier::puppet {

namespace format {
struct Source;
}

/// A texture as its file has it.
struct StoredTexture {
    enum class Encoding : std::uint8_t { png, tga, bc7 };

    Encoding encoding = Encoding::png;
    std::string bytes;
    bool has_straight_alpha = false;
    std::weak_ptr<const Image> decoded;  ///< The bytes are saved for as long as this is the texture's image.
};

struct Texture {
    std::shared_ptr<const Image> image;  ///< Premultiplied, unlike other images. Null for an empty slot.
    std::shared_ptr<const StoredTexture> stored;
};

/// What another program keeps in the file. It has no effect here.
struct Extension {
    std::string name, bytes;
};

struct Meta {
    static constexpr std::string_view current_version = "v0.8.6";

    std::string version{current_version};  ///< Of the runtime that wrote the file.
    std::string rigger, artist, copyright, license_url, contact, reference;
    std::uint32_t thumbnail = none;  ///< A texture's slot. It is not checked.
};

/// An Inochi2D puppet as its file has it. To play one, compile it into a Rig.
/// It owns its nodes, which keep their addresses until they are removed.
class Puppet {
public:
    /// Its links as a storage for osier::tree, whose ranges walk it.
    struct Hierarchy {
        using Id = const Node*;
        const Puppet* puppet = nullptr;
        [[nodiscard]] tree::Links<Id> links(Id node) const;
    };

    /// With only a root.
    Puppet() : Puppet(Random{}) {}
    /// Its UUIDs are drawn from `random`.
    explicit Puppet(Random random);
    Puppet(Puppet&&) = default;
    Puppet& operator=(Puppet&&) = default;
    ~Puppet() = default;

    [[nodiscard]] Node& root() { return *nodes_.front(); }
    [[nodiscard]] const Node& root() const { return *nodes_.front(); }
    [[nodiscard]] Hierarchy hierarchy() const { return {this}; }
    /// The root and all under it, depth first.
    [[nodiscard]] auto nodes() const { return tree::family(hierarchy(), &root()); }
    [[nodiscard]] const Node* parent_of(const Node& node) const;
    [[nodiscard]] bool contains(const Node& node) const { return links_.contains(&node); }

    /// Null if there is none. Names may repeat: the first, depth first, is found.
    [[nodiscard]] const Node* find(Uuid uuid) const;
    [[nodiscard]] const Node* find(std::string_view node_name) const;
    [[nodiscard]] Node* find(Uuid uuid);
    [[nodiscard]] Node* find(std::string_view node_name);

    /// A new last child of one of its nodes, with a fresh UUID.
    template <std::derived_from<Node> T>
    T& add(Node& parent, std::string node_name = std::string(default_node_name)) {
        auto node = std::make_unique<T>();
        node->name = std::move(node_name);
        return static_cast<T&>(add(parent, std::move(node)));
    }
    /// Likewise, but a node that has a UUID keeps it.
    Node& add(Node& parent, std::unique_ptr<Node> node);
    /// Destroys every node, and starts again from this one.
    Node& replace_root(std::unique_ptr<Node> node);
    /// Makes it the last child of `parent`, with its local transform as it is. Fails for a cycle.
    Result<void> reparent(Node& node, Node& parent);
    /// Destroys it and all under it. Bindings and masks that name them stay, and do nothing. Fails for the root.
    Result<void> remove(Node& node);
    /// With a fresh UUID. The reference lasts until `parameters` next changes.
    Parameter& add_parameter(std::string parameter_name);
    /// A random one that no node or parameter has.
    [[nodiscard]] Uuid fresh_uuid();

    // These are of the stored pose, with no parameter applied.
    [[nodiscard]] bool is_enabled_in_tree(const Node& node) const;
    [[nodiscard]] float inherited_zsort(const Node& node) const;
    [[nodiscard]] Affine3 world_matrix(const Node& node) const;

    /// The first thing that makes it unfit to play or save. What names a missing node or parameter passes, as does a
    /// mask, `deform` binding or PathDeform that names a node with no mesh: playing skips those.
    [[nodiscard]] Result<void> check() const;

    std::string name;
    Meta meta;
    bool preserve_pixels = false;  ///< Its textures are not smoothed.
    float pixels_per_meter = 1000, gravity = 9.8f;
    std::vector<Parameter> parameters;
    std::vector<Animation> animations;
    std::vector<Automation> automation;
    std::vector<Texture> textures;
    std::vector<Extension> extensions;
    std::shared_ptr<const format::Source> as_read;  ///< The file that it was loaded from, or null.

private:
    struct EditableHierarchy;

    Node& take(std::unique_ptr<Node> node);

    std::vector<std::unique_ptr<Node>> nodes_;  ///< The root is first.
    std::unordered_map<const Node*, tree::Links<const Node*>> links_;
    Random random_;
};

/// Whether it is named as an .inp or .inx file.
[[nodiscard]] bool is_puppet_file(std::string_view path);

/// With the factory that `assets` was given, or the usual one. Warnings go to its diagnostics.
[[nodiscard]] Result<std::shared_ptr<const Puppet>> load_puppet(Assets& assets, const std::string& path);
/// Likewise, but a copy of the caller's own, to change and save.
[[nodiscard]] Result<Puppet> read_puppet(Assets& assets, const std::string& path);

/// The bytes of an .inp or .inx file. What was loaded and has not been changed is written as it was read.
[[nodiscard]] Result<std::string> save(const Puppet& puppet);

}  // namespace osier::puppet
