#include <metal_stdlib>
using namespace metal;

kernel void saxpy(constant int &count [[buffer(0)]], constant float &alpha [[buffer(1)]],
                  device const float *x [[buffer(2)]], device float *y [[buffer(3)]],
                  uint position [[thread_position_in_grid]], uint grid_size [[threads_per_grid]])
{
#ifdef STARTER
    // TODO
#else
    int step = grid_size;
    for (int i = position; i < count; i += step)
        y[i] = alpha * x[i] + y[i];
#endif
}

Launch plan(int count)
{
#ifdef STARTER
    return {.groups = {1, 1}, .group_size = {1, 1}}; // TODO
#else
    return {.groups = {8, 1}, .group_size = {256, 1}};
#endif
}
