#pragma once

#include "osier/scene/webcams.hpp"

namespace osier {

/// The system's cameras. Nothing is opened until it is first asked.
[[nodiscard]] std::shared_ptr<WebcamSource> system_webcams();

}  // namespace osier
