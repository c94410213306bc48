#pragma once

namespace osier {

/// How many calls into scripts, of any language, this thread is inside.
inline thread_local int scripts_under_way = 0;

}  // namespace osier
