#pragma once

#include "render/gpu_scene.hpp"

namespace osier::render {

inline constexpr WGPUTextureFormat hdr_format = WGPUTextureFormat_RGBA16Float;
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

/// What a mesh shader is specialised for.
struct ShaderKey {
    std::uint8_t maps = 0;
    bool lit = true, skinned = false, morphed = false, many = false;
    bool cuts = false;    ///< Discards below the alpha cutoff.
    bool blends = false;  ///< Uses the material's alpha.
    auto operator<=>(const ShaderKey&) const = default;
};

struct PipelineKey {
    ShaderKey shader;
    Topology topology = Topology::triangles;
    bool translucent = false, double_sided = false, mirrored = false;
    auto operator<=>(const PipelineKey&) const = default;
};

/// What each drawn surface is told, as vertex attributes.
struct DrawRecord {
    Color color;
    std::uint32_t object = 0;
    std::uint32_t flat_shading = 0;
};

/// Makes each pipeline when it is first needed.
class MeshPipelines {
public:
    MeshPipelines(Gpu& gpu, std::span<const WGPUBindGroupLayout> groups, std::uint32_t samples);

    [[nodiscard]] WGPURenderPipeline get(const PipelineKey& key);

private:
    [[nodiscard]] WGPUShaderModule shader(const ShaderKey& key);

    Gpu& gpu_;
    PipelineLayout layout_;
    std::uint32_t samples_;
    std::map<ShaderKey, ShaderModule> shaders_;
    std::map<PipelineKey, Pipeline> pipelines_;
};

}  // namespace osier::render
