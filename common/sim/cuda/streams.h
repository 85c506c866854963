// Streams, and the rules by which they wait for one another.
#ifndef SIM_STREAMS_H
#define SIM_STREAMS_H

#include "cuda/calls.h"

// Puts the running call into a stream, after all that it must follow. Reports a stream that does
// not exist as a finding of the given kind, and returns NULL.
Queue *sim_enqueue(cudaStream_t stream, Kind kind);
void sim_wait_for_queue(Queue *queue);
void sim_wait_for_device(void);

#endif
