// Moving four floats with one instruction. That needs an address that is a multiple of 16 bytes.
#include "opencl/sgemm_elements.cl"

// Whether columns 0, 4, 8, ... of every row are such addresses.
bool rows_are_aligned(global const float *matrix, ulong ld)
{
    return (uintptr_t)matrix % sizeof(float4) == 0 && ld % 4 == 0;
}

// At a ragged edge, or in an unaligned matrix, these two fall back on single floats.
float4 load4_a(const Sgemm *p, int row, int i)
{
    if (rows_are_aligned(p->a, p->lda) && row < p->m && i + 3 < p->k)
        return *(global const float4 *)&p->a[row * p->lda + i];
    return (float4)(load_a(p, row, i), load_a(p, row, i + 1), load_a(p, row, i + 2),
                    load_a(p, row, i + 3));
}

float4 load4_b(const Sgemm *p, int i, int column)
{
    if (rows_are_aligned(p->b, p->ldb) && i < p->k && column + 3 < p->n)
        return *(global const float4 *)&p->b[i * p->ldb + column];
    return (float4)(load_b(p, i, column), load_b(p, i, column + 1), load_b(p, i, column + 2),
                    load_b(p, i, column + 3));
}

// From local memory into four registers.
void read4(float *to, local const float *from)
{
    vstore4(*(local const float4 *)from, 0, to);
}

// How far a work-item's row or column `index` lies from its first, when `lanes` of them take turns
// with pieces of four. With 8 lanes: 0, 1, 2, 3, 32, 33, 34, 35.
int spread(int index, int lanes)
{
    return index / 4 * 4 * lanes + index % 4;
}
