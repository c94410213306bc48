#pragma once

#include "osier/assets/derived_cache.hpp"
#include "render/screen_pass.hpp"
#include "render/volume/shot.hpp"

namespace osier::render {

/// The one that a view uses; null if it has none.
[[nodiscard]] const draw::Sky* sky_of(const draw::DrawList& list, const draw::View& view);

/// Paints a sky's gradients, and then its shaders in turn.
class SkyPass {
public:
    explicit SkyPass(Gpu& gpu);

    /// Before the pass in which it is drawn.
    void prepare(const Shot& shot, const draw::Sky& sky);
    /// Wherever nothing else is.
    void draw(const RenderPass& pass, const Shot& shot, const draw::Sky& sky);
    /// All of it, as a Panorama is laid out.
    void draw_around(const Shot& shot, const draw::Sky& sky, const Target& target);
    /// Compiles a user's shader, for its errors.
    void check(const Shader& shader) const;

private:
    /// One of a sky's shaders, ready to draw over `previous_`. With no shaders, there is one stage all the same.
    struct Stage {
        ScreenPass& pass;
        Slice constants;
        Resource previous;
    };

    [[nodiscard]] Stage stage(const draw::Sky& sky, std::size_t index, bool is_around);
    void draw_all_but_last(const Shot& shot, const draw::Sky& sky, Size size, bool is_around);

    Gpu& gpu_;
    ScreenPass plain_;
    DerivedCache<std::unique_ptr<ScreenPass>> custom_;
    Scratch previous_;
};

}  // namespace osier::render
