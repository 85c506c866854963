#include "plan.h"

#include "plan_thin_times.h"

// The problem, and the best plan for it so far.
typedef struct {
    Shape shape;
    Stack stack;
    Machine machine;
    PlanLimits limits;
    bool is_thin;
    Bytes bytes;
    double fmas;
    Plan best;
    double best_us;
} Search;

static void offer(Search *search, const Plan *plan, double us)
{
    if (us < search->best_us) {
        search->best = *plan;
        search->best_us = us;
    }
}

// Whole tiles for as many waves as fill the device, and the rest in at most `per_unit` shares for
// each multiprocessor.
static Plan make_plan(const Search *search, const TileShape *tile, Split split, int per_unit)
{
    Shape shape = search->shape;
    int units = search->machine.units, shares = per_unit * units;
    Schedule s = {tile->rows, tile->columns, (int)ceil_ratio(shape.m, tile->rows),
                  (int)ceil_ratio(shape.n, tile->columns)};
    s.stack = search->stack;
    int tiles = s.tiles_m * s.tiles_n * (int)s.stack.count,
        left_over = tiles % (units * tile->blocks);
    int steps = shape.k > 0 ? (int)ceil_ratio(shape.k, tile->depth) : 1, share_steps = steps;
    if (split == SPLIT_EVEN && left_over > 0 && shares >= left_over)
        share_steps = (int)ceil_ratio(steps, shares / left_over);
    if (split == SPLIT_STREAM && left_over > 0 && shares >= left_over)
        share_steps = (int)ceil_ratio((int64_t)steps * left_over, shares);
    if (split == SPLIT_EVEN)
        steps = (int)ceil_ratio(steps, share_steps) * share_steps;

    s.split_tiles = share_steps < steps ? left_over : 0;
    s.whole_tiles = tiles - s.split_tiles;
    s.span = steps * tile->depth;
    s.share = share_steps * tile->depth;
    int share_count = (int)ceil_ratio((int64_t)s.split_tiles * steps, share_steps);
    size_t slot_bytes = (size_t)tile->rows * tile->columns * sizeof(float);
    return (Plan){0, s, s.whole_tiles + share_count,
                  ((size_t)share_count + s.split_tiles) * slot_bytes};
}

// A grid holds fewer than 2^31 blocks. Only a small tile on a huge stack comes near that.
static const double MAX_TILES = 2e9;

static double tile_count(const Search *search, const TileShape *tile)
{
    return (double)search->stack.count * groups(search->shape.m, tile->rows) *
           groups(search->shape.n, tile->columns);
}

// Streamed shares are each at another k. Tiles that need the same part of a thin product's large
// matrix would then no longer find it in L2.
static bool streaming_pays(const Search *search, const TileShape *tile)
{
    return !search->is_thin || search->shape.m <= tile->rows || search->shape.n <= tile->columns;
}

static void try_tile(Search *search, int index)
{
    const Machine *machine = &search->machine;
    const TileShape *tile = &machine->tiles[index];
    BlockCosts costs = tile_costs(tile, search->bytes);
    double memory = memory_us(tile, search->shape, search->bytes);
    Split forced = search->limits.split;
    for (Split split = SPLIT_NONE; split <= SPLIT_STREAM; split++) {
        if (forced && forced != split)
            continue;
        if (!forced && split == SPLIT_STREAM && !streaming_pays(search, tile))
            continue;
        // A forced split has the most shares: fewer might leave nothing to split.
        bool tries_fewer = split == SPLIT_EVEN || (split == SPLIT_STREAM && !search->is_thin);
        int most = tile->blocks, fewest = tries_fewer && !forced ? 1 : most;
        for (int per_unit = fewest; per_unit <= most; per_unit++) {
            if (search->is_thin && per_unit > 2)
                per_unit = most;
            Plan plan = make_plan(search, tile, split, per_unit);
            plan.tile = index;
            offer(search, &plan,
                  search->is_thin ? thin_product_us(&plan, tile, costs, memory, machine)
                                  : ordinary_us(&plan, tile, machine));
        }
        if (search->shape.k <= THIN_SIDE)
            break; // a split would gain nothing
    }
}

static int power_of_two(int at_least, int at_most)
{
    int power = 1;
    while (power < at_least && power < at_most)
        power *= 2;
    return power;
}

// The thin kernel takes one piece a block, so its only split is the even one.
static void try_lanes(Search *search, int index, Lanes lanes)
{
    const ThinShape *t = &thin_shapes[index];
    TileShape tile = {lanes.m * t->rows, lanes.n * t->columns, lanes.k * t->depth, t->threads / 32,
                      t->blocks};
    Split forced = search->limits.split;
    if (tile_count(search, &tile) > MAX_TILES)
        return;
    BlockCosts costs = thin_costs(t, lanes, search->shape, search->bytes);
    double memory = memory_us(&tile, search->shape, search->bytes);
    for (int per_unit = 0; per_unit <= lesser(2, t->blocks); per_unit++) {
        if (forced && (forced == SPLIT_NONE) != (per_unit == 0))
            continue;
        Plan plan = make_plan(search, &tile, per_unit ? SPLIT_EVEN : SPLIT_NONE, per_unit);
        plan.tile = index;
        plan.is_thin = true;
        plan.lanes = lanes;
        offer(search, &plan, thin_product_us(&plan, &tile, costs, memory, &search->machine));
        if (plan.schedule.whole_tiles >= search->machine.units * t->blocks ||
            search->shape.k <= tile.depth)
            break; // a split would gain nothing
    }
}

