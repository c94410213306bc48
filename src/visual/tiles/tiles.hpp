#pragma once

#include "osier/visual/tile_map.hpp"

namespace osier {

Result<std::shared_ptr<const TileSet>> load_tile_set(Assets& assets, const std::string& path);
void add_tile_api(Api& api);
void add_tile_system(Registry& registry);

/// The cell around a point in a map's own space.
[[nodiscard]] Cell cell_around(Vec2 point, Vec2 tile_size);

}  // namespace osier
