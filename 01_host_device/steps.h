// What main.c asks of each track. Both lists end with a step that has no name.
#pragma once

#include "core/step.h"
#include "core/stopwatch.h"

#ifdef __cplusplus
extern "C" {
#endif

// Brings `in` to `out` by way of the device. One of the copies on the way is timed.
typedef struct {
    Step step;
    void (*run)(const float *in, float *out, size_t count, Stopwatch *watch);
} CopyStep;

// Has the device double `in`, and reads the result into `out`.
typedef struct {
    Step step;
    void (*run)(const float *in, float *out, size_t count);
} WaitStep;

extern const CopyStep copy_steps[];
extern const WaitStep wait_steps[];

#ifdef __cplusplus
}
#endif
