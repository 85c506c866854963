// Adding up partial sums in a fixed order: those of a work-group's work-items, and those of several
// work-groups. Include it after schedule.h and sgemm_elements.cl.

// The product of the stack that a tile belongs to. The host defines STACKED as 0 for a single
// product: the addresses then stay constants, and the largest tile needs those registers.
Sgemm product_of(Sgemm p, Schedule s, int tile)
{
    int product = STACKED ? tile_product(s, tile) : 0;
    p.a += product * s.stack.stride_a;
    p.b += product * s.stack.stride_b;
    p.c += product * s.stack.stride_c;
    return p;
}

// A slot of the workspace, seen as a C of one tile that takes the bare sums.
Sgemm slot_as_c(global float *workspace, int rows, int columns, int slot)
{
    Sgemm out = {rows, columns, 0, 1, 0};
    out.c = workspace + (size_t)slot * rows * columns;
    out.ldc = columns;
    return out;
}

// Adds the sums of work-items that differ only in their lane along K. Lane 0 gets the totals.
// In each round, the upper half of the lanes that are left hands its sums to the lower half.
void add_lanes(float *sums, int count, local float *handed, Lanes lanes, int lane_k)
{
    handed += get_local_id(0);
    for (int upper = lanes.k / 2; upper > 0; upper /= 2) {
        if (lane_k >= upper && lane_k < 2 * upper)
            for (int e = 0; e < count; e++)
                handed[e * LANES] = sums[e];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane_k < upper)
            for (int e = 0; e < count; e++)
                sums[e] += handed[e * LANES + upper * lanes.n];
    }
}

// Adds the slots of the split tile get_group_id(1). A work-item takes four of its elements. If
// there are many slots, several lanes along K take turns with them.
__attribute__((reqd_work_group_size(LANES, 1, 1))) kernel void
sgemm_reduce(SGEMM_PARAMETERS, global float *workspace, Schedule s, Lanes lanes)
{
    local float handed[4 * LANES];
    const Lane lane = lane_of(lanes, get_local_id(0));
    int split_tile = get_group_id(1), tile = s.whole_tiles + split_tile;
    int first = share_at(s, split_tile, 0), last = share_at(s, split_tile, s.span - 1);
    uint element = get_group_id(0) * 4 * lanes.n + lane.n, elements = s.rows * s.columns;
    float sums[4] = {0};
    for (int share = first + lane.k; share <= last;) {
        float parts[4][4]; // sixteen loads in flight
#pragma unroll
        for (int turn = 0; turn < 4; turn++, share += lanes.k) {
            global const float *slot =
                slot_as_c(workspace, s.rows, s.columns, share + split_tile).c + element;
#pragma unroll
            for (int w = 0; w < 4; w++)
                parts[turn][w] =
                    share <= last && element + w * lanes.n < elements ? slot[w * lanes.n] : 0;
        }
        for (int w = 0; w < 4; w++)
            sums[w] += parts[0][w] + parts[1][w] + parts[2][w] + parts[3][w];
    }
    add_lanes(sums, 4, handed, lanes, lane.k);

    const Sgemm first_product = SGEMM, out = product_of(first_product, s, tile);
    int row = tile_row(s, tile) * s.rows, column = tile_column(s, tile) * s.columns;
    for (int w = 0; w < 4; w++, element += lanes.n) {
        int down = element / s.columns, across = element % s.columns;
        if (lane.k == 0 && element < elements)
            store_c(&out, row + down, column + across, sums[w]);
    }
}
