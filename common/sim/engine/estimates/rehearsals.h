// What a program may ask about its rehearsals: see simcc.h.
#ifndef SIM_REHEARSALS_H
#define SIM_REHEARSALS_H

#include "engine/estimates/model.h"

extern _Atomic bool sim_are_times_labelled;

void sim_rehearsal_add(const Estimate *estimate);

#endif
