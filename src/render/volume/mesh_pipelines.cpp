#include "render/volume/mesh_pipelines.hpp"

#include "render/pipeline.hpp"

namespace osier::render {
namespace {

constexpr auto vertex_attributes =
    std::to_array<WGPUVertexAttribute>({{WGPUVertexFormat_Float32x3, offsetof(Vertex, position), 0},
                                        {WGPUVertexFormat_Float32x3, offsetof(Vertex, normal), 1},
                                        {WGPUVertexFormat_Float32x4, offsetof(Vertex, tangent), 2},
                                        {WGPUVertexFormat_Float32x4, offsetof(Vertex, uv0), 3},
                                        {WGPUVertexFormat_Float32x4, offsetof(Vertex, color), 4}});
constexpr auto record_attributes =
    std::to_array<WGPUVertexAttribute>({{WGPUVertexFormat_Float32x4, offsetof(DrawRecord, color), 5},
                                        {WGPUVertexFormat_Uint32x4, offsetof(DrawRecord, object), 6}});
constexpr auto copy_attributes =
    std::to_array<WGPUVertexAttribute>({{WGPUVertexFormat_Float32x4, 0, 7},
                                        {WGPUVertexFormat_Float32x4, 16, 8},
                                        {WGPUVertexFormat_Float32x4, 32, 9},
                                        {WGPUVertexFormat_Uint32, offsetof(GpuInstances::Copy, index), 10}});

}  // namespace

MeshPipelines::MeshPipelines(Gpu& gpu, const BindGroupLayout& view_layout, const GpuScene& scene,
                             const GpuAssets& assets)
    : gpu_(gpu),
      groups_{view_layout.get(), scene.layout.get(), assets.material_layout.get(), assets.surface_layout.get()},
      custom_groups_{groups_[0], groups_[1], assets.custom_layout.get(), groups_[3]} {}

ShaderModule MeshPipelines::compile(const ShaderKey& key, const Shader* custom) const {
    ShaderText text = key.features.lighting();
    text.add({"stylize", "objects", "deform", "material", "modifiers", "styles", "mesh"})
        .add_constant("SHADING", unsigned{std::to_underlying(key.shading)})
        .add_constant("MAPS", unsigned{key.maps})
        .add_constant("SKINNED", key.skinned)
        .add_constant("MORPHED", key.morphed)
        .add_constant("MOVES_VERTICES", key.moves_vertices)
        .add_constant("CUTS", key.cuts)
        .add_constant("BLENDS", key.blends)
        .add_constant("LIGHTS_ITSELF", key.lights_itself)
        .add_constant("OUTLINE", key.outline)
        .add_constant("GROUNDED", key.grounded);
    if (!custom) return text.add({"mesh_placeholder"}).compile(gpu_);

    text.add({"mesh_custom", "custom_images"});
    if (!custom->defines("shade_vertex"))
        return text.add_code("fn shade_vertex(vertex: VertexOutput) -> VertexOutput { return vertex; }")
            .add_user(*custom, {"shade_material"})
            .compile(gpu_);
    if (!custom->defines("shade_material"))
        return text.add_code("fn shade_material(in: FragmentInput) -> vec4f { return in.color; }")
            .add_user(*custom, {"shade_vertex"})
            .compile(gpu_);
    return text.add_user(*custom, {"shade_material", "shade_vertex"}).compile(gpu_);
}

Pipeline MeshPipelines::make(WGPUShaderModule shader, const PipelineKey& key) const {
    // A multimesh's copies all read one record, by a stride of zero.
    const auto buffers = std::to_array<WGPUVertexBufferLayout>(
        {{WGPUVertexStepMode_Vertex, sizeof(Vertex), vertex_attributes.size(), vertex_attributes.data()},
         {WGPUVertexStepMode_Instance, key.many ? 0 : sizeof(DrawRecord), record_attributes.size(),
          record_attributes.data()},
         {WGPUVertexStepMode_Instance, sizeof(GpuInstances::Copy), copy_attributes.size(), copy_attributes.data()}});
    constexpr std::array topologies{WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_LineList,
                                    WGPUPrimitiveTopology_PointList};
    constexpr auto outputs =
        std::to_array<std::pair<std::string_view, WGPUTextureFormat>>({{"osier_shade", hdr_format},
                                                                       {"osier_shade", hdr_format},
                                                                       {"", WGPUTextureFormat_Undefined},
                                                                       {"osier_cut", WGPUTextureFormat_Undefined},
                                                                       {"osier_identify", identity_format}});
    const auto [fragment_entry, format] = outputs[std::to_underlying(key.output)];
    const bool translucent = key.output == PipelineKey::Output::translucent;
    return make_pipeline(gpu_, {.shader = shader,
                                .vertex_entry = key.many ? "osier_place_copy" : "osier_place_single",
                                .fragment_entry = fragment_entry,
                                .groups = key.shader.shading == Shading::custom ? custom_groups_ : groups_,
                                .buffers = std::span(buffers).first(key.many ? 3 : 2),
                                .format = format,
                                .blending = translucent ? Blending::over : Blending::none,
                                .depth = PipelineSpec::Depth{.writes = !translucent},
                                .samples = key.samples,
                                .topology = topologies[std::to_underlying(key.topology)],
                                .front = key.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                                .cull = key.cull});
}

WGPURenderPipeline MeshPipelines::get(Program& program, const PipelineKey& key, const Shader* custom) const {
    if (program.is_broken) return nullptr;
    Pipeline& pipeline = program.pipelines[key];
    if (pipeline) return pipeline.get();
    ShaderModule& shader = program.shaders[key.shader];
    if (!shader) shader = compile(key.shader, custom);
    if (!custom) return (pipeline = make(shader.get(), key)).get();

    const std::string error = shader ? gpu_.attempt([&] { pipeline = make(shader.get(), key); }) : "";
    if (!error.empty())
        report_in(gpu_, *custom, custom->defines("shade_material") ? "shade_material" : "shade_vertex", error);
    program.is_broken = !shader || !error.empty();
    return program.is_broken ? nullptr : pipeline.get();
}

WGPURenderPipeline MeshPipelines::get(const PipelineKey& key, const Handle<Shader>& custom) {
    if (custom && key.shader.shading == Shading::custom) {
        Program& program = **custom_.get(custom.shared(), nullptr, 0, [] { return std::make_unique<Program>(); });
        if (WGPURenderPipeline pipeline = get(program, key, custom.get())) return pipeline;
    }
    return get(built_in_, key, nullptr);
}

void MeshPipelines::check(const Shader& shader) const {
    Program program;
    std::ignore = get(program, {{.shading = Shading::custom, .moves_vertices = true, .lights_itself = true}}, &shader);
}

}  // namespace osier::render
