// What main.c asks of each track.
#pragma once

#include "core/step.h"
#include "core/stopwatch.h"

#ifdef __cplusplus
extern "C" {
#endif

// c = a + b in host memory.
typedef struct {
    const float *a, *b;
    float *c;
    size_t count;
} HostVectors;

// The same in device memory. Each track defines it in its own types.
typedef struct Vectors Vectors;

typedef struct {
    Step step;
    void (*launch)(const Vectors *v);
    size_t max_count; // for a step too slow for long vectors; 0 for no limit
} AddStep;

// Sizes at which the three slow launch shapes take some milliseconds on a GPU.
enum { ONE_THREAD_MAX = 1 << 20, ONE_BLOCK_MAX = 4 << 20, BLOCK_EACH_MAX = 4 << 20 };

extern const AddStep add_steps[]; // ends with a step that has no name
extern const AddStep copy_step;   // c = a: the speed limit of the device's memory

// Copies in, launches for as long as `watch` asks, and copies c out.
void run_on_device(const AddStep *step, const HostVectors *host, Stopwatch *watch);

// The side of the smallest cube that holds `count` elements.
static inline unsigned cube_side(size_t count)
{
    unsigned side = 1;
    while ((size_t)side * side * side < count)
        side++;
    return side;
}

#ifdef __cplusplus
}
#endif
