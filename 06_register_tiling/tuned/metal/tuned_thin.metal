// The kernel for a product with a very short side, such as a matrix times a vector.
//
// Each element of the large matrix is then used only a few times, so the limit is the memory.
// Staging it in threadgroup memory would gain nothing. The threads load straight into registers,
// many values at a time, and the cache serves the small matrix. The planner arranges the threads
// along M, N and K to suit the shape: see Lanes in schedule.h.
//
// The host defines TM, TN and TK. A thread has TM x TN sums, and loads the values for TK of its
// k before it uses any.
#include "../schedule.h"
#include "metal/sgemm_elements.metal"
#include "tuned_reduce.metal"

static void store_sums(thread const Sgemm &out, thread float *sums, Lanes lanes, int row,
                       int column)
{
    device float *c[TM * TN];
    bool inside[TM * TN];
#pragma unroll
    for (int e = 0; e < TM * TN; e++) {
        int down = e / TN * lanes.m, across = e % TN * lanes.n;
        c[e] = out.c + (row + down) * out.ldc + column + across;
        inside[e] = row + down < out.m && column + across < out.n;
        sums[e] *= out.alpha;
    }
    if (out.beta != 0) // all the loads before any store, or each would wait for the last
#pragma unroll
        for (int e = 0; e < TM * TN; e++)
            sums[e] += inside[e] ? out.beta * *c[e] : 0;
#pragma unroll
    for (int e = 0; e < TM * TN; e++)
        if (inside[e])
            *c[e] = sums[e];
}

[[max_total_threads_per_threadgroup(LANES)]] kernel void
sgemm_thin(SGEMM_PARAMETERS, device float *workspace [[buffer(4)]],
           constant Schedule &schedule [[buffer(5)]], constant Lanes &given_lanes [[buffer(6)]],
           uint2 group [[threadgroup_position_in_grid]], uint me [[thread_index_in_threadgroup]])
{
    const Schedule s = schedule;
    const Lanes lanes = given_lanes;
    threadgroup float handed[TM * TN * LANES];
    const ThinPiece piece = thin_piece_of(s, group.x);
    const Sgemm first_product = SGEMM, p = product_of(first_product, s, piece.tile);
    const Lane lane = lane_of(lanes, me);
    int row = tile_row(s, piece.tile) * s.rows + lane.m;
    int column = tile_column(s, piece.tile) * s.columns + lane.n;

    // A row or column past the edge reads the last real one. It feeds only sums that are not
    // stored.
    int step = TK * lanes.k, i = piece.part * step + lane.k;
    device const float *next_a[TM], *next_b[TN];
    for (int r = 0; r < TM; r++)
        next_a[r] = p.a + min(row + r * lanes.m, p.m - 1) * p.lda + i;
    for (int j = 0; j < TN; j++)
        next_b[j] = p.b + i * p.ldb + min(column + j * lanes.n, p.n - 1);

    float sums[TM * TN] = {};
    int skipped = (piece.parts - 1) * step; // by the steps of the other parts
    for (; i < p.k; i += skipped) {
        float a_values[TK][TM], b_values[TK][TN];
#pragma unroll
        for (int turn = 0; turn < TK; turn++, i += lanes.k) {
#pragma unroll
            for (int r = 0; r < TM; r++) {
                a_values[turn][r] = i < p.k ? *next_a[r] : 0;
                next_a[r] += lanes.k;
            }
#pragma unroll
            for (int j = 0; j < TN; j++) {
                b_values[turn][j] = i < p.k ? *next_b[j] : 0;
                next_b[j] += lanes.k * p.ldb;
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
            next_b[j] += skipped * p.ldb;
    }
    add_lanes(sums, TM * TN, handed, lanes, lane.k, me);

    if (lane.k > 0)
        return;
    bool whole = piece.slot < 0;
    const Sgemm out = whole ? p : slot_as_c(workspace, s.rows, s.columns, piece.slot);
    store_sums(out, sums, lanes, whole ? row : lane.m, whole ? column : lane.n);
}
