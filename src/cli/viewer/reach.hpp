#pragma once

#include "osier/engine/engine.hpp"

namespace osier::cli {

/// The box that a model stays in throughout a clip, or with none at rest, found by posing it in a world of its own.
/// With no mesh, it holds the joints. It always has some size.
[[nodiscard]] Result<Bounds> reach_of(Engine& engine, const Scene& model, const Handle<Clip>& clip = {});

}  // namespace osier::cli
