#include "osier/assets/shader_codec.hpp"
#include "osier/visual/canvas_nodes.hpp"

namespace osier {

bool Codec<CanvasMaterial>::decode(const Value& value, Decoder& decoder, CanvasMaterial& output) {
    ShaderUse use;
    if (!osier::decode(value, decoder, use)) return false;
    if (value.as<Map>() && use.shader.source().is_null()) return decoder.reject(value, "an object with a shader_path");
    if (use.shader && !use.shader->defines("shade_canvas"))
        decoder.complain(value.position, "a 2D or UI node's shader needs 'shade_canvas'");
    output = use.shader.source().is_null() ? nullptr : std::make_shared<const ShaderUse>(std::move(use));
    return true;
}

Value Codec<CanvasMaterial>::encode(const CanvasMaterial& input) { return input ? osier::encode(*input) : Value{}; }

}  // namespace osier
