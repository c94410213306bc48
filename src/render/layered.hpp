#pragma once

#include "render/gpu.hpp"

namespace osier::render {

/// See-through things of one kind in a view's 3D, which take turns with the other kinds from the back to the front.
class Layered {
public:
    Layered() = default;
    Layered(const Layered&) = delete;
    Layered& operator=(const Layered&) = delete;
    virtual ~Layered() = default;

    /// Draws those from `first` up to `last`. Nothing that it bound before is still bound.
    virtual void encode(const RenderPass& pass, std::size_t first, std::size_t last) = 0;

    std::vector<float> depths;  ///< Of each, from the furthest. None is NaN.
};

inline void draw_in_turns(const RenderPass& pass, std::span<Layered* const> kinds) {
    std::array<std::size_t, 8> drawn{};
    const auto next_depth = [&](std::size_t kind) {
        const std::vector<float>& depths = kinds[kind]->depths;
        return drawn.at(kind) < depths.size() ? std::optional(depths[drawn[kind]]) : std::nullopt;
    };
    const auto furthest = [&] { return std::ranges::max(std::views::iota(0uz, kinds.size()), {}, next_depth); };
    for (std::size_t kind = furthest(); next_depth(kind); kind = furthest()) {
        const std::size_t first = drawn[kind];
        while (next_depth(kind) && furthest() == kind) ++drawn[kind];
        kinds[kind]->encode(pass, first, drawn[kind]);
    }
}

}  // namespace osier::render
