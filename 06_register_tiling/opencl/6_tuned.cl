// The pipeline kernel with its addresses and guards worked out once per tile, for GPUs.
// The host defines BM, BN, BK, TM, TN, and B_WIDTH: the floats in a load of B, 4 if aligned,
// else 1.
#include "../schedule.h"
#include "fours.cl"

enum {
    THREADS = BM / TM * (BN / TN),
    LANES_M = 4,
    LANES_N = 8,
    // A work-item loads from A_ROWS rows of A and from one row of B, which B_LANES of them share.
    A_ROWS = BM * BK / THREADS,
    B_LANES = THREADS / BK,
    B_LOADS = BN / B_WIDTH / B_LANES,
};

#if B_WIDTH == 4
typedef float4 BValue;
#else
typedef float BValue;
#endif

// Rows are padded so that the stores of one warp land in different banks.
typedef struct __attribute__((aligned(16))) {
    float a_tile[BK][BM + 4];
    float b_tile[BK][BN + B_LANES * B_WIDTH % 32];
} Stage;

typedef struct {
    global const float *a[A_ROWS], *b; // where the next loads come from
    int b_columns;                     // from the work-item's first column to the edge of B
    float next_a[A_ROWS];
    BValue next_b[B_LOADS];
} Copier;

void aim(Copier *copier, const Sgemm *p, int row, int column, int k)
{
    uint thread = get_local_id(0);
    // A row past the edge reads the last real one instead. It feeds only sums that are not stored.
    for (int r = 0; r < A_ROWS; r++)
        copier->a[r] =
            p->a + lesser(row + thread / BK + r * B_LANES, p->m - 1) * p->lda + k + thread % BK;
    column += thread % B_LANES * B_WIDTH;
    copier->b = p->b + (k + thread / B_LANES) * p->ldb + column;
    copier->b_columns = p->n - column;
}

// Loads a stage that is `depth` deep into registers, with zeros beyond, and moves along K.
void load_next(Copier *copier, const Sgemm *p, int depth)
{
    uint thread = get_local_id(0);
    bool a_inside = depth == BK || thread % BK < depth;
    bool b_inside = depth == BK || thread / B_LANES < depth;
#pragma unroll
    for (int r = 0; r < A_ROWS; r++) {
        copier->next_a[r] = a_inside ? *copier->a[r] : 0;
        copier->a[r] += depth;
    }
#pragma unroll
    for (int j = 0; j < B_LOADS; j++)
        if (b_inside && j * B_LANES * B_WIDTH < copier->b_columns)
            copier->next_b[j] = ((global const BValue *)copier->b)[j * B_LANES];
        else if (depth < BK)
            copier->next_b[j] = 0;
    copier->b += depth * p->ldb;
}

void fill_stage(local Stage *stage, const Copier *copier)
{
    uint thread = get_local_id(0);
    local BValue *b_row = (local BValue *)stage->b_tile[thread / B_LANES];
#pragma unroll
    for (int r = 0; r < A_ROWS; r++)
        stage->a_tile[thread % BK][thread / BK + r * B_LANES] = copier->next_a[r];
#pragma unroll
    for (int j = 0; j < B_LOADS; j++)
        b_row[thread % B_LANES + j * B_LANES] = copier->next_b[j];
}

// A work-item's values of A and B for one k.
typedef struct {
    float a[TM], b[TN];
} Fragment;

// The corner of the work-item's first 4 x 4 piece within the work-group's tile.
int thread_row(void)
{
    uint thread = get_local_id(0);
    return thread / 32 / (BN / (LANES_N * TN)) * LANES_M * TM + thread % LANES_M * 4;
}

int thread_column(void)
{
    uint thread = get_local_id(0);
    return thread / 32 % (BN / (LANES_N * TN)) * LANES_N * TN + thread % 32 / LANES_M * 4;
}

void read_fragment(Fragment *to, local const Stage *stage, int i)
{
#pragma unroll
    for (int r = 0; r < TM; r += 4)
        read4(&to->a[r], stage->a_tile[i] + thread_row() + r * LANES_M);
#pragma unroll
    for (int j = 0; j < TN; j += 4)
        read4(&to->b[j], stage->b_tile[i] + thread_column() + j * LANES_N);
}

