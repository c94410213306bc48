#include "osier/physics/sound.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {

bool Codec<AudioMaterial>::decode(const Value& value, Decoder& decoder, AudioMaterial& output) {
    if (const bool* is_on = value.as<bool>(); is_on || means_none(value)) {
        output = {.enabled = is_on && *is_on};
        return true;
    }
    Record record(value, decoder, "an audio interaction");
    if (!record) return false;
    output = {};
    const auto read = [&](Record::Spellings keys, float& number, float most) {
        if (record.read(keys, number)) number = std::clamp(number, 0.0f, most);
    };
    read({"absorption"}, output.absorption, 1);
    read({"reflection"}, output.reflection, 1);
    read({"transmission"}, output.transmission, 1);
    read({"diffusion"}, output.diffusion, 1);
    read({"low_pass_strength", "low_pass"}, output.low_pass_strength, 1);
    read({"thickness_multiplier"}, output.thickness_multiplier, 1e6f);
    record.read({"audio_mask"}, output.audio_mask);
    return true;
}

Value Codec<AudioMaterial>::encode(const AudioMaterial& input) {
    if (!input.enabled) return false;
    return Map{{"absorption", osier::encode(input.absorption)},
               {"reflection", osier::encode(input.reflection)},
               {"transmission", osier::encode(input.transmission)},
               {"diffusion", osier::encode(input.diffusion)},
               {"low_pass_strength", osier::encode(input.low_pass_strength)},
               {"thickness_multiplier", osier::encode(input.thickness_multiplier)},
               {"audio_mask", osier::encode(input.audio_mask)}};
}

void Codec<AudioMaterial>::hash(Hasher& hasher, const AudioMaterial& input) {
    hasher.add(input.enabled);
    hasher.add(std::array{input.absorption, input.reflection, input.transmission, input.diffusion,
                          input.low_pass_strength, input.thickness_multiplier});
    hasher.add(input.audio_mask.bits);
}

AudioMaterial physics::audio_material_of(const World& world, NodeId node) {
    AudioMaterial material;
    const auto take = [&](const auto& body) { material = body.audio_interaction; };
    if (!with_either<BasicStaticBody>(world, node, take) && !with_either<BasicRigidBody>(world, node, take) &&
        !with_either<BasicArea>(world, node, take))
        with_either<BasicCharacterBody>(world, node, take);
    return material;
}

}  // namespace osier
