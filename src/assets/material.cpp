#include "assets/vertex_modifiers.hpp"
#include "osier/assets/shader_codec.hpp"

namespace osier {

constexpr auto words_of(Shading) {
    using enum Shading;
    return std::to_array<Word<Shading>>({{"standard", standard},
                                         {"pbr", standard},
                                         {"unlit", unlit},
                                         {"toon", toon},
                                         {"cel", toon},
                                         {"hand_drawn", hand_drawn},
                                         {"drawn", hand_drawn},
                                         {"pixel_surface", pixel},
                                         {"pixel", pixel},
                                         {"custom", custom}});
}

constexpr auto words_of(AlphaMode) {
    return std::to_array<Word<AlphaMode>>(
        {{"OPAQUE", AlphaMode::opaque}, {"MASK", AlphaMode::mask}, {"BLEND", AlphaMode::blend}});
}

namespace {

/// A path, an index into the mesh's file, or either with a UV set and transform.
void decode_map(const Value* value, Decoder& decoder, TextureUse& use) {
    if (!value) return;
    if (value->as<double>()) {
        decode(*value, decoder, use.mesh_texture);
    } else if (value->as<Map>()) {
        Record record(*value, decoder, "a texture");
        decode_map(record.find({"path", "index"}), decoder, use);
        record.read({"tex_coord"}, use.uv_set);
        record.read({"offset"}, use.offset);
        record.read({"rotation"}, use.rotation);
        record.read({"scale"}, use.scale);
    } else {
        decode(*value, decoder, use.texture.image);
    }
}

void read_base(Record& record, Decoder& decoder, Material& material) {
    if (Color color; record.read({"base_color_factor", "color", "base_color"}, color))
        material.base_color = to_linear(color);
    decode_map(record.find({"base_color_texture"}), decoder, material.maps[Material::base_color_map]);
}

void read_surface(Record& record, Decoder& decoder, Material& material) {
    record.read({"roughness_factor", "roughness"}, material.roughness);
    record.read({"metallic_factor", "metallic"}, material.metallic);
    record.read({"occlusion_strength"}, material.occlusion_strength);
    record.read({"normal_scale"}, material.normal_scale);
    decode_map(record.find({"metallic_roughness_texture"}), decoder, material.maps[Material::metallic_roughness_map]);
    decode_map(record.find({"normal_texture"}), decoder, material.maps[Material::normal_map]);
    decode_map(record.find({"occlusion_texture"}), decoder, material.maps[Material::occlusion_map]);
    decode_map(record.find({"emissive_texture"}), decoder, material.maps[Material::emissive_map]);
}

void read_style(Record& record, Decoder& decoder, Material& material) {
    Stylization& style = material.style;
    if (material.shading == Shading::pixel) {
        record.read({"pixel_count"}, style.pixel_count);
        record.read({"color_levels"}, style.color_levels);
        record.read({"dither_strength"}, style.dither_strength);
        return;
    }
    record.read({"band_count"}, style.band_count);
    if (material.shading == Shading::hand_drawn) {
        record.read({"hatch_scale"}, style.hatch_scale);
        record.read({"grain_strength"}, style.grain_strength);
        return;
    }
    record.read({"rim_strength"}, style.rim_strength);
    record.read({"outline_width"}, style.outline_width);
    decode_map(record.find({"ramp_texture"}), decoder, material.maps[Material::ramp_map]);
}

void read_custom(const Value& object, Record& record, Decoder& decoder, Material& material) {
    read_shader_use(record, decoder, material.custom);
    if (material.custom.shader.source().is_null())
        decoder.complain(object.position, "a custom material needs a shader_path");
    if (const Shader* shader = material.custom.shader.get();
        shader && !shader->defines("shade_material") && !shader->defines("shade_vertex"))
        decoder.complain(object.position, "a material's shader needs 'shade_material' or 'shade_vertex'");
    const Value* output = record.find({"output", "lighting"});
    if (!output) return;
    material.is_final = output->is_word("final") || output->is_word("raw");
    if (!material.is_final && !output->is_word("surface") && !output->is_word("standard"))
        decoder.reject(*output, R"("surface" or "final")");
}

/// A colour, but not held to 1: the excess of its brightest channel is a strength.
Vec3 linear_emission(Vec3 srgb) {
    const float strength = std::max({srgb.x, srgb.y, srgb.z, 1.0f});
    const Vec3 unit = max(srgb, {}) * (1 / strength);
    return Vec3{to_linear(unit.x), to_linear(unit.y), to_linear(unit.z)} * strength;
}

}  // namespace

Material decode_material(const Value& object, Decoder& decoder) {
    Material material;
    const Value* type = object.find("type");
    const std::string what = type && type->text() ? formatted("a material of type {}", *type->text()) : "a material";
    Record record(object, decoder, type && type->is_word("unlit") ? "an unlit material" : std::string_view(what));
    record.read({"type"}, material.shading);
    if (material.shading == Shading::custom) read_custom(object, record, decoder, material);

    if (material.shading != Shading::standard && material.shading != Shading::custom) {
        material.base_color = {};
        if (material.shading != Shading::unlit) read_style(record, decoder, material);
    } else {
        if (const Value* nested = record.find({"pbr_metallic_roughness"})) {
            Record inner(*nested, decoder, "pbr_metallic_roughness");
            read_base(inner, decoder, material);
            read_surface(inner, decoder, material);
        }
        read_surface(record, decoder, material);
    }
    read_base(record, decoder, material);
    if (const Value* emissive = record.find({"emissive_factor", "emissive"})) {
        Vec3 srgb;
        Color color;
        if (emissive->as<Vec3>())
            decode(*emissive, decoder, srgb);
        else if (decode(*emissive, decoder, color))
            srgb = {color.r, color.g, color.b};
        material.emissive = linear_emission(srgb);
    }
    record.read({"alpha_mode"}, material.alpha_mode);
    record.read({"alpha_cutoff"}, material.alpha_cutoff);
    record.read({"double_sided"}, material.double_sided);
    record.read({"flat_shading"}, material.flat_shading);
    if (const Value* modifiers = record.find({"vertex_modifiers"}))
        material.vertex_modifiers = decode_vertex_modifiers(*modifiers, decoder);
    return material;
}

}  // namespace osier
