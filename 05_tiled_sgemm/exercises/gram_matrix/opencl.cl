enum { TILE = 16 };

kernel void gram_matrix(int n, int k, global const float *a, global float *c)
{
    local float left[TILE][TILE];
    local float right[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int first_row = get_group_id(1) * TILE, first_column = get_group_id(0) * TILE;

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        int depth = start + y;
        left[y][x] = depth < k && first_row + x < n ? a[depth * n + first_row + x] : 0;
        right[y][x] = depth < k && first_column + x < n ? a[depth * n + first_column + x] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TILE; i++)
            sum += left[i][y] * right[i][x];
#ifndef STARTER
        barrier(CLK_LOCAL_MEM_FENCE); // nobody refills the tiles while others still read them
#endif
    }
    if (first_row + y < n && first_column + x < n)
        c[(first_row + y) * n + first_column + x] = sum;
}

Launch plan(int n, int k)
{
    int tiles = (n + TILE - 1) / TILE;
    return (Launch){.groups = {tiles, tiles}, .group_size = {TILE, TILE}};
}
