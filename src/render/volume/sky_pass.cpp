#include "render/volume/sky_pass.hpp"

namespace osier::render {
namespace {

constexpr std::string_view entry = "osier_sky";

/// Matches sky.wgsl.
struct SkyUniforms {
    std::array<Vec4, 3> above, below;
    float time_of_day, day_weight, evening_weight;
    std::uint32_t is_around, has_previous, is_broken;
    std::array<std::uint32_t, 2> unused;
    std::array<Vec4, 16> params;
};

SkyUniforms uniforms_of(const draw::Sky& sky) {
    const float day = (1 - std::cos(2 * pi * sky.time_of_day)) / 2,
                evening = std::max(0.0f, 1 - std::abs(sky.time_of_day - 0.75f) / 0.23f);
    SkyUniforms uniforms{.time_of_day = sky.time_of_day, .day_weight = day, .evening_weight = evening};
    for (std::size_t stop = 0; stop < 3; ++stop) {
        const Vec3 above = mix(mix(sky.night[stop], sky.day[stop], day), sky.evening[stop], evening),
                   below = sky.ground[stop];
        uniforms.above[stop] = {above.x, above.y, above.z};
        uniforms.below[stop] = {below.x, below.y, below.z};
    }
    return uniforms;
}

ScreenPass sky_pass_for(Gpu& gpu, const Shader* shader) {
    const auto source = [shader] {
        ShaderText text{"clock", "view", "panorama", "stylize", "sky"};
        return shader ? text.add_user(*shader, {"sky_shader"})
                      : text.add_code("fn sky_shader(in: SkyFragment) -> vec4f { return in.color; }");
    };
    return {gpu, "sky", source, {Bind::uniform, Bind::uniform, Bind::texture}};
}

}  // namespace

const draw::Sky* sky_of(const draw::DrawList& list, const draw::View& view) {
    const draw::Sky* chosen = nullptr;
    list.skies.for_each([&](draw::Slot, const draw::Sky& sky) {
        if (is_in(view, sky) && (!chosen || sky.rank < chosen->rank)) chosen = &sky;
    });
    return chosen;
}

SkyPass::SkyPass(Gpu& gpu) : gpu_(gpu), plain_(sky_pass_for(gpu, nullptr)) {}

void SkyPass::check(const Shader& shader) const { sky_pass_for(gpu_, &shader).is_sound(); }

SkyPass::Stage SkyPass::stage(const draw::Sky& sky, std::size_t index, bool is_around) {
    SkyUniforms uniforms = uniforms_of(sky);
    uniforms.is_around = is_around;
    uniforms.has_previous = previous_ != nullptr;
    ScreenPass* pass = &plain_;
    if (index < sky.shaders.size()) {
        const ShaderUse& use = sky.shaders[index];
        for (const auto& [param, value] : std::views::zip(use.params, uniforms.params)) value = param.value;
        const auto make = [&] { return std::make_unique<ScreenPass>(sky_pass_for(gpu_, use.shader.get())); };
        ScreenPass* custom = use.shader ? custom_.get(use.shader.shared(), nullptr, 0, make)->get() : nullptr;
        if (custom && custom->is_sound()) pass = custom;
        uniforms.is_broken = pass == &plain_ && !is_around;
    }
    return {*pass, gpu_.constants(uniforms), previous_ ? previous_->view.get() : gpu_.nothing(Bind::texture)};
}

void SkyPass::draw_all_but_last(const Shot& shot, const draw::Sky& sky, Size size, bool is_around) {
    previous_.reset();
    for (std::size_t index = 0; index + 1 < sky.shaders.size(); ++index) {
        Scratch next = gpu_.scratch(size, hdr_format);
        const auto [pass, constants, previous] = stage(sky, index, is_around);
        pass.draw(entry, Target::of(*next), {gpu_.constants(shot.uniforms), constants, previous});
        previous_ = std::move(next);
    }
}

void SkyPass::prepare(const Shot& shot, const draw::Sky& sky) { draw_all_but_last(shot, sky, shot.size, false); }

void SkyPass::draw(const RenderPass& pass, const Shot& shot, const draw::Sky& sky) {
    const Stage last = stage(sky, sky.shaders.size() - 1, false);
    last.pass.draw_in(pass, entry, shot.samples, true, {gpu_.constants(shot.uniforms), last.constants, last.previous});
    previous_.reset();
}

void SkyPass::draw_around(const Shot& shot, const draw::Sky& sky, const Target& target) {
    draw_all_but_last(shot, sky, target.size, true);
    const Stage last = stage(sky, sky.shaders.size() - 1, true);
    last.pass.draw(entry, target, {gpu_.constants(shot.uniforms), last.constants, last.previous});
    previous_.reset();
}

}  // namespace osier::render
