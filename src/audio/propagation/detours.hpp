#pragma once

#include "audio/propagation/vantages.hpp"

namespace osier::audio {

/// Finds for each sound the loudest way to the listener by bounces and portals, within one budget for them all.
class Detours {
public:
    explicit Detours(Surroundings& surroundings) : surroundings_(surroundings), vantages_(surroundings) {}

    /// `rays` is in the dimension's units. `portals` must last until the next call.
    void begin_tick(const AudioSettings::Rays& rays, float least_gain, std::span<const NodeId> portals);

    /// Whether the caller's sound may `search` in this tick. Those that are refused come first in the next.
    [[nodiscard]] bool take_turn(bool is_new);
    /// Its gain is 0 if there is none worth hearing beside `direct`.
    [[nodiscard]] Detour search(const Emission& emission, const Course& direct);
    /// Of what `search` last found.
    [[nodiscard]] std::span<const Leg> legs() const { return legs_; }

private:
    struct Prospect {
        float level = 0;  ///< Its gain over its length.
        float gain = 0;
        std::uint32_t vantage = 0;
        auto operator<=>(const Prospect&) const = default;
    };

    void list_prospects(const Emission& emission, const Course& direct);
    [[nodiscard]] std::optional<Detour> follow(const Emission& emission, const Prospect& prospect);

    Surroundings& surroundings_;
    Vantages vantages_;
    AudioSettings::Rays rays_;
    float least_gain_ = 0;
    std::span<const NodeId> portals_;
    bool is_traced_ = false;

    std::int64_t casts_left_ = 0;
    std::size_t asked_ = 0, first_served_ = 0;  ///< Sounds are counted in the order in which they ask.
    std::optional<std::size_t> first_refused_;

    std::vector<Prospect> prospects_;
    std::vector<Leg> legs_;
};

}  // namespace osier::audio
