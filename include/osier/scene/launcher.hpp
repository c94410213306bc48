#pragma once

#include "osier/core/value.hpp"
#include "osier/scene/system.hpp"

namespace osier {

class World;

/// The other projects that a game may hand over to. The program that shows the game looks here once it has ended.
class Launcher final : public StatelessSystem {
public:
    explicit Launcher(World&) {}

    Map projects;        ///< Their folders by name, as `[launch]` gives them.
    std::string wanted;  ///< One of those folders, once the game has asked for it.
};

}  // namespace osier
