#pragma once

#include <atomic>
#include <thread>

#include "osier/assets/assets.hpp"

namespace osier {

/// Reads the models and images that a scene names, directly or not, on a thread of its own.
class Preload {
public:
    Preload(const Files& files, const std::string& scene);

    /// From 0 to 1, which it reaches only when all is read.
    [[nodiscard]] float progress() const { return progress_; }
    /// Waits if need be. What it read stays loaded for as long as this object lives.
    void hand_over(Assets& assets);

private:
    void work(const std::stop_token& stop, const std::string& scene);

    Assets assets_;
    Assets::Keeper kept_;
    std::atomic<float> progress_ = 0;
    std::jthread worker_;
};

}  // namespace osier
