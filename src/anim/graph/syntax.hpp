#pragma once

#include "osier/core/value.hpp"

namespace osier::graph {

/// `[Key] [Kind] … [/Kind] [/Key]`.
struct Block {
    Value key, kind;
    Value fields;  ///< A map, at the kind's position.
};

/// A `.panimtree` file as it is written, with no name resolved.
struct Syntax {
    Value header = Map{}, output;  ///< Maps. The second is null if the file has none.
    List slots;
    Map parameters;
    std::vector<Block> blocks;
    bool has_errors = false;
};

[[nodiscard]] Syntax read_syntax(const Source& source, Diagnostics& diagnostics);

}  // namespace osier::graph
