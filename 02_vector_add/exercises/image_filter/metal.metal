#include <metal_stdlib>
using namespace metal;

kernel void image_filter(constant int &height [[buffer(0)]], constant int &width [[buffer(1)]],
                         device const float *in [[buffer(2)]], device float *out [[buffer(3)]],
                         uint2 position [[thread_position_in_grid]])
{
    int x = position.x, y = position.y;
#ifdef STARTER
    if (x >= width)
        return;
    int above = max(y - 1, 0), below = min(y + 1, height);
#else
    if (x >= width || y >= height)
        return;
    int above = max(y - 1, 0), below = min(y + 1, height - 1);
#endif
    int left = max(x - 1, 0), right = min(x + 1, width - 1);
    float across = in[y * width + left] + in[y * width + right];
    float down = in[above * width + x] + in[below * width + x];
    out[y * width + x] = 5 * in[y * width + x] - across - down;
}

Launch plan(int height, int width)
{
    return {.groups = {(width + 31) / 32, (height + 7) / 8}, .group_size = {32, 8}};
}
