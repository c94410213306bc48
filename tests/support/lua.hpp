#pragma once

#include "support/scripted.hpp"

namespace osier::testing {

/// Lua, all on one line so that it moves no other. `same` compares deeply, and numbers to a thousandth. `raises`
/// wants an error that holds some text.
inline constexpr std::string_view lua_checks =
    "local function differ(a, b) "
    "  if a == b then return false end "
    "  if type(a) == 'number' and type(b) == 'number' then return not (math.abs(a - b) < 1e-3) end "
    "  if type(b) ~= 'table' or (type(a) ~= 'table' and type(a) ~= 'userdata') then return true end "
    "  for key, value in pairs(a) do if differ(value, b[key]) then return true end end "
    "  for key in pairs(b) do if a[key] == nil then return true end end "
    "end "
    "local function same(a, b) "
    "  if differ(a, b) then error('found ' .. select(2, pcall(JSON.encode, a)) .. ' ' .. tostring(a), 2) end "
    "end "
    "local function raises(text, work, ...) "
    "  local succeeded, problem = pcall(work, ...) "
    "  if succeeded then error('nothing was raised', 2) end "
    "  if not problem:find(text, 1, true) then error('it raised: ' .. problem, 2) end "
    "end ";

/// Runs `body` in Start, with `lua_checks`, for up to twenty frames of 0.1 s. It must reach its end with no problem.
inline void expect_passes(std::string_view body, std::string_view nodes = "", FileMap files = {},
                          ProjectSettings settings = {}) {
    Scripted game(formatted("{}{}\nprint('passed')", lua_checks, body), nodes, std::move(files), std::move(settings));
    game.step(0.1, 20);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("passed"));
}

/// What was printed since the last look, with a space for each tab and a bar between lines.
inline std::string output(Scripted& game) {
    std::string text;
    for (const std::string& line : game.printed()) text += (text.empty() ? "" : "|") + line;
    std::ranges::replace(text, '\t', ' ');
    return text;
}

/// A script that prints its node's name and the hook's, in each of those hooks.
inline std::string announcing(std::string_view hooks) {
    return formatted(
        "local name = Scene.self().name for hook in ('{}'):gmatch('%S+') do _G[hook] = function() print(name, hook) "
        "end end",
        hooks);
}

}  // namespace osier::testing
