#include <metal_stdlib>
using namespace metal;

#ifdef STARTER
enum { TAPS = 16, GROUP = 128, OUTPUTS = 1 }; // outputs per thread
#else
enum { TAPS = 16, GROUP = 128, OUTPUTS = 4 }; // outputs per thread
#endif

kernel void sliding_window(constant int &count [[buffer(0)]],
                           device const float *taps [[buffer(1)]],
                           device const float *in [[buffer(2)]], device float *out [[buffer(3)]],
                           uint position [[thread_position_in_grid]])
{
    int first = position * OUTPUTS;
    if (first >= count)
        return;
#ifdef STARTER
    float sum = 0;
    for (int t = 0; t < TAPS; t++)
        sum += taps[t] * in[first + t];
    out[first] = sum;
#else
    float window[OUTPUTS + TAPS - 1], sums[OUTPUTS] = {};
    for (int i = 0; i < OUTPUTS + TAPS - 1; i++)
        window[i] = first + i < count + TAPS - 1 ? in[first + i] : 0;
    for (int t = 0; t < TAPS; t++) {
        float tap = taps[t];
        for (int j = 0; j < OUTPUTS; j++)
            sums[j] += tap * window[j + t];
    }
    for (int j = 0; j < OUTPUTS; j++)
        if (first + j < count)
            out[first + j] = sums[j];
#endif
}

Launch plan(int count)
{
    int per_group = GROUP * OUTPUTS;
    return {.groups = {(count + per_group - 1) / per_group, 1}, .group_size = {GROUP, 1}};
}
