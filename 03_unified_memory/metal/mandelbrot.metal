#include <metal_stdlib>
using namespace metal;

#define ANYWHERE static
#include "../escape_time.h"

kernel void mandelbrot(device uchar *pixels [[buffer(0)]], constant int &side [[buffer(1)]],
                       uint2 position [[thread_position_in_grid]])
{
    int x = position.x, y = position.y;
    if (x < side && y < side)
        pixels[y * side + x] = escape_time(x, y, side);
}
