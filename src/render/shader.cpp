#include "render/shader.hpp"

#include <charconv>

#include "osier/core/strings.hpp"

namespace osier::render {
namespace {

/// wgpu's messages point to `wgsl:LINE:COLUMN` of the joined text.
std::string place_of(std::string_view message, std::span<const ShaderPiece> pieces) {
    constexpr std::string_view marker = "wgsl:";
    const std::size_t at = message.find(marker);
    std::ptrdiff_t line = 0;
    if (at != std::string_view::npos)
        std::from_chars(message.data() + at + marker.size(), message.data() + message.size(), line);
    for (const ShaderPiece& piece : pieces) {
        const std::ptrdiff_t lines = std::ranges::count(piece.text, '\n') + 1;
        if (line > 0 && line <= lines) return formatted("{}:{}: ", piece.name, line);
        line -= lines;
    }
    return "";
}

}  // namespace

ShaderModule compile_shader(Gpu& gpu, std::span<const ShaderPiece> pieces) {
    std::string code;
    for (const ShaderPiece& piece : pieces) code.append(piece.text).append("\n");
    const WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL}, view_of(code)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};

    std::string earlier = gpu.take_error();
    ShaderModule module(wgpuDeviceCreateShaderModule(gpu.device(), &descriptor));
    const std::string own = gpu.take_error();
    gpu.note_error(std::move(earlier));
    if (!own.empty()) gpu.note_error(place_of(own, pieces) + own);
    return module;
}

}  // namespace osier::render
