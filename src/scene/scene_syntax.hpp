#pragma once

#include "scene/variables.hpp"

namespace osier {

/// `name = value`. The views point into the source.
struct Assignment {
    std::string_view name;
    Position position;
    Value value;
    bool has_variables = false;
    std::string_view nested_type;  ///< Of the nested block that holds it, if any.
};

struct NodeSyntax {
    std::string key;
    Position position;
    std::string_view type;  ///< Empty without a type block.
    Position type_position;
    /// Assignments: the header's from `first`, then the fields, those of the nested block first.
    std::size_t first = 0, first_field = 0, end = 0;
    bool is_damaged = false;  ///< It has a syntax error, so its assignments may be misread.
};

/// A `.scn` file's structure, with no meaning given to types or fields.
struct SceneSyntax {
    std::vector<NodeSyntax> nodes;
    std::vector<Assignment> assignments;
};

/// Goes on after errors, so as to report them all.
[[nodiscard]] SceneSyntax read_scene_syntax(const Source& source, text::Parser& parser, Variables& variables,
                                            Diagnostics& diagnostics);

}  // namespace osier
