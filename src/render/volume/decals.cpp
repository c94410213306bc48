#include "render/volume/decals.hpp"

#include "osier/core/strings.hpp"

namespace osier::render {
namespace {

constexpr std::uint32_t largest_side = 1024;
constexpr std::size_t most_images = 256;
constexpr Bounds unit_box{{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}};

/// Premultiplied too. Each texel is the mean of a grid of samples, which smooths it whether it grows or shrinks.
Image resized(const Image& image, std::uint32_t side) {
    const auto texel = [&](float x, float y) {
        const auto within = [](float place, std::uint32_t count) {
            return std::min(static_cast<std::uint32_t>(std::max(place, 0.0f)), count - 1);
        };
        const auto [r, g, b, a] = image.at(within(x, image.size.width), within(y, image.size.height));
        return Vec4{static_cast<float>(r), static_cast<float>(g), static_cast<float>(b), 255} *
               (static_cast<float>(a) / 255);
    };
    const Vec2 step{static_cast<float>(image.size.width) / static_cast<float>(side),
                    static_cast<float>(image.size.height) / static_cast<float>(side)};
    const Vec2 spread = max(step, {1, 1});
    const int taps = step == Vec2{1, 1} ? 1 : 4;
    Image result{{side, side}};
    for (std::uint32_t y = 0; y < side; ++y) {
        for (std::uint32_t x = 0; x < side; ++x) {
            Vec4 sum;
            const auto offset = [&](int tap) {
                return (static_cast<float>(tap) + 0.5f) / static_cast<float>(taps) - 0.5f;
            };
            for (int tap = 0; tap < taps * taps; ++tap)
                sum = sum + texel((static_cast<float>(x) + 0.5f) * step.x + offset(tap % taps) * spread.x,
                                  (static_cast<float>(y) + 0.5f) * step.y + offset(tap / taps) * spread.y);
            const auto byte = [&](float total) {
                return static_cast<std::uint8_t>(std::lround(total / static_cast<float>(taps * taps)));
            };
            result.pixels.push_back({byte(sum.x), byte(sum.y), byte(sum.z), byte(sum.w)});
        }
    }
    return result;
}

std::array<const Handle<Image>*, 3> images_of(const draw::Decal& decal) {
    return {&decal.albedo, &decal.normal, &decal.emission};
}

bool is_usable(const Handle<Image>& image) { return image && !image->pixels.empty(); }

}  // namespace

std::int32_t Decals::layer_of(const Handle<Image>& image) const {
    const auto layer = static_cast<std::size_t>(std::ranges::find(images_, image) - images_.begin());
    return layer < std::min(images_.size(), most_images) ? static_cast<std::int32_t>(layer) : -1;
}

/// Of every decal, so that one which comes into view makes no work.
void Decals::stack_images(const draw::DrawList& list) {
    images_.clear();
    std::uint32_t side = 1;
    list.decals.for_each([&](draw::Slot, const draw::Decal& decal) {
        for (const Handle<Image>* image : images_of(decal)) {
            if (!is_usable(*image) || std::ranges::contains(images_, *image)) continue;
            images_.push_back(*image);
            side = std::max({side, (*image)->size.width, (*image)->size.height});
        }
    });
    if (images_.size() > most_images)
        gpu_.report({Severity::warning, {}, formatted("decals may have {} different images at once", most_images)});
    side = std::min(std::bit_ceil(side), largest_side);
    const auto levels = static_cast<std::uint32_t>(std::bit_width(side)),
               layers = static_cast<std::uint32_t>(std::min(images_.size(), most_images));
    texture_ = gpu_.texture({side, side}, WGPUTextureFormat_RGBA8Unorm,
                            WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, 1, levels, layers);
    for (std::uint32_t layer = 0; layer < layers; ++layer) {
        Image image = resized(*images_[layer], side);
        for (std::uint32_t level = 0; level < levels; ++level) {
            if (level > 0) image = half_size(image, ColorSpace::linear);
            gpu_.write(texture_, level, image.size, std::as_bytes(std::span(image.pixels)), layer);
        }
    }
}

std::span<const Bounds> Decals::gather(Shot& shot, Buffers& buffers) {
    const auto fade_of = [&](const draw::Decal& decal) {
        const float beyond = length(decal.transform.origin() - shot.viewpoint.position()) - decal.fade_begin;
        return decal.fade_begin > 0 ? 1 - std::clamp(beyond / std::max(decal.fade_length, 1e-6f), 0.0f, 1.0f) : 1;
    };
    seen_.clear();
    bounds_.clear();
    bool lacks_image = false;
    shot.list.decals.for_each([&](draw::Slot slot, const draw::Decal& decal) {
        if (!is_in(shot.view, decal) || !std::isfinite(1 / decal.transform.determinant()) || !(fade_of(decal) > 0) ||
            !shot.viewpoint.may_see(unit_box.mapped(decal.transform)))
            return;
        seen_.emplace_back(&decal, slot);
        for (const Handle<Image>* image : images_of(decal))
            lacks_image |= is_usable(*image) && !std::ranges::contains(images_, *image);
    });
    if (seen_.empty()) return {};
    if (lacks_image) stack_images(shot.list);
    std::ranges::sort(seen_, {}, [](const auto& entry) { return std::pair(entry.first->priority, entry.second); });

    for (const draw::Decal* decal : std::views::keys(seen_)) {
        buffers.set(bounds_.size(), {inverse(decal->transform),
                                     decal->color * Color{1, 1, 1, fade_of(*decal)},
                                     {layer_of(decal->albedo), layer_of(decal->normal), layer_of(decal->emission)},
                                     decal->albedo_mix,
                                     decal->emission_energy,
                                     decal->normal_strength,
                                     decal->normal_fade,
                                     0});
        bounds_.push_back(unit_box.mapped(decal->transform));
    }
    buffers.upload(gpu_);
    shot.features.decals = true;
    shot.inputs[ViewInputs::decals] = buffers.buffer();
    if (texture_.view) shot.inputs[ViewInputs::decal_images] = texture_.view.get();
    return bounds_;
}

}  // namespace osier::render
