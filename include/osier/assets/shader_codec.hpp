#pragma once

#include "osier/assets/codec.hpp"

namespace osier {

OSIER_DECLARE_CODEC(Handle<Shader>, "shader");
/// Only its value: a number, a truth, a vector or a colour.
OSIER_DECLARE_CODEC(ShaderParameter, "number|vector");
/// An object of names and values, or a list of values.
OSIER_DECLARE_CODEC(std::vector<ShaderParameter>, "params");
/// A path, or an object.
OSIER_DECLARE_CODEC(ShaderUse, "{shader_path, params, images}");

/// For an object that has other keys too.
void read_shader_use(Record& record, Decoder& decoder, ShaderUse& use);

[[nodiscard]] Result<std::shared_ptr<const Shader>> load_shader(Assets& assets, const std::string& path);

}  // namespace osier
