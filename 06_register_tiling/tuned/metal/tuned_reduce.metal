// Adding up partial sums in a fixed order: those of a threadgroup's threads, and those of several
// threadgroups. Include it after schedule.h and sgemm_elements.metal.

// The product of the stack that a tile belongs to.
static Sgemm product_of(Sgemm p, Schedule s, int tile)
{
    int product = tile_product(s, tile);
    p.a += product * s.stack.stride_a;
    p.b += product * s.stack.stride_b;
    p.c += product * s.stack.stride_c;
    return p;
}

// A slot of the workspace, seen as a C of one tile that takes the bare sums.
static Sgemm slot_as_c(device float *workspace, int rows, int columns, int slot)
{
    Sgemm out = {rows, columns, 0, 1, 0};
    out.c = workspace + (size_t)slot * rows * columns;
    out.ldc = columns;
    return out;
}

// Adds the sums of threads that differ only in their lane along K. Lane 0 gets the totals.
// In each round, the upper half of the lanes that are left hands its sums to the lower half.
static void add_lanes(thread float *sums, int count, threadgroup float *handed, Lanes lanes,
                      int lane_k, uint me)
{
    handed += me;
    for (int upper = lanes.k / 2; upper > 0; upper /= 2) {
        if (lane_k >= upper && lane_k < 2 * upper)
            for (int e = 0; e < count; e++)
                handed[e * LANES] = sums[e];
        threadgroup_barrier(mem_flags::mem_threadgroup);
        if (lane_k < upper)
            for (int e = 0; e < count; e++)
                sums[e] += handed[e * LANES + upper * lanes.n];
    }
}

// Adds the slots of the split tile group.y. A thread takes four of its elements. If
// there are many slots, several lanes along K take turns with them.
[[max_total_threads_per_threadgroup(LANES)]] kernel void
sgemm_reduce(SGEMM_PARAMETERS, device float *workspace [[buffer(4)]],
             constant Schedule &schedule [[buffer(5)]], constant Lanes &given_lanes [[buffer(6)]],
             uint2 group [[threadgroup_position_in_grid]], uint me [[thread_index_in_threadgroup]])
{
    const Schedule s = schedule;
    const Lanes lanes = given_lanes;
    threadgroup float handed[4 * LANES];
    const Lane lane = lane_of(lanes, me);
    int split_tile = group.y, tile = s.whole_tiles + split_tile;
    int first = share_at(s, split_tile, 0), last = share_at(s, split_tile, s.span - 1);
    uint element = group.x * 4 * lanes.n + lane.n, elements = s.rows * s.columns;
    float sums[4] = {};
    for (int share = first + lane.k; share <= last;) {
        float parts[4][4]; // sixteen loads in flight
#pragma unroll
        for (int turn = 0; turn < 4; turn++, share += lanes.k) {
            device const float *slot =
                slot_as_c(workspace, s.rows, s.columns, share + split_tile).c + element;
#pragma unroll
            for (int w = 0; w < 4; w++)
                parts[turn][w] =
                    share <= last && element + w * lanes.n < elements ? slot[w * lanes.n] : 0;
        }
        for (int w = 0; w < 4; w++)
            sums[w] += parts[0][w] + parts[1][w] + parts[2][w] + parts[3][w];
    }
    add_lanes(sums, 4, handed, lanes, lane.k, me);

    const Sgemm first_product = SGEMM, out = product_of(first_product, s, tile);
    int row = tile_row(s, tile) * s.rows, column = tile_column(s, tile) * s.columns;
    for (int w = 0; w < 4; w++, element += lanes.n) {
        int down = element / s.columns, across = element % s.columns;
        if (lane.k == 0 && element < elements)
            store_c(out, row + down, column + across, sums[w]);
    }
}
