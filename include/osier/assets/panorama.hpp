#pragma once

#include "osier/assets/codec.hpp"

namespace osier {

/// The light from every direction, by longitude and latitude. -Z is in the middle.
struct Panorama {
    Size size;
    std::vector<Vec3> pixels;  ///< Linear, from the top row down.
};

OSIER_DECLARE_CODEC(Handle<Panorama>, "panorama");

/// A Radiance `.hdr` file, or any ordinary image.
[[nodiscard]] Result<Panorama> decode_panorama(std::string_view bytes);
[[nodiscard]] Result<std::shared_ptr<const Panorama>> load_panorama(Assets& assets, const std::string& path);

}  // namespace osier
