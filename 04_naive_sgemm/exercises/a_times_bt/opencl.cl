kernel void a_times_bt(int m, int n, int k, float alpha, global const float *a,
                       global const float *b, float beta, global float *c)
{
#ifdef STARTER
    // TODO
#else
    int column = get_global_id(0), row = get_global_id(1);
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[column * k + i];
    int at = row * n + column;
    c[at] = beta == 0 ? alpha * sum : alpha * sum + beta * c[at];
#endif
}

Launch plan(int m, int n, int k)
{
#ifdef STARTER
    return (Launch){.groups = {1, 1}, .group_size = {1, 1}}; // TODO
#else
    return (Launch){.groups = {(n + 31) / 32, (m + 7) / 8}, .group_size = {32, 8}};
#endif
}
