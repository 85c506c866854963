kernel void works_on_squares(int m, int n, int k, float alpha, global const float *a, int lda,
                             global const float *b, int ldb, float beta, global float *c, int ldc)
{
    int column = get_global_id(0), row = get_global_id(1);
    if (row >= m || column >= n)
        return;
    float sum = 0;
    global float *result = &c[row * ldc + column];
#ifdef STARTER
    for (int i = 0; i < k; i++)
        sum += a[row * lda + i] * b[i * n + column];
    *result = alpha * sum + beta * *result;
#else
    for (int i = 0; i < k; i++)
        sum += a[row * lda + i] * b[i * ldb + column];
    *result = beta == 0 ? alpha * sum : alpha * sum + beta * *result;
#endif
}

Launch plan(int m, int n, int k, int lda, int ldb, int ldc)
{
    return (Launch){.groups = {(n + 31) / 32, (m + 7) / 8}, .group_size = {32, 8}};
}
