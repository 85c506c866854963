#include <metal_stdlib>
using namespace metal;

// a, b and c lie in one buffer, in that order.
kernel void add(device float *abc [[buffer(0)]], constant ulong &count [[buffer(1)]],
                uint group [[threadgroup_position_in_grid]], uint size [[threads_per_threadgroup]],
                uint place [[thread_position_in_threadgroup]])
{
    size_t i = (size_t)group * size + place; // thread_position_in_grid would wrap at 2^32
    if (i < count)
        abc[2 * count + i] = abc[i] + abc[count + i];
}
