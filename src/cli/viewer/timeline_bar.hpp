#pragma once

#include "cli/viewer/overlay.hpp"
#include "cli/viewer/transport.hpp"

namespace osier::cli {

/// Where the parts of the bar are, in pixels from the picture's top left.
struct BarLayout {
    enum class Part : std::uint8_t { none, button, time, weight };
    struct Track {
        float left = 0, right = 0;
        [[nodiscard]] float at(double fraction) const { return mix(left, right, static_cast<float>(fraction)); }
        /// Beyond its ends, this is outside 0 to 1.
        [[nodiscard]] float fraction_at(float x) const { return (x - left) / std::max(right - left, 1.0f); }
    };

    BarLayout(Size picture, const Transport& transport);
    [[nodiscard]] Part part_at(Vec2 point) const;

    Vec2 size;  ///< Of the picture.
    float scale, top;
    Track time;
    std::optional<Track> weight;  ///< While a second clip is blended in.
};

/// The strip along the bottom: play or pause, the time with the clip's events, and the weight of a second clip.
class TimelineBar {
public:
    explicit TimelineBar(draw::DrawList& list);

    /// The transport must have a clip.
    void draw(const Transport& transport, Size picture);
    void hide() { overlay_.clear(); }

private:
    /// Higher ones cover lower ones.
    enum class Layer : std::uint8_t { panel, groove, fill, mark, knob };

    // Heights are about the bar's middle.
    void add(const Handle<Mesh>& shape, float left, float right, float height, Layer layer, Color color);
    void add_tick(float x, float width, float height, Layer layer, Color color);
    void add_slider(BarLayout::Track track, double fraction, Color color);

    Overlay overlay_;
    Handle<Mesh> square_, disc_, arrow_;
    float scale_ = 1;
};

}  // namespace osier::cli
