#pragma once

#include "script/sdk/model.hpp"

namespace osier::sdk::php {

/// The text of rustic.php, which is both what scripts call and what editors read.
[[nodiscard]] std::string api_file(const Registry& registry);

}  // namespace osier::sdk::php
