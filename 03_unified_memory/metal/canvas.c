// A picture in a shared buffer: the same bytes, for the CPU's loops and for the kernel.
#include "core/memory.h"
#include "mandelbrot.metal.h"
#include "metal/check.h"
#include "steps.h"

#include <stdlib.h>

struct Canvas {
    MetalBuffer *buffer;
    int32_t side;
};

Canvas *canvas_create(int side)
{
    Canvas *canvas = allocate(1, sizeof *canvas);
    *canvas = (Canvas){metal_buffer(METAL_SHARED, (size_t)side * side), side};
    return canvas;
}

uint8_t *canvas_pixels(const Canvas *canvas)
{
    return metal_contents(canvas->buffer);
}

void canvas_draw_on_device(Canvas *canvas)
{
    size_t groups = (canvas->side + 15) / 16;
    MetalPass pass = metal_begin_pass();
    metal_set_pipeline(pass.encoder, metal_kernel(mandelbrot_metal, "", "mandelbrot"));
    metal_set_buffer(pass.encoder, canvas->buffer, 0, 0);
    metal_set_bytes(pass.encoder, &canvas->side, sizeof canvas->side, 1);
    metal_dispatch_threadgroups(pass.encoder, (MetalSize){groups, groups, 1},
                                (MetalSize){16, 16, 1});
    metal_submit_pass(pass);
    metal_finish();
}

void canvas_destroy(Canvas *canvas)
{
    metal_release(canvas->buffer);
    free(canvas);
}
