// What main.c asks of each track.
#pragma once

#include "core/step.h"
#include "core/stopwatch.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// c = a + b from end to end: the host writes the inputs and reads the sum.
typedef struct {
    const float *a, *b;
    float *c;
    size_t count;
} HostVectors;

// The parts of that trip, as splits of the stopwatch.
enum { WRITE, SEND, KERNEL, FETCH, READ };

typedef struct {
    Step step;
    void (*run)(const HostVectors *host, Stopwatch *watch);
} AddStep;

extern const AddStep add_steps[]; // ends with a step that has no name

// A square of one-byte pixels that the host and the device both draw on.
typedef struct Canvas Canvas;

Canvas *canvas_create(int side);
uint8_t *canvas_pixels(const Canvas *canvas); // valid until the device next draws
void canvas_draw_on_device(Canvas *canvas);   // returns when the host may look
void canvas_destroy(Canvas *canvas);

#ifdef __cplusplus
}
#endif
