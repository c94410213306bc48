#pragma once

#include "render/volume/gpu_scene.hpp"
#include "render/volume/shot.hpp"

namespace osier::render {

inline constexpr WGPUTextureFormat identity_format = WGPUTextureFormat_RG32Uint;

/// What a mesh shader is specialised for.
struct ShaderKey {
    Features features;
    Shading shading = Shading::unlit;
    std::uint8_t maps = 0;
    bool skinned = false, morphed = false, moves_vertices = false;
    bool cuts = false;    ///< Discards below the alpha cutoff.
    bool blends = false;  ///< Uses the material's alpha.
    bool lights_itself = false;
    bool outline = false;
    bool grounded = false;  ///< Reads what it stands in.
    auto operator<=>(const ShaderKey&) const = default;
};

struct PipelineKey {
    enum class Output : std::uint8_t { opaque, translucent, depth, cut_depth, identity };

    ShaderKey shader;
    Output output = Output::opaque;
    Topology topology = Topology::triangles;
    WGPUCullMode cull = WGPUCullMode_Back;
    bool many = false, mirrored = false;
    std::uint32_t samples = 1;
    auto operator<=>(const PipelineKey&) const = default;
};

/// What each drawn surface is told, as vertex attributes.
struct DrawRecord {
    Color color;
    std::uint32_t object = 0;
    std::uint32_t flags = 0;  ///< As in mesh.wgsl.
    GpuScene::Block params;
};

/// Makes each pipeline when it is first needed.
class MeshPipelines {
public:
    MeshPipelines(Gpu& gpu, const BindGroupLayout& view_layout, const GpuScene& scene, const GpuAssets& assets);

    /// `custom` is for Shading::custom. If it is missing or broken, a placeholder is drawn.
    [[nodiscard]] WGPURenderPipeline get(const PipelineKey& key, const Handle<Shader>& custom);
    /// Compiles a user's shader, for its errors.
    void check(const Shader& shader) const;

private:
    struct Program {
        std::map<ShaderKey, ShaderModule> shaders;
        std::map<PipelineKey, Pipeline> pipelines;
        bool is_broken = false;
    };

    /// Null if the user's shader is broken.
    [[nodiscard]] WGPURenderPipeline get(Program& program, const PipelineKey& key, const Shader* custom) const;
    [[nodiscard]] ShaderModule compile(const ShaderKey& key, const Shader* custom) const;
    [[nodiscard]] Pipeline make(WGPUShaderModule shader, const PipelineKey& key) const;

    Gpu& gpu_;
    std::array<WGPUBindGroupLayout, 4> groups_, custom_groups_;
    Program built_in_;
    DerivedCache<std::unique_ptr<Program>> custom_;
};

}  // namespace osier::render
