#pragma once

#include "osier/assets/derived_cache.hpp"
#include "render/gpu.hpp"

namespace osier::render {

// Serial numbers sort draws, since addresses would differ from run to run.

struct GpuIndices {
    Buffer buffer;
    std::uint32_t count = 0;
};

struct GpuSurface {
    std::uint32_t serial = 0;
    Buffer vertices;
    GpuIndices indices;
    BindGroup group;      ///< Its influences and morph targets.
    mutable Buffer hull;  ///< Null until an outline needs it.

    /// Its vertices with one normal for each position, so that hard edges don't open when they are pushed out.
    [[nodiscard]] WGPUBuffer hull_vertices(Gpu& gpu, const Surface& source) const;
};

struct GpuMesh {
    std::vector<GpuSurface> surfaces;
};

/// For each surface, as in draw::DetailLevels.
using GpuLevels = std::vector<std::array<GpuIndices, draw::DetailLevels::count>>;

struct GpuMaterial {
    std::uint32_t serial = 0;
    std::uint8_t maps = 0;  ///< A bit for each that has a texture.
    bool moves_vertices = false;
    bool cuts = false;           ///< It may discard fragments.
    bool lights_itself = false;  ///< Its shader's result is final.
    float reach = 0;             ///< How far it may move a vertex, in world units.
    bool swings = false;         ///< It may also move one by as much as the mesh's size.
    BindGroup group;
};

/// A multimesh's copies, in runs that are culled whole and wind the same way.
struct GpuInstances {
    struct Copy {
        std::array<float, 12> rows;
        std::uint32_t index;  ///< In its set, to find its morph weights.
    };
    struct Run {
        Buffer copies;
        std::uint32_t count = 0;
        bool mirrored = false;
        Bounds bounds;
        float copy_radius = 0;  ///< Of the largest.
    };
    std::vector<Run> runs;
};

/// Puts each asset on the GPU when it is first drawn, and keeps it there while the asset lives.
class GpuAssets {
public:
    GpuAssets(Gpu& gpu, TextureFilter filter);

    [[nodiscard]] std::shared_ptr<const GpuMesh> mesh(const Handle<Mesh>& mesh);
    [[nodiscard]] std::shared_ptr<const GpuMaterial> material(const Handle<Material>& material);
    [[nodiscard]] std::shared_ptr<const GpuLevels> levels(const draw::MeshItem& item);
    [[nodiscard]] GpuInstances instances(const draw::InstanceSet& set);
    /// White for none.
    [[nodiscard]] WGPUTextureView view_of(const Handle<Image>& image, ColorSpace space);
    [[nodiscard]] WGPUSampler sampler(Sampler wanted);
    /// Frees what belonged to assets that are gone.
    void sweep();

    const BindGroupLayout material_layout, custom_layout, surface_layout;

private:
    [[nodiscard]] GpuSurface upload(const Surface& surface);
    [[nodiscard]] GpuMaterial upload(const Material& material);
    [[nodiscard]] GpuTexture upload(const Image& image, ColorSpace space);
    [[nodiscard]] GpuIndices upload(const std::vector<std::uint32_t>& indices);

    Gpu& gpu_;
    TextureFilter filter_;
    std::uint32_t serials_ = 0;
    GpuTexture white_;
    DerivedCache<GpuMesh> meshes_;
    DerivedCache<GpuLevels> levels_;
    DerivedCache<GpuMaterial> materials_;
    DerivedCache<GpuTexture> textures_;
    std::map<Sampler, GpuSampler> samplers_;
};

}  // namespace osier::render
