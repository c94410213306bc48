#include "render/puppet/blends.hpp"

namespace osier::render {
namespace {

constexpr WGPUBlendComponent weighed(WGPUBlendFactor source, WGPUBlendFactor destination) {
    return {WGPUBlendOperation_Add, source, destination};
}
constexpr WGPUBlendState with_alpha_alike(WGPUBlendComponent color) { return {color, color}; }

constexpr WGPUBlendComponent laid_over = weighed(WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha),
                             summed = weighed(WGPUBlendFactor_One, WGPUBlendFactor_One),
                             screened = weighed(WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrc),
                             multiplied = weighed(WGPUBlendFactor_Dst, WGPUBlendFactor_OneMinusSrcAlpha),
                             excluded = weighed(WGPUBlendFactor_OneMinusDst, WGPUBlendFactor_OneMinusSrc);

}  // namespace

WGPUBlendState group_blending(draw::PuppetBlend blend) {
    using enum draw::PuppetBlend;
    switch (blend) {
        case multiply: return with_alpha_alike(multiplied);
        case screen:
        case linear_dodge: return {screened, laid_over};
        case lighten: return with_alpha_alike({WGPUBlendOperation_Max, WGPUBlendFactor_One, WGPUBlendFactor_One});
        case color_dodge: return with_alpha_alike(weighed(WGPUBlendFactor_Dst, WGPUBlendFactor_One));
        case add_glow: return {summed, laid_over};
        case exclusion: return {excluded, summed};
        case subtract:
            return {{WGPUBlendOperation_ReverseSubtract, WGPUBlendFactor_OneMinusDst, WGPUBlendFactor_One}, laid_over};
        case inverse: return with_alpha_alike(weighed(WGPUBlendFactor_OneMinusDst, WGPUBlendFactor_OneMinusSrcAlpha));
        case destination_in: return with_alpha_alike(weighed(WGPUBlendFactor_Zero, WGPUBlendFactor_SrcAlpha));
        case clip_to_lower:
            return with_alpha_alike(weighed(WGPUBlendFactor_DstAlpha, WGPUBlendFactor_OneMinusSrcAlpha));
        case slice_from_lower: return with_alpha_alike(weighed(WGPUBlendFactor_Zero, WGPUBlendFactor_OneMinusSrcAlpha));
        default: return with_alpha_alike(laid_over);
    }
}

BlendRecipe part_recipe(draw::PuppetBlend blend) {
    using enum draw::PuppetBlend;
    switch (blend) {
        // SD + D(1 - Sa) with the alpha left as it is, and then S(1 - Da) on top.
        case multiply:
            return {{multiplied, weighed(WGPUBlendFactor_Zero, WGPUBlendFactor_One)},
                    WGPUBlendState{weighed(WGPUBlendFactor_OneMinusDstAlpha, WGPUBlendFactor_One), laid_over}};
        // The advanced formula comes to this, as that of `screen` comes to a group's.
        case exclusion: return {{excluded, laid_over}};
        case overlay:
        case darken:
        case lighten:
        case color_dodge:
        case color_burn:
        case hard_light:
        case soft_light:
        case difference: return {.first = with_alpha_alike(laid_over), .reads_backdrop = true};
        default: return {group_blending(blend)};
    }
}

}  // namespace osier::render
