// The GPU's kernel for a product with a very short side, such as a matrix times a vector.
//
// Each element of the large matrix is then used only a few times, so the limit is the memory.
// Staging it in local memory would gain nothing. The work-items load straight into registers, many
// values at a time, and the cache serves the small matrix. The planner arranges the work-items
// along M, N and K to suit the shape: see Lanes in schedule.h.
//
// The host defines TM, TN and TK. A work-item has TM x TN sums, and loads the values for TK of its
// k before it uses any.
#include "../schedule.h"
#include "opencl/sgemm_elements.cl"
#include "tuned_reduce.cl"

void store_sums(const Sgemm *out, float sums[TM * TN], Lanes lanes, int row, int column)
{
    global float *c[TM * TN];
    bool inside[TM * TN];
#pragma unroll
    for (int e = 0; e < TM * TN; e++) {
        int down = e / TN * lanes.m, across = e % TN * lanes.n;
        c[e] = out->c + (row + down) * out->ldc + column + across;
        inside[e] = row + down < out->m && column + across < out->n;
        sums[e] *= out->alpha;
    }
    if (out->beta != 0) // all the loads before any store, or each would wait for the last
#pragma unroll
        for (int e = 0; e < TM * TN; e++)
            sums[e] += inside[e] ? out->beta * *c[e] : 0;
#pragma unroll
    for (int e = 0; e < TM * TN; e++)
        if (inside[e])
            *c[e] = sums[e];
}

__attribute__((reqd_work_group_size(LANES, 1, 1))) kernel void
sgemm_thin(SGEMM_PARAMETERS, global float *workspace, Schedule s, Lanes lanes)
{
    local float handed[TM * TN * LANES];
    const ThinPiece piece = thin_piece_of(s, get_group_id(0));
    const Sgemm first_product = SGEMM, p = product_of(first_product, s, piece.tile);
    const Lane lane = lane_of(lanes, get_local_id(0));
    int row = tile_row(s, piece.tile) * s.rows + lane.m;
    int column = tile_column(s, piece.tile) * s.columns + lane.n;

    // A row or column past the edge reads the last real one. It feeds only sums that are not
    // stored.
    int step = TK * lanes.k, i = piece.part * step + lane.k;
    global const float *next_a[TM], *next_b[TN];
    for (int r = 0; r < TM; r++)
        next_a[r] = p.a + min(row + r * lanes.m, m - 1) * lda + i;
    for (int j = 0; j < TN; j++)
        next_b[j] = p.b + i * ldb + min(column + j * lanes.n, n - 1);

    float sums[TM * TN] = {0};
    int skipped = (piece.parts - 1) * step; // by the steps of the other parts
    for (; i < k; i += skipped) {
        float a_values[TK][TM], b_values[TK][TN];
#pragma unroll
        for (int turn = 0; turn < TK; turn++, i += lanes.k) {
#pragma unroll
            for (int r = 0; r < TM; r++) {
                a_values[turn][r] = i < k ? *next_a[r] : 0;
                next_a[r] += lanes.k;
            }
#pragma unroll
            for (int j = 0; j < TN; j++) {
                b_values[turn][j] = i < k ? *next_b[j] : 0;
                next_b[j] += lanes.k * ldb;
            }
        }
#pragma unroll
        for (int turn = 0; turn < TK; turn++)
#pragma unroll
            for (int e = 0; e < TM * TN; e++)
                sums[e] += a_values[turn][e / TN] * b_values[turn][e % TN];
#pragma unroll
        for (int r = 0; r < TM; r++)
            next_a[r] += skipped;
#pragma unroll
        for (int j = 0; j < TN; j++)
            next_b[j] += skipped * ldb;
    }
    add_lanes(sums, TM * TN, handed, lanes, lane.k);

    if (lane.k > 0)
        return;
    bool whole = piece.slot < 0;
    const Sgemm out = whole ? p : slot_as_c(workspace, s.rows, s.columns, piece.slot);
    store_sums(&out, sums, lanes, whole ? row : lane.m, whole ? column : lane.n);
}
