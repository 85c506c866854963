// Moving four floats with one instruction. A float4 must lie at a multiple of 16 bytes.
// Metal's packed_float4 need not, so unlike CUDA this track does not care where a row starts.
#include "metal/sgemm_elements.metal"

// At a ragged edge, these two fall back on single floats.
inline float4 load4_a(thread const Sgemm &p, int row, int i)
{
    if (row < p.m && i + 3 < p.k)
        return float4(*(device const packed_float4 *)&p.a[row * p.lda + i]);
    return float4(load_a(p, row, i), load_a(p, row, i + 1), load_a(p, row, i + 2),
                  load_a(p, row, i + 3));
}

inline float4 load4_b(thread const Sgemm &p, int i, int column)
{
    if (i < p.k && column + 3 < p.n)
        return float4(*(device const packed_float4 *)&p.b[i * p.ldb + column]);
    return float4(load_b(p, i, column), load_b(p, i, column + 1), load_b(p, i, column + 2),
                  load_b(p, i, column + 3));
}

// From threadgroup memory, where the tiles are aligned, into four registers.
inline void read4(thread float *to, threadgroup const float *from)
{
    float4 four = *(threadgroup const float4 *)from;
    to[0] = four.x;
    to[1] = four.y;
    to[2] = four.z;
    to[3] = four.w;
}

// How far a thread's row or column `index` lies from its first, when `lanes` of them take turns
// with pieces of four. With 8 lanes: 0, 1, 2, 3, 32, 33, 34, 35.
inline int spread(int index, int lanes)
{
    return index / 4 * 4 * lanes + index % 4;
}
