#pragma once

#include "osier/visual/labels.hpp"
#include "osier/visual/screens.hpp"

namespace osier {

struct UiCameraStream : CameraStream {
    SignCorners corner_radius;
};

/// The UI nodes under it are laid out in its rect, and drawn over its picture, as under any other.
struct UiSubView : SubView {
    UiSubView() { resolution = {}; }

    SignCorners corner_radius;
};

struct UiVideoPlayer : VideoPlayer {
    UiVideoPlayer() { aspect_ratio = 1; }

    SignCorners corner_radius;
};

}  // namespace osier
