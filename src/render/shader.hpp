#pragma once

#include "render/gpu.hpp"

namespace osier::render {

struct ShaderPiece {
    std::string_view name, text;
};

/// Joins pieces of WGSL into one module. An error is noted on the GPU, at its line in its own piece.
[[nodiscard]] ShaderModule compile_shader(Gpu& gpu, std::span<const ShaderPiece> pieces);

}  // namespace osier::render
