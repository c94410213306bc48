#pragma once

#include "cli/viewer/outline.hpp"
#include "osier/engine/engine.hpp"

namespace osier::cli {

/// The room that a model takes throughout a clip, or with none at rest, found by posing it in a world of its own.
/// With no mesh, it is that of the joints.
[[nodiscard]] Result<Outline> reach_of(Engine& engine, const Scene& model, const Handle<Clip>& clip = {});

}  // namespace osier::cli
