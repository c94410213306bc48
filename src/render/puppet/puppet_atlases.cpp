#include "render/puppet/puppet_atlases.hpp"

#include "render/puppet/shelves.hpp"

namespace osier::render {
namespace {

/// The part of a view that an item's puppet may cover, in the target's pixels. This follows `to_clip` of canvas.wgsl.
PuppetPass::Cell cell_in_view(const draw::CanvasItem& item, bool is_in_world, const Rect& bounds,
                              const PuppetAtlases::Sight& sight) {
    const Rect whole = sight.area.rect();
    const Vec2 centre = whole.centre();
    const Affine3 from_screen = Affine3::from_columns({1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {centre.x, centre.y, 0});
    Affine3 to_pixels = from_screen * (is_in_world ? sight.plane_to_screen * item.transform : item.transform);
    if (is_in_world && sight.snap_unit > 0) {
        const Vec3 anchor = to_pixels.point({item.snap_point.x, item.snap_point.y, 0});
        const auto to_whole_unit = [&](float pixels) {
            const float units = pixels / sight.snap_unit;
            return (std::floor(units + 0.503f) - units) * sight.snap_unit;
        };
        to_pixels.rows[0].w += to_whole_unit(anchor.x - whole.low.x);
        to_pixels.rows[1].w -= to_whole_unit(whole.low.y - anchor.y);
    }
    const Area unclipped = item.clip ? sight.area.part_under({centre + Vec2{item.clip->low.x, -item.clip->high.y},
                                                              centre + Vec2{item.clip->high.x, -item.clip->low.y}})
                                     : sight.area;
    return PuppetPass::Cell{nullptr, to_pixels * Affine3::scaling({1, -1, 1}), unclipped}.cut_to(bounds);
}

PuppetAtlases::Place place_of(const PuppetPass::Cell& on_atlas, const Area& in_view, const Rect& bounds) {
    const Vec2 size = bounds.size();
    const Affine3 from_uv =
        on_atlas.to_pixels * Affine3::from_columns({size.x, 0, 0}, {0, size.y, 0}, {}, {bounds.low.x, bounds.low.y, 0});
    const Rect pixels = on_atlas.area.rect();
    return {pixels, pixels.low - in_view.rect().low, size, {from_uv.rows[0], from_uv.rows[1]}};
}

}  // namespace

PuppetAtlases::PuppetAtlases(Gpu& gpu, const GpuCanvas& canvas)
    : gpu_(gpu), canvas_(canvas), puppets_(gpu), pass_(gpu, puppets_) {}

void PuppetAtlases::arrange(const draw::DrawList& list, std::span<const Shown> shown, const Sight& sight,
                            Mirror<Place>& places) {
    constexpr std::uint32_t side_for_small_views = 1024;
    limit_ = {std::max(sight.area.size.width, side_for_small_views),
              std::max(sight.area.size.height, side_for_small_views)};
    atlases_.clear();
    cells_.clear();
    Shelves shelves(limit_);
    for (const auto& [slot, instance, is_in_world] : shown) {
        const draw::CanvasItem& item = *list.canvas.items.find(slot);
        const draw::Puppet* puppet = list.puppets.find(item.puppet);
        const std::uint32_t place = canvas_.kept(slot).puppet_place.first;
        PuppetPass::Cell cell;
        if (puppet && item.color.a > 0) cell = cell_in_view(item, is_in_world, puppet->bounds, sight);
        if (!cell.empty()) cell.pose = puppets_.prepare(list, item.puppet);
        if (!puppet || !cell.pose) {
            places.set(place, Place{});
            continue;
        }
        std::optional<Area> area = atlases_.empty() ? std::nullopt : shelves.add(cell.area.size);
        if (!area) {
            atlases_.push_back({instance, cells_.size()});
            shelves = Shelves(limit_);
            area = shelves.add(cell.area.size);
        }
        cells_.push_back(cell.moved_to(area.value_or(Area{})));
        ++atlases_.back().cell_count;
        atlases_.back().size = shelves.size();
        places.set(place, place_of(cells_.back(), cell.area, puppet->bounds));
    }
    places.upload(gpu_);
}

Scratch PuppetAtlases::draw(std::size_t atlas) {
    const Atlas& chosen = atlases_[atlas];
    return pass_.draw(std::span(cells_).subspan(chosen.first_cell, chosen.cell_count), chosen.size, limit_);
}

}  // namespace osier::render
