#include "support/game.hpp"
