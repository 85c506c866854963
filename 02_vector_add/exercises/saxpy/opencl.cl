kernel void saxpy(int count, float alpha, global const float *x, global float *y)
{
#ifdef STARTER
    // TODO
#else
    int step = get_global_size(0);
    for (int i = get_global_id(0); i < count; i += step)
        y[i] = alpha * x[i] + y[i];
#endif
}

Launch plan(int count)
{
#ifdef STARTER
    return (Launch){.groups = {1, 1}, .group_size = {1, 1}}; // TODO
#else
    return (Launch){.groups = {8, 1}, .group_size = {256, 1}};
#endif
}
