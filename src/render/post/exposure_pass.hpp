#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// Follows a picture's brightness, as an eye does.
class ExposurePass {
public:
    /// What one view keeps from frame to frame.
    struct Buffers {
        Scratch stops;
        double seconds = 0;
        std::uint64_t reader = 0;
    };

    explicit ExposurePass(Gpu& gpu)
        : gpu_(gpu),
          pass_(gpu, "exposure", [] { return ShaderText{"color", "post", "exposure"}; },
                {Bind::uniform, Bind::texture, Bind::sampler, Bind::exact_texture}) {}

    /// Returns one texel of stops. The first picture gets its own at once.
    [[nodiscard]] WGPUTextureView adapt(const post::Exposure& exposure, const draw::DrawList& list,
                                        const GpuTexture& source, Buffers& buffers) {
        const bool goes_on = buffers.stops && buffers.reader == list.reader && list.now.seconds >= buffers.seconds;
        const auto share = [&](float speed) {
            return goes_on
                       ? static_cast<float>(1 - std::exp(-std::max(speed, 0.0f) * (list.now.seconds - buffers.seconds)))
                       : 1;
        };
        const std::array settings{exposure.min_exposure, exposure.max_exposure, share(exposure.speed_up),
                                  share(exposure.speed_down), exposure.target_luminance};
        Scratch next = gpu_.scratch({1, 1}, WGPUTextureFormat_R32Float);
        pass_.draw("adapt", Target::of(*next),
                   {gpu_.constants(settings), source.view.get(), gpu_.sampler(Gpu::Filtering::clamped),
                    goes_on ? buffers.stops->view.get() : gpu_.nothing(Bind::exact_texture)});
        buffers = {std::move(next), list.now.seconds, list.reader};
        return buffers.stops->view.get();
    }

private:
    Gpu& gpu_;
    ScreenPass pass_;
};

}  // namespace osier::render
