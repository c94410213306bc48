#pragma once

#include <limits>

#include "osier/assets/image.hpp"

namespace osier {

/// Room for a file's pixels, if they are within the limit and memory. `most_pixels` is as many as its bytes could hold.
Result<Image> blank_image(double width, double height, double most_pixels = std::numeric_limits<double>::infinity());

}  // namespace osier
