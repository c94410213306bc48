#pragma once

#include "osier/effects/particles.hpp"

namespace osier {

/// From an object of a `.ppart` file's keys. Nothing if an expression is bad, which goes to `refuse`.
[[nodiscard]] std::optional<ParticleProfile> read_profile(const Value& object, Decoder& decoder,
                                                          const std::function<void(Position, std::string)>& refuse);
/// Whether that key of a profile takes an expression.
[[nodiscard]] bool takes_expression(std::string_view key);
[[nodiscard]] Result<std::shared_ptr<const ParticleProfile>> load_profile(Assets& assets, const std::string& path);

}  // namespace osier
