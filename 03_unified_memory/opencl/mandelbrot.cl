#define ANYWHERE
#include "../escape_time.h"

kernel void mandelbrot(global uchar *pixels, int side)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < side && y < side)
        pixels[y * side + x] = escape_time(x, y, side);
}
