#include <metal_stdlib>
using namespace metal;

kernel void double_each(device float *values [[buffer(0)]], constant uint &count [[buffer(1)]],
                        uint i [[thread_position_in_grid]]) // chapter 02 explains this index
{
    if (i < count)
        values[i] *= 2;
}
