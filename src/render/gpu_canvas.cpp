#include "render/gpu_canvas.hpp"

#include "osier/core/strings.hpp"
#include "osier/draw/pieces.hpp"

namespace osier::render {
namespace {

constexpr auto image_binds = [] {
    std::array<Bind, ShaderUse::most_images + 1> binds{};
    binds.fill(Bind::texture);
    binds.back() = Bind::sampler;
    return binds;
}();

/// So that filtering never brings in the colour of what cannot be seen.
Image premultiplied(Image image) {
    for (Pixel& pixel : image.pixels)
        for (std::size_t channel = 0; channel < 3; ++channel)
            pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
    return image;
}

}  // namespace

GpuCanvas::GpuCanvas(Gpu& gpu, TextureFilter filter)
    : layout(gpu.layout(std::array{Bind::uniform, Bind::storage, Bind::storage, Bind::storage, Bind::storage,
                                   Bind::storage, Bind::texture, Bind::sampler, Bind::storage})),
      texture_layout(gpu.layout(std::array{Bind::texture, Bind::sampler})),
      images_layout(gpu.layout(image_binds)),
      gpu_(gpu),
      has_mipmaps_(filter >= TextureFilter::linear_mipmap),
      sampler_(gpu.make_sampler(filter != TextureFilter::nearest, WGPUAddressMode_ClampToEdge)),
      repeating_sampler_(gpu.make_sampler(filter != TextureFilter::nearest, WGPUAddressMode_Repeat)),
      white_(upload({{1, 1}, {{255, 255, 255, 255}}}, false)),
      blank_(group_of(white_.view.get())) {}

GpuTexture GpuCanvas::upload(const Image& image, bool premultiplies) {
    if (std::max(image.size.width, image.size.height) > gpu_.largest_texture()) {
        gpu_.report({Severity::warning,
                     {},
                     formatted("a 2D image of {}x{} is over this GPU's limit of {} a side", image.size.width,
                               image.size.height, gpu_.largest_texture())});
        return upload(placeholder_image(), premultiplies);
    }
    return gpu_.upload(premultiplies ? premultiplied(image) : image, ColorSpace::linear, has_mipmaps_);
}

BindGroup GpuCanvas::group_of(WGPUTextureView picture) const {
    return gpu_.group(texture_layout, {picture, sampler_.get()});
}

BindGroup GpuCanvas::group(Slice uniforms, WGPUTextureView light, Resource puppet_places) const {
    return gpu_.group(
        layout, {uniforms, items_.buffer(), pieces_.buffer(), glyphs_.buffer(), curves_.buffer(), params_.buffer(),
                 light ? light : white_.view.get(), gpu_.sampler(Gpu::Filtering::clamped), puppet_places});
}

void GpuCanvas::update_material(Kept& kept, const ShaderUse* material) {
    param_heap_.resize(kept.params, material ? material->params.size() : 0);
    for (std::uint32_t i = 0; i < kept.params.size; ++i) params_.set(kept.params.first + i, material->params[i].value);
    const auto fits = [&](const std::shared_ptr<const Paintwork>& known) {
        return known && material && known->shader == material->shader && known->sources == material->images;
    };
    if (material ? fits(kept.paintwork) : !kept.paintwork) return;
    ++batches_version;
    dropped_image_ = true;
    kept.paintwork.reset();
    if (!material) return;
    std::erase_if(paintworks_, [](const auto& known) { return known.expired(); });
    for (const auto& known : paintworks_)
        if (fits(known.lock())) return void(kept.paintwork = known.lock());

    std::vector<Resource> resources(image_binds.size(), white_.view.get());
    resources.back() = repeating_sampler_.get();
    for (const auto& [image, resource] :
         std::views::zip(std::views::take(material->images, ShaderUse::most_images), resources))
        if (image && !image->pixels.empty())
            resource =
                shader_images_.get(image.shared(), nullptr, 0, [&] { return upload(*image, false); })->view.get();
    kept.paintwork =
        std::make_shared<const Paintwork>(material->shader, material->images, gpu_.group(images_layout, resources));
    paintworks_.push_back(kept.paintwork);
}

void GpuCanvas::Heap::resize(Block& block, std::size_t size) {
    if (size > block.capacity || size == 0) {
        waste += block.capacity;
        // One that has grown will probably grow again.
        block = {static_cast<std::uint32_t>(end), 0,
                 static_cast<std::uint32_t>(block.capacity > 0 ? size + size / 2 : size)};
        end += block.capacity;
    }
    block.size = static_cast<std::uint32_t>(size);
}

void GpuCanvas::start_afresh(draw::DrawList& list) {
    reader_ = list.reader;
    kept_.clear();
    piece_heap_ = curve_heap_ = param_heap_ = place_heap_ = {};
    glyphs_known_ = 0;
    dropped_image_ = true;
    ++batches_version;
    list.canvas.items.mark_all();
    for (draw::Slot slot = 0; slot < list.canvas.items.end(); ++slot)
        if (draw::CanvasItem* item = list.canvas.items.find_quietly(slot)) item->is_repainted = true;
}

void GpuCanvas::update_paint(Kept& kept, const draw::CanvasItem& item, draw::Slot slot) {
    const Block before = kept.pieces;
    piece_heap_.resize(kept.pieces, item.pieces.size());
    curve_heap_.resize(kept.curves, item.curves.size());
    const bool had_puppet = kept.puppet_place.size > 0, has_puppet = item.puppet != draw::no_slot;
    place_heap_.resize(kept.puppet_place, has_puppet ? 1 : 0);
    curves_.set(kept.curves.first, item.curves);
    for (std::uint32_t i = 0; i < kept.pieces.size; ++i) {
        draw::Piece piece = item.pieces[i];
        piece.item = slot;
        if (piece.kind == draw::Piece::Kind::outline) piece.first_curve += kept.curves.first;
        if (piece.kind == draw::Piece::Kind::puppet) piece.first_curve = kept.puppet_place.first;
        pieces_.set(kept.pieces.first + i, piece);
    }
    if (item.material || kept.paintwork) update_material(kept, item.material.get());
    const bool has_new_image = kept.image != item.image;
    if (has_new_image) {
        dropped_image_ |= static_cast<bool>(kept.image);
        kept.image = item.image;
        kept.texture = item.image && !item.image->pixels.empty()
                           ? textures_.get(item.image.shared(), nullptr, 0,
                                           [&] { return group_of(upload(*item.image, true).view.get()); })
                           : nullptr;
    }
    if (has_new_image || had_puppet != has_puppet || before.first != kept.pieces.first ||
        before.size != kept.pieces.size)
        ++batches_version;
}

void GpuCanvas::update_item(draw::Canvas& canvas, draw::Slot slot) {
    Kept& kept = kept_[slot];
    draw::CanvasItem* item = canvas.items.find_quietly(slot);
    if (!item) return update_paint(kept, {}, slot);
    if (std::exchange(item->is_repainted, false)) update_paint(kept, *item, slot);
    if (const std::tuple sorting(item->visible, item->layers, item->scope, item->blend, item->picture, item->water);
        std::exchange(kept.sorting, sorting) != sorting)
        ++batches_version;
    constexpr Rect everywhere{{-Bounds::huge, -Bounds::huge}, {Bounds::huge, Bounds::huge}};
    items_.set(slot, {item->transform, item->clip.value_or(everywhere), item->snap_point, draw::packed(item->color),
                      draw::packed(item->overlay), item->faces_camera,
                      (item->culls_back ? 1u : 0u) | (item->is_lit ? 2u : 0u), kept.params.first, kept.params.size});
}

void GpuCanvas::update(draw::DrawList& list) {
    draw::Canvas& canvas = list.canvas;
    if (list.reader != reader_ || piece_heap_.is_wasteful() || curve_heap_.is_wasteful() || param_heap_.is_wasteful() ||
        place_heap_.is_wasteful())
        start_afresh(list);
    kept_.resize(canvas.items.end());
    canvas.items.take_changes([&](draw::Slot slot) { update_item(canvas, slot); });
    if (std::exchange(order_version_, canvas.order_version) != canvas.order_version) ++batches_version;
    if (std::exchange(dropped_image_, false)) {
        textures_.sweep();
        shader_images_.sweep();
    }
    glyphs_.set(glyphs_known_, std::span(canvas.glyphs).subspan(glyphs_known_));
    glyphs_known_ = canvas.glyphs.size();

    if (const std::size_t bytes = piece_heap_.end * sizeof(draw::Piece) * 3 / 2; bytes > gpu_.largest_storage())
        gpu_.note_error(formatted("{} sprites, tiles and glyphs at once are over this GPU's limit of {} MiB",
                                  with_thousands(piece_heap_.end), gpu_.largest_storage() >> 20));
    items_.upload(gpu_);
    pieces_.upload(gpu_);
    glyphs_.upload(gpu_);
    curves_.upload(gpu_);
    params_.upload(gpu_);
}

}  // namespace osier::render
