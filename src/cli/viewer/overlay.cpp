#include "cli/viewer/overlay.hpp"

namespace osier::cli {

Overlay::Overlay(draw::DrawList& list, Material material)
    : list_(list), material_(std::move(material)), scope_(static_cast<draw::Scope>(list.views.size())) {
    list.views.push_back({.scope = scope_, .extent = {}, .background = {0, 0, 0, 0}});
}

void Overlay::clear() {
    for (const draw::Slot slot : std::span(slots_).first(std::exchange(used_, 0)))
        list_.meshes.edit(slot).visible = false;
    list_.views[scope_].extent = {};
}

void Overlay::look_through(const draw::Camera& camera, float top) {
    draw::View& view = list_.views[scope_];
    view.camera = camera;
    view.corner = {0, top};
    view.extent = {1, 1 - top};
}

void Overlay::add(const Handle<Mesh>& mesh, const Affine3& transform, Color color) {
    if (used_ == slots_.size()) slots_.push_back(list_.meshes.add({.scope = scope_, .surfaces = {{material_}}}));
    draw::MeshItem& item = list_.meshes.edit(slots_[used_++]);
    item.visible = true;
    item.mesh = mesh;
    item.transform = transform;
    item.bounds = mesh->bounds.mapped(transform);
    item.color = to_linear(color);
}

}  // namespace osier::cli
