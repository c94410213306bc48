#pragma once

#include <cstddef>
#include <cstdint>

/// Each is checked before memory is taken, and named by the message that refuses a file.
namespace osier::limits {

inline constexpr std::size_t text_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t binary_file_bytes = std::size_t{2} << 30;
inline constexpr std::size_t value_depth = 128;
inline constexpr std::size_t value_parts = std::size_t{1} << 24;  ///< In a value that uses variables.
inline constexpr std::size_t diagnostics = 2000;                  ///< Listed of each severity, for one file.
inline constexpr std::size_t include_depth = 64;
inline constexpr std::size_t default_nodes = 4'000'000;
inline constexpr std::size_t default_queued_events = 262'144;
inline constexpr std::size_t default_operations = 262'144;
inline constexpr std::size_t default_subscriptions = 262'144;
inline constexpr double default_script_seconds = 2;
inline constexpr std::size_t default_script_bytes = std::size_t{512} << 20;
inline constexpr std::size_t event_name_bytes = 128;
inline constexpr std::size_t event_arguments = 64;
inline constexpr std::size_t event_string_bytes = 4096;
inline constexpr std::size_t event_payload_bytes = 16'384;
inline constexpr std::size_t operation_history = 1024;  ///< Ended operations whose state can still be read.
inline constexpr std::size_t action_depth = 32;
inline constexpr std::size_t action_steps = 65'536;  ///< In one sequence, with all that is inside it.
inline constexpr std::size_t path_points = 4096;
inline constexpr std::size_t bezier_points = 32;
inline constexpr std::size_t graph_nodes = 1024;  ///< With its slots.
inline constexpr std::size_t blend_space_points = 64;
inline constexpr std::size_t instances = 16'777'216;
inline constexpr std::size_t tile_cells = 16'777'216;
inline constexpr std::uint32_t texture_side = 16'384;

}  // namespace osier::limits
