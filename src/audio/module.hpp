#pragma once

#include "osier/actions/dial.hpp"
#include "osier/audio/audio.hpp"

namespace osier::audio {

[[nodiscard]] Result<Dial> volume_dial(const Voice& voice);
[[nodiscard]] Result<Dial> pitch_dial(const Voice& voice);
/// A DialFinder.
std::optional<Result<Dial>> find_voice_dial(World& world, const Value& subject, std::string_view property);

void add_player_types(Registry& registry);
void add_player_system(Registry& registry);
void add_audio_api(Api& api);

}  // namespace osier::audio
