#pragma once

#include "osier/anim/jobs.hpp"

/// The vector code of the jobs, which have checked their spans.
namespace osier::kernels {

void sample(const SampleJob& job);
void blend(const BlendJob& job);
void add(const AddJob& job);
void local_to_model(const LocalToModelJob& job);

}  // namespace osier::kernels