// In zigzag, each FMA shares an operand with the one before, which spares the register file a read.
void multiply(float sums[TM][TN], const Fragment *f)
{
#pragma unroll
    for (int r = 0; r < TM; r++)
#pragma unroll
        for (int turn = 0; turn < TN; turn++) {
            int j = r % 2 ? turn : TN - 1 - turn;
            sums[r][j] += f->a[r] * f->b[j];
        }
}

void store4_c(const Sgemm *p, int row, int column, const float *sums)
{
    if (rows_are_aligned(p->c, p->ldc) && row < p->m && column + 3 < p->n) {
        global float4 *c = (global float4 *)&p->c[row * p->ldc + column];
        float4 scaled = p->alpha * vload4(0, sums);
        *c = p->beta == 0 ? scaled : scaled + p->beta * *c;
    } else {
#pragma unroll
        for (int w = 0; w < 4; w++)
            store_c(p, row, column + w, sums[w]);
    }
}

// A slot of the workspace, seen as a C of one tile that takes the bare sums.
Sgemm slot_as_c(global float *workspace, int slot)
{
    Sgemm out = {BM, BN, 0, 1, 0, 0, 0, workspace + (size_t)slot * BM * BN, 0, 0, BN};
    return out;
}

__attribute__((reqd_work_group_size(THREADS, 1, 1))) kernel void
sgemm_tuned(SGEMM_PARAMETERS, global float *workspace, Schedule s)
{
    const Sgemm p = SGEMM;
    local Stage stages[2];
    for (int index = 0, count = piece_count(s, get_group_id(0)); index < count; index++) {
        Piece piece = piece_of(s, get_group_id(0), index);
        int row = tile_row(s, piece.tile) * BM, column = tile_column(s, piece.tile) * BN;
        // The ragged step goes first, so that the loop meets only full ones.
        int length = lesser(piece.k_end, k) - piece.k_begin, steps = max(1, (length + BK - 1) / BK);
        Copier copier = {{0}};
        aim(&copier, &p, row, column, piece.k_begin);
        load_next(&copier, &p, length - (steps - 1) * BK);
        fill_stage(&stages[0], &copier);
        if (steps > 1)
            load_next(&copier, &p, BK);
        barrier(CLK_LOCAL_MEM_FENCE);

        float sums[TM][TN] = {{0}};
        Fragment fragments[2];
        read_fragment(&fragments[0], &stages[0], 0);
        for (int now = 0; steps > 0; steps--) {
#pragma unroll
            for (int i = 0; i < BK - 1; i++) {
                read_fragment(&fragments[(i + 1) % 2], &stages[now], i + 1);
                multiply(sums, &fragments[i % 2]);
            }
            // The barrier comes one k early, so that the last multiplies hide the next read.
            now = 1 - now;
            fill_stage(&stages[now], &copier);
            barrier(CLK_LOCAL_MEM_FENCE);
            read_fragment(&fragments[0], &stages[now], 0);
            if (steps > 2) // a whole turn of the loop before its use
                load_next(&copier, &p, BK);
            multiply(sums, &fragments[1]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        Sgemm out = p;
        if (piece.slot >= 0) {
            out = slot_as_c(workspace, piece.slot);
            row = column = 0;
        }
#pragma unroll
        for (int r = 0; r < TM; r++)
#pragma unroll
            for (int j = 0; j < TN; j += 4)
                store4_c(&out, row + thread_row() + spread(r, LANES_M),
                         column + thread_column() + j * LANES_N, &sums[r][j]);
    }
}

// Adds the slots of each split tile. A work-item takes four sums of the tile get_global_id(1).
kernel void sgemm_reduce(SGEMM_PARAMETERS, global float *workspace, Schedule s)
{
    const Sgemm p = SGEMM;
    int split_tile = get_global_id(1), e = 4 * get_global_id(0);
    int first = share_at(s, split_tile, 0), last = share_at(s, split_tile, s.span - 1);
    float4 total = 0;
    for (int share = first; share <= last; share++)
        total += *(global const float4 *)&slot_as_c(workspace, share + split_tile).c[e];
    float sums[4] = {total.x, total.y, total.z, total.w};
    int tile = s.whole_tiles + split_tile;
    store4_c(&p, tile_row(s, tile) * BM + e / BN, tile_column(s, tile) * BN + e % BN, sums);
}