// Tries each number of lanes along K. N gets up to a warp's width of the others, and M the rest.
static void try_thin(Search *search, int index)
{
    const ThinShape *t = &thin_shapes[index];
    Shape shape = search->shape;
    int wanted_n = power_of_two(groups(shape.n, t->columns), shape.m > t->rows ? 32 : t->threads);
    for (int along_k = power_of_two(shape.k, t->threads); along_k > 0; along_k /= 2) {
        Lanes lanes = {0, lesser(wanted_n, t->threads / along_k), along_k};
        lanes.m = t->threads / lanes.n / lanes.k;
        // Loads must coalesce: 8 neighbours in a row of B, and 8 threads on a long row of A.
        bool b_coalesces = lanes.n >= lesser(8, wanted_n);
        bool a_coalesces = lanes.n * lanes.k >= 8 || shape.k <= 8 * lanes.k;
        if (b_coalesces && a_coalesces)
            try_lanes(search, index, lanes);
        if (lanes.n == wanted_n && lanes.m * t->rows >= shape.m)
            break; // more lanes along M would have no rows
    }
}

// Planning takes time too, so kernels that cannot win are left out.
static bool is_worth_trying_tile(const Search *search, const TileShape *tile)
{
    if (!search->is_thin)
        return !tile->thin_only;
    if (tile->rows < 32 && search->shape.m > THIN_SIDE && search->shape.k > 16)
        return false; // so many flat tiles would all wait for the same part of B
    double tiles = tile_count(search, tile);
    BlockTimes block = block_times(tile_costs(tile, search->bytes), 0, 1, search->shape.k);
    return tiles <= MAX_TILES && tiles * block.issue / search->machine.units < search->best_us;
}

static bool is_worth_trying_thin(const Search *search, const ThinShape *t)
{
    double loads = search->fmas * (t->rows + t->columns) / (t->rows * t->columns);
    double least_us = loads / LANES * (LOAD_NS + CACHE_LINE_NS) / 1000 / search->machine.units;
    return search->is_thin && t->threads <= search->machine.thin_threads &&
           t->rows < 2 * (int64_t)search->shape.m && t->columns < 2 * (int64_t)search->shape.n &&
           least_us < search->best_us;
}

// A thread of the reduction takes four elements. Where those are too few to fill the device,
// several threads share the slots of an element.
static void plan_reduction(Plan *plan, int units)
{
    const Schedule *s = &plan->schedule;
    if (s->split_tiles == 0)
        return;
    int elements = s->rows * s->columns, slots = s->span / s->share;
    Lanes lanes = {1, LANES, 1};
    while (lanes.k * 4 < slots && lanes.n > (elements < 32 ? 1 : 8) &&
           s->split_tiles * ceil_ratio(elements, 4L * lanes.n) < 2L * units) {
        lanes.n /= 2;
        lanes.k *= 2;
    }
    plan->reduce_lanes = lanes;
    plan->reduce_blocks = (int)ceil_ratio(elements, 4L * lanes.n);
}

Plan plan_choose_stack(Shape shape, Stack stack, Machine machine, PlanLimits limits)
{
    double m = shape.m, n = shape.n, k = shape.k, count = (double)stack.count;
    if (limits.units)
        machine.units = limits.units;
    Search search = {shape, stack, machine, limits, .best_us = INFINITY};
    search.is_thin = lesser(shape.m, lesser(shape.n, shape.k)) <= THIN_SIDE;
    double bytes_each = count * sizeof(float);
    search.bytes = (Bytes){bytes_each * m * k, bytes_each * k * n, bytes_each * m * n};
    search.fmas = count * m * n * k;

    if (limits.thin) { // where a form's block is too large, the first has the same sums
        bool fits = thin_shapes[limits.thin - 1].threads <= machine.thin_threads;
        try_thin(&search, fits ? limits.thin - 1 : 0);
    } else if (limits.tile) {
        try_tile(&search, limits.tile - 1);
    } else {
        for (int t = 0; t < machine.tile_count; t++)
            if (is_worth_trying_tile(&search, &machine.tiles[t]))
                try_tile(&search, t);
        for (int t = 0; t < THIN_COUNT; t++)
            if (is_worth_trying_thin(&search, &thin_shapes[t]))
                try_thin(&search, t);
    }
    plan_reduction(&search.best, machine.units);
    return search.best;
}
