#include "render/volume/seam_pass.hpp"

namespace osier::render {

SeamPass::SeamPass(Gpu& gpu, MeshPass& meshes, const GpuScene& scene)
    : gpu_(gpu),
      meshes_(meshes),
      scene_(scene),
      pass_(gpu, "seams", [] { return ShaderText{"clock", "view", "stylize", "objects", "seams"}; },
            {Bind::uniform, Bind::uniform, Bind::storage, Bind::storage, Bind::uint_texture, Bind::exact_texture,
             Bind::exact_texture}) {}

SeamPass::Owners SeamPass::find_owners(const Shot& shot, MeshPass::Purpose purpose) {
    Owners owners{gpu_.scratch(shot.size, identity_format), gpu_.scratch(shot.size, depth_format)};
    meshes_.draw_opaque(
        gpu_.begin_pass("seams", {owners.ids->view.get(), transparent, nullptr, owners.depth->view.get(), true}), shot,
        purpose);
    return owners;
}

void SeamPass::draw(const RenderPass& pass, const Shot& shot, const Owners& owners, float widest) {
    pass_.draw_in(pass, "blend_seams", shot.samples, false,
                  {gpu_.constants(shot.uniforms), gpu_.constants(widest), scene_.objects(), scene_.heap(),
                   owners.ids->view.get(), owners.depth->view.get(), shot.behind->view.get()});
}

}  // namespace osier::render
