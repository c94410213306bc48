#pragma once

#include "render/gpu_canvas.hpp"
#include "render/layered.hpp"
#include "render/puppet/puppet_atlases.hpp"
#include "render/screen_pass.hpp"
#include "render/water/flat_water.hpp"

namespace osier::render {

/// Draws canvas items in their order, with one call for each run that shares an image, a shader and a blend mode.
/// As a Layered, it is the items in the 3D world.
class CanvasPass final : public Layered {
public:
    struct Batch {
        std::uint32_t first = 0, count = 0;
        const BindGroup* texture = nullptr;
        draw::PictureId picture = 0;
        const GpuCanvas::Paintwork* paintwork = nullptr;
        draw::Blend blend = draw::Blend::mix;
        bool is_over_all = false;
        draw::Slot water = draw::no_slot;
        bool shows_puppets = false;
    };
    /// What one use of the pass in one view keeps from frame to frame.
    struct Buffers {
        Mirror<std::uint32_t> instances{WGPUBufferUsage_Vertex};
        std::vector<Batch> batches;
        std::vector<PuppetAtlases::Shown> puppets;
        Mirror<PuppetAtlases::Place> puppet_places{WGPUBufferUsage_Storage};
        std::tuple<std::uint64_t, BitMask, draw::Scope, draw::Canvas::Layer, draw::Canvas::Layer> batched_for;
    };
    struct Flat {
        const draw::View& view;
        const CanvasFit& fit;
        Target target;
        Area area;
        draw::Canvas::Layer first = draw::Canvas::plane, last = draw::Canvas::screen_debug;
        WGPUTextureView light = nullptr;  ///< Over the area. Null leaves all as it is.
    };

    CanvasPass(Gpu& gpu, const GpuCanvas& canvas);

    /// After GpuCanvas::update.
    void update(draw::DrawList& list) { puppets_.update(list); }
    /// Onto a finished picture.
    void draw(const draw::DrawList& list, const Flat& flat, Buffers& buffers);
    /// Before `encode`.
    void sort_volume(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint, Size size,
                     std::uint32_t samples, Buffers& buffers);
    void encode(const RenderPass& pass, std::size_t first, std::size_t last) override;
    /// Compiles a user's shader, for its errors.
    void check(const Shader& shader) const;

    /// Gives premultiplied sRGB values, or null to leave the item out.
    std::function<WGPUTextureView(draw::PictureId)> find_picture;

private:
    /// Matches canvas.wgsl.
    struct Uniforms {
        std::array<Vec4, 4> clip_from_world;
        Affine3 plane_to_screen;
        Vec3 camera_right;
        float snap_unit = 0;
        Vec3 camera_up;
        std::uint32_t is_linear = 0;
        Vec2 half_size;
        std::uint32_t is_lit = 0, is_volume = 0;
        Clockwork clock;
    };
    /// What a pass draws to. With 0 samples it is flat, and has no depth.
    using Destination = std::pair<WGPUTextureFormat, std::uint32_t>;
    struct Program {
        ShaderModule shader;
        std::map<std::tuple<Destination, draw::Blend, bool>, Pipeline> pipelines;
    };

    void add(const draw::CanvasItem& item, draw::Slot slot, std::uint32_t flags, Buffers& buffers);
    /// Draws the instances from `first` up to `last`. With no atlas, puppets are left out.
    void encode(const RenderPass& pass, Destination destination, const BindGroup& group, const Buffers& buffers,
                std::uint32_t first, std::uint32_t last, const GpuTexture* atlas);
    [[nodiscard]] WGPURenderPipeline pipeline(Destination destination, const Batch& batch);
    [[nodiscard]] Pipeline make(const Program& program, Destination destination, const Batch& batch) const;

    Gpu& gpu_;
    const GpuCanvas& canvas_;
    Program plain_, placeholder_, watery_;
    FlatWater water_;
    PuppetAtlases puppets_;
    const draw::DrawList* list_ = nullptr;  ///< These two are of what is being drawn flat.
    Color background_;
    DerivedCache<std::unique_ptr<Program>> custom_;
    std::vector<std::uint32_t> instances_;

    // Of the volume
    std::vector<std::tuple<float, float, draw::Slot>> by_depth_;
    std::vector<std::uint32_t> first_instances_;  ///< Of each item, and the end.
    const Buffers* volume_buffers_ = nullptr;
    BindGroup volume_group_;
    std::uint32_t samples_ = 1;
};

}  // namespace osier::render
