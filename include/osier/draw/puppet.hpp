#pragma once

#include "osier/draw/canvas.hpp"
#include "osier/draw/puppet_blend.hpp"

namespace osier::draw {

/// What the instances of one puppet share.
struct PuppetArt {
    std::vector<Vec2> uvs;               ///< One for each vertex of a pose. (0, 0) is the top left.
    std::vector<std::uint32_t> indices;  ///< Triangles of either winding, into all of a pose's vertices.
    std::vector<std::shared_ptr<const Image>> textures;  ///< Premultiplied.
    bool is_smooth = true;
};

/// Meshes that are masked and blended among themselves, over nothing, and then shown as one canvas item.
struct Puppet {
    static constexpr std::uint32_t no_texture = ~0U;

    struct Triangles {
        std::uint32_t first_index = 0, index_count = 0;
        std::uint32_t texture = no_texture;
    };

    /// Covers where its texture's alpha is above the threshold or, with no texture, all its triangles.
    struct Mask {
        Triangles triangles;
        float threshold = 0;
        bool dodges = false;
    };

    struct Layer {
        enum class Kind : std::uint8_t { part, group };

        Kind kind = Kind::part;
        Triangles triangles;        ///< Of a part, which always has a texture.
        std::uint32_t members = 0;  ///< Of a group: so many parts follow it, and are drawn together first.
        PuppetBlend blend = PuppetBlend::normal;
        float opacity = 1;  ///< From 0 to 1, as the tints are.
        Vec3 tint{1, 1, 1}, screen_tint;
        std::uint32_t first_mask = 0, mask_count = 0;
        Rect bounds;  ///< Of what it covers.
    };

    std::shared_ptr<const PuppetArt> art;
    std::vector<Vec2> vertices;  ///< In the puppet's space, where y is down: (x, y) is at (x, -y) of its item.
    std::vector<Layer> layers;   ///< From the back.
    std::vector<Mask> masks;
    Rect bounds;  ///< Of all its layers, in its own space.
};

/// Shows its item's puppet, which has those bounds. They must not be empty.
[[nodiscard]] Piece puppet_piece(const Rect& bounds);

}  // namespace osier::draw
