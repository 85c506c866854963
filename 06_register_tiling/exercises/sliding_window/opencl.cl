#ifdef STARTER
enum { TAPS = 16, GROUP = 128, OUTPUTS = 1 }; // outputs per work-item
#else
enum { TAPS = 16, GROUP = 128, OUTPUTS = 4 }; // outputs per work-item
#endif

kernel void sliding_window(int count, global const float *taps, global const float *in,
                           global float *out)
{
    int first = get_global_id(0) * OUTPUTS;
    if (first >= count)
        return;
#ifdef STARTER
    float sum = 0;
    for (int t = 0; t < TAPS; t++)
        sum += taps[t] * in[first + t];
    out[first] = sum;
#else
    float window[OUTPUTS + TAPS - 1], sums[OUTPUTS] = {0};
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
    return (Launch){.groups = {(count + per_group - 1) / per_group, 1}, .group_size = {GROUP, 1}};
}
