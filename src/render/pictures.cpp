#include "render/pictures.hpp"

#include "osier/core/strings.hpp"

namespace osier::render {
namespace {

constexpr WGPUTextureFormat picture_format = WGPUTextureFormat_RGBA8Unorm;

bool may_see(const draw::View& view, Size target, const draw::Picture::Place& place) {
    if (view.scope != place.scope || !(place.is_3d ? view.shows_3d : view.shows_2d)) return false;
    const Vec2 sides =
        min(max(view.extent, {}), {1, 1}) * Vec2{static_cast<float>(target.width), static_cast<float>(target.height)};
    const CanvasFit fit(view.canvas,
                        {static_cast<std::uint32_t>(sides.x + 1), static_cast<std::uint32_t>(sides.y + 1)});
    if (place.is_3d) {
        const Vec3 margin = Vec3{1, 1, 1} * (length(place.bounds.half_size()) / 8);
        return draw::Viewpoint(view.camera, fit.size.x / fit.size.y).may_see(place.bounds.grown(margin));
    }
    const Bounds shown = place.bounds.mapped(view.camera_2d.to_screen(view.canvas, fit));
    const Vec3 gap = abs(shown.centre()) - shown.half_size();
    return gap.x <= fit.size.x / 2 + 1 && gap.y <= fit.size.y / 2 + 1;
}

bool may_be_seen(const draw::Picture& picture, const draw::DrawList& list, Size target) {
    if (!picture.place) return true;
    const draw::Picture::Place& place = *picture.place;
    bool is_seen =
        std::ranges::any_of(list.views, [&](const draw::View& view) { return may_see(view, target, place); });
    list.pictures.for_each([&](draw::Slot, const draw::Picture& other) {
        is_seen = is_seen ||
                  (&other != &picture && other.enabled && !other.footage && may_see(other.view, other.size, place));
    });
    return is_seen;
}

}  // namespace

Pictures::Pictures(Gpu& gpu, ViewPass& views) : gpu_(gpu), views_(views) {
    views.canvas.find_picture = [this](draw::PictureId id) {
        const auto kept = kept_.find(id - 1);
        return kept != kept_.end() && kept->second.shown ? kept->second.shown->view.get() : nullptr;
    };
}

Scratch Pictures::blank(Size size) {
    Scratch picture = gpu_.scratch(size, picture_format);
    std::ignore = gpu_.begin_pass("clear", {picture->view.get(), transparent});
    return picture;
}

void Pictures::draw_view(const draw::DrawList& list, const draw::Picture& picture, Kept& kept) {
    if (!picture.may_see_itself) kept.shown.reset();
    Scratch next = blank(picture.size);
    views_.draw(list, picture.view, Target::of(*next), 1, kept.buffers);
    kept.shown = std::move(next);
}

void Pictures::draw_footage(const draw::DrawList& list, const draw::Picture& picture, Kept& kept) {
    draw::Footage& footage = *picture.footage;
    footage.update();
    kept.shown.reset();
    if (footage.frame.size != picture.size) return;
    if (kept.footage.lock() != picture.footage || kept.version != footage.version) {
        // A write comes before all of a frame's passes, so it must not go to a texture that those have borrowed.
        if (!kept.frame || kept.frame->size != picture.size)
            kept.frame = std::make_shared<const GpuTexture>(
                gpu_.texture(picture.size, picture_format, WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst));
        gpu_.write(*kept.frame, 0, footage.frame);
        kept.footage = picture.footage;
        kept.version = footage.version;
    }
    kept.shown = picture.view.effects.empty() ? kept.frame : blank(picture.size);
    if (kept.shown != kept.frame)
        views_.effects.draw({list, picture.view, *kept.frame, nullptr, Target::of(*kept.shown), {.size = picture.size}},
                            kept.buffers.effects);
}

void Pictures::draw(const draw::DrawList& list, Size target) {
    if (std::exchange(reader_, list.reader) != list.reader) kept_.clear();
    order_.clear();
    list.pictures.for_each([&](draw::Slot slot, const draw::Picture& picture) {
        const auto [width, height] = picture.size;
        if (!picture.enabled || width == 0 || height == 0) return;
        if (std::max(width, height) <= gpu_.largest_texture()) return order_.push_back({~picture.rank, slot});
        gpu_.report({Severity::warning,
                     {},
                     formatted("a picture of {}x{} is over this GPU's limit of {} a side", width, height,
                               gpu_.largest_texture())});
    });
    std::erase_if(kept_,
                  [&](const auto& entry) { return !std::ranges::contains(std::views::values(order_), entry.first); });
    std::ranges::sort(order_);
    for (const draw::Slot slot : std::views::values(order_)) {
        const draw::Picture& picture = *list.pictures.find(slot);
        if (!may_be_seen(picture, list, target)) continue;
        if (picture.footage)
            draw_footage(list, picture, kept_[slot]);
        else
            draw_view(list, picture, kept_[slot]);
    }
}

}  // namespace osier::render
