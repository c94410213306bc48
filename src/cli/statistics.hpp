#pragma once

#include "osier/render/renderer.hpp"
#include "osier/scene/world.hpp"

namespace osier::cli {

/// What `--stats` prints: means over a run's frames and pictures.
class Statistics {
public:
    void add(const Renderer& renderer);
    [[nodiscard]] std::string text(const World& world) const;

private:
    std::size_t pictures_ = 0;
    RenderStats total_;
    std::string device_;
};

}  // namespace osier::cli
