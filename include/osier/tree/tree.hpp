#pragma once

// A scene tree over storage of your choosing. These headers need only the standard library.
#include "osier/tree/links.hpp"
#include "osier/tree/ranges.hpp"
#include "osier/tree/transforms.hpp"
