kernel void ragged_float4(int m, int n, global const float *bias, global float *c, int ldc)
{
    int column = 4 * get_global_id(0), row = get_global_id(1);
    if (row >= m || column >= n)
        return;
#ifndef STARTER
    if (column + 4 > n) { // the last one to three
        for (int j = column; j < n; j++)
            c[row * ldc + j] += bias[j];
        return;
    }
#endif
    global float4 *four = (global float4 *)&c[row * ldc + column];
    *four += *(global const float4 *)&bias[column];
}

Launch plan(int m, int n, int ldc)
{
    return (Launch){.groups = {(n + 127) / 128, (m + 7) / 8}, .group_size = {32, 8}};
}
