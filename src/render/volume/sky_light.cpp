#include "render/volume/sky_light.hpp"

#include "osier/assets/panorama.hpp"

namespace osier::render {
namespace {

constexpr std::uint32_t reflection_levels = 6;
constexpr Size sky_size{256, 128}, environment_size{512, 256}, irradiance_size{32, 16};
/// The light follows the day in steps too small to see.
constexpr float steps_a_day = 1024;

float stepped(float time_of_day) { return std::round(time_of_day * steps_a_day) / steps_a_day; }

bool sheds_the_same(const draw::Sky& a, const draw::Sky& b) {
    const auto look = [](const draw::Sky& sky) {
        return std::tie(sky.day, sky.evening, sky.night, sky.ground, sky.shaders);
    };
    return a.environment == b.environment &&
           (a.environment || (look(a) == look(b) && stepped(a.time_of_day) == stepped(b.time_of_day)));
}

double clock_step(const draw::Sky& sky, const draw::Moment& now) {
    constexpr double steps_a_second = 10;
    constexpr std::array clocks{"time_seconds", "perro_time", "perro_time_phase", "perro_frame_index"};
    const auto reads_clock = [&](const ShaderUse& use) {
        return use.shader &&
               std::ranges::any_of(clocks, [&](const char* name) { return use.shader->text.contains(name); });
    };
    return !sky.environment && std::ranges::any_of(sky.shaders, reads_clock) ? std::floor(now.seconds * steps_a_second)
                                                                             : 0;
}

Size size_at(Size size, std::uint32_t level) { return {size.width >> level, size.height >> level}; }

/// Three mantissas of nine bits that share an exponent.
std::uint32_t packed(Vec3 light) {
    light = min(max(light, {}), Vec3{1, 1, 1} * 60'000);
    int exponent = 0;
    std::frexp(std::max({light.x, light.y, light.z, 0x1p-16f}), &exponent);
    const auto digits = [&](float channel) {
        return std::min(static_cast<std::uint32_t>(std::lround(std::ldexp(channel, 9 - exponent))), 511u);
    };
    return digits(light.x) | digits(light.y) << 9 | digits(light.z) << 18 |
           static_cast<std::uint32_t>(exponent + 15) << 27;
}

}  // namespace

SkyLight::SkyLight(Gpu& gpu, SkyPass& sky)
    : gpu_(gpu),
      sky_(sky),
      pass_(gpu, "sky light", [] { return ShaderText{"panorama", "sky_filter"}; },
            {Bind::uniform, Bind::texture, Bind::sampler}) {}

GpuTexture SkyLight::upload(const Panorama& panorama) {
    const std::vector texels(std::from_range, std::views::transform(panorama.pixels, packed));
    GpuTexture texture = gpu_.texture(panorama.size, WGPUTextureFormat_RGB9E5Ufloat,
                                      WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst);
    gpu_.write(texture, 0, panorama.size, std::as_bytes(std::span(texels)));
    return texture;
}

void SkyLight::filter(const Shot& shot, Buffers& buffers) {
    const draw::Sky& sky = buffers.source;
    const bool has_image = sky.environment && !sky.environment->pixels.empty();
    const Size size = has_image ? environment_size : sky_size;
    constexpr WGPUTextureUsage usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
    if (buffers.reflections.size != size) {
        buffers.reflections = gpu_.texture(size, hdr_format, usage, 1, reflection_levels);
        buffers.irradiance = gpu_.texture(irradiance_size, hdr_format, usage);
    }
    const auto draw = [&](std::string_view entry, const TextureView& from, const GpuTexture& to, std::uint32_t level,
                          float roughness = 0) {
        pass_.draw(entry, {to.part(0, level).get(), hdr_format, size_at(to.size, level)},
                   {gpu_.constants(roughness), from.get(), gpu_.sampler(Gpu::Filtering::around)});
    };

    const auto levels = static_cast<std::uint32_t>(std::bit_width(size.height) - 2);
    const GpuTexture sharp = gpu_.texture(size, hdr_format, usage, 1, levels);
    if (has_image)
        draw("copy", upload(*sky.environment).view, sharp, 0);
    else
        sky_.draw_around(shot, sky, {sharp.part(0).get(), hdr_format, size});
    for (std::uint32_t level = 1; level < levels; ++level) draw("copy", sharp.part(0, level - 1), sharp, level);
    for (std::uint32_t level = 0; level < reflection_levels; ++level)
        draw(level == 0 ? "copy" : "reflect_roughly", sharp.view, buffers.reflections, level,
             static_cast<float>(level) / (reflection_levels - 1));
    draw("scatter", sharp.view, buffers.irradiance, 0);
}

void SkyLight::shed(Shot& shot, const draw::Sky& sky, Buffers& buffers) {
    const double step = clock_step(sky, shot.list.now);
    if (!buffers.reflections.view || !sheds_the_same(buffers.source, sky) || buffers.step != step) {
        buffers.step = step;
        buffers.source = sky;
        buffers.source.time_of_day = stepped(sky.time_of_day);
        filter(shot, buffers);
    }
    shot.features.sky = true;
    shot.uniforms.sky_intensity = sky.intensity;
    shot.uniforms.sky_rotation = sky.environment ? sky.rotation : 0;
    shot.uniforms.fog = {sky.fog_density, sky.fog_height, sky.fog_falloff, 0};
    shot.inputs[ViewInputs::reflections] = buffers.reflections.view.get();
    shot.inputs[ViewInputs::irradiance] = buffers.irradiance.view.get();
}

}  // namespace osier::render
