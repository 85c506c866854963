#include "plan.h"

#include "plan_long_rows.h"
#include "plan_thin_times.h"

// The problem, and the best plan for it so far.
typedef struct {
    Shape shape;
    Stack stack;
    Machine machine;
    PlanLimits limits;
    bool is_thin;
    bool is_ordinary; // neither thin nor of a short K, so its limit is the arithmetic
    Bytes bytes;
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

// The reduction's grid has a row for each split tile, and can have no more rows than this.
enum { MOST_SPLIT_TILES = 65535 };

// Whole tiles for as many waves as fill the device, and the rest in at most `per_unit` shares for
// each multiprocessor. If those are more than a wave, they take all the tiles.
static Plan make_plan(const Search *search, const TileShape *tile, Split split, int per_unit)
{
    Shape shape = search->shape;
    int units = search->machine.units, shares = per_unit * units;
    Schedule s = {tile->rows, tile->columns, (int)ceil_ratio(shape.m, tile->rows),
                  (int)ceil_ratio(shape.n, tile->columns)};
    s.stack = search->stack;
    int tiles = s.tiles_m * s.tiles_n * (int)s.stack.count;
    int left_over = per_unit > tile->blocks ? tiles : tiles % (units * tile->blocks);
    int steps = shape.k > 0 ? (int)ceil_ratio(shape.k, tile->depth) : 1, share_steps = steps;
    bool can_split = left_over > 0 && left_over <= lesser(shares, MOST_SPLIT_TILES);
    if (split == SPLIT_EVEN && can_split)
        share_steps = (int)ceil_ratio(steps, shares / left_over);
    if (split == SPLIT_STREAM && can_split)
        share_steps = (int)ceil_ratio((int64_t)steps * left_over, shares);
    if (split == SPLIT_EVEN)
        steps = (int)ceil_ratio(steps, share_steps) * share_steps;

    s.split_tiles = share_steps < steps ? left_over : 0;
    s.whole_tiles = tiles - s.split_tiles;
    s.span = steps * tile->depth;
    s.share = share_steps * tile->depth;
    s.parts = steps / share_steps;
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

// A matrix up to this size stays in L2 while a large one passes through.
static const double SMALL_MATRIX_BYTES = 4e6;

// Streamed shares are each at another k. So a thin product's large matrix must be read only once.
// A flat tile has less arithmetic to hide that: it needs long runs of B, and an A that stays in L2.
static bool streaming_pays(const Search *search, const TileShape *tile)
{
    bool reads_once = search->shape.m <= tile->rows || search->shape.n <= tile->columns;
    bool loads_cheaply = tile->columns >= 256 && search->bytes.a <= SMALL_MATRIX_BYTES;
    return search->is_ordinary || (reads_once && (tile->rows >= THIN_SIDE || loads_cheaply));
}

static void try_tile_plan(Search *search, int index, BlockCosts costs, Split split, int per_unit)
{
    const Machine *machine = &search->machine;
    const TileShape *tile = &machine->tiles[index];
    Plan plan = make_plan(search, tile, split, per_unit);
    plan.tile = index;
    if (search->is_ordinary && tile->speed > 0)
        offer(search, &plan, ordinary_us(&plan, tile, machine));
    else
        offer(search, &plan,
              thin_product_us(&plan, tile, costs, search->shape, search->bytes, machine));
}

// If a flat tile's even shares leave much of one wave empty, they may still fill two.
static bool two_waves_pay(const Search *search, const TileShape *tile)
{
    bool is_flat = tile->rows <= 32 && tile->columns >= 128;
    return search->is_thin && is_flat && search->shape.k > 1024 && !stays_in_l2(search->bytes);
}

static void try_tile(Search *search, int index)
{
    const TileShape *tile = &search->machine.tiles[index];
    BlockCosts costs = tile_costs(tile, search->bytes);
    Split forced = search->limits.split;
    for (Split split = SPLIT_NONE; split <= SPLIT_STREAM; split++) {
        if (forced && forced != split)
            continue;
        if (!forced && split == SPLIT_STREAM && !streaming_pays(search, tile))
            continue;
        // A forced split has the most shares: fewer might leave nothing to split.
        bool tries_fewer = split == SPLIT_EVEN || (split == SPLIT_STREAM && search->is_ordinary);
        int most = tile->blocks, fewest = tries_fewer && !forced ? 1 : most;
        for (int per_unit = fewest; per_unit <= most; per_unit++) {
            if (!search->is_ordinary && per_unit > 4)
                per_unit = most;
            try_tile_plan(search, index, costs, split, per_unit);
        }
        if (search->shape.k <= THIN_SIDE)
            break; // a split would gain nothing
    }
    if (!forced && two_waves_pay(search, tile))
        try_tile_plan(search, index, costs, SPLIT_EVEN, 2 * tile->blocks);
}

static int power_of_two(int at_least, int at_most)
{
    int power = 1;
    while (power < at_least && power < at_most)
        power *= 2;
    return power;
}

static Lanes lanes_of(int m, int n, int k)
{
    return (Lanes){m, n, k, halvings(n), halvings(k)};
}

// Planning takes time too, so a kernel is left out if its instructions alone take too long.
static bool can_win(const Search *search, const TileShape *tile, BlockCosts costs)
{
    double tiles = tile_count(search, tile);
    double each_ns = costs.issue.start + groups(search->shape.k, tile->depth) * costs.issue.step;
    return tiles <= MAX_TILES && tiles * each_ns / search->machine.units / 1000 < search->best_us;
}

static TileShape thin_tile(const ThinShape *t, Lanes lanes)
{
    return (TileShape){lanes.m * t->rows, lanes.n * t->columns, lanes.k * t->depth, t->threads / 32,
                       t->blocks};
}

// So many parts read long runs of a tile's rows. Their values of B stay in L2 for the next tile.
enum { GROUP_BITS = 6 };

// A thin kernel takes one piece a block, so its only split is the even one. 0 shares are no split.
static void try_thin_plan(Search *search, int index, Lanes lanes, BlockCosts costs, int per_unit)
{
    TileShape tile = thin_tile(&thin_shapes[index], lanes);
    Plan plan = make_plan(search, &tile, per_unit ? SPLIT_EVEN : SPLIT_NONE, per_unit);
    plan.tile = index;
    plan.is_thin = true;
    plan.lanes = lanes;
    plan.schedule.group_bits = plan.schedule.tiles_n == 1 ? GROUP_BITS : 0;
    offer(search, &plan,
          thin_product_us(&plan, &tile, costs, search->shape, search->bytes, &search->machine));
}

// A split into this many waves has short shares, whose blocks stay close together.
enum { FEW_WAVES = 4, MANY_WAVES = 24 };

static void try_lanes(Search *search, int index, Lanes lanes)
{
    const ThinShape *t = &thin_shapes[index];
    TileShape tile = thin_tile(t, lanes);
    Split forced = search->limits.split;
    BlockCosts costs = thin_costs(t, lanes, search->shape, search->bytes);
    if (!can_win(search, &tile, costs))
        return;
    bool fills_the_device = tile_count(search, &tile) >= search->machine.units * t->blocks;
    for (int per_unit = 0; per_unit <= lesser(4, t->blocks); per_unit += per_unit < 2 ? 1 : 2) {
        if (forced && (forced == SPLIT_NONE) != (per_unit == 0))
            continue;
        try_thin_plan(search, index, lanes, costs, per_unit);
        if (fills_the_device || search->shape.k <= tile.depth)
            break; // a split would gain nothing
    }
    if (forced || !t->run || search->shape.k <= tile.depth || stays_in_l2(search->bytes))
        return;
    // A short last wave has too few loads under way to keep the memory busy.
    if (fills_the_device && search->shape.k > THIN_SIDE)
        try_thin_plan(search, index, lanes, costs, t->blocks);
    // Over a long K, the wide kernel's blocks drift apart, and then neighbours both fetch the cache
    // line of B that they share.
    try_thin_plan(search, index, lanes, costs, FEW_WAVES * t->blocks);
    try_thin_plan(search, index, lanes, costs, MANY_WAVES * t->blocks);
}

// As many as N has work for. If M has work for more lanes too, one or two warps' width.
static int wanted_lanes_along_n(const ThinShape *t, Shape shape)
{
    int most = shape.m <= t->rows ? t->threads : t->run && shape.m <= THIN_SIDE ? 64 : 32;
    int busy = groups(shape.n, t->columns);
    return power_of_two(busy > t->run ? busy : t->run, most);
}

static int most_lanes_along_k(const ThinShape *t, Shape shape)
{
    if (t->rows * t->columns > MOST_ADDED_SUMS)
        return 1;
    return power_of_two(t->run ? groups(shape.k, t->depth) : shape.k, t->threads);
}

static Lanes fixed_lanes(const ThinShape *t)
{
    return lanes_of(t->threads >> t->k_bits, 1, 1 << t->k_bits);
}

// Tries each number of lanes along K. N gets what it wants of the others, and M the rest.
static void try_lanes_along_k(Search *search, int index, int coalescing_n)
{
    const ThinShape *t = &thin_shapes[index];
    Shape shape = search->shape;
    int wanted_n = wanted_lanes_along_n(t, shape), fewest_n = lesser(wanted_n, coalescing_n);
    for (int along_k = most_lanes_along_k(t, shape); along_k > 0; along_k /= 2) {
        int along_n = lesser(wanted_n, t->threads / along_k);
        Lanes lanes = lanes_of(t->threads / along_n / along_k, along_n, along_k);
        // Loads must coalesce: neighbours in a row of B, and 8 threads on a long row of A.
        bool b_coalesces = lanes.n >= fewest_n;
        bool a_coalesces = lanes.n * lanes.k >= 8 || shape.k <= 8 * lanes.k;
        if (b_coalesces && a_coalesces)
            try_lanes(search, index, lanes);
        if (lanes.n == wanted_n && lanes.m * t->rows >= shape.m)
            break; // more lanes along M would have no rows
    }
}

static void try_thin(Search *search, int index)
{
    const ThinShape *t = &thin_shapes[index];
    // The wide kernel needs a whole run. The thin one prefers 16 lanes along N, but a short N may
    // need 8 to have enough blocks.
    int coalescing_n = t->run ? t->run : search->shape.n < 1024 ? 8 : 16;
    if (t->k_bits)
        try_lanes(search, index, fixed_lanes(t));
    else
        try_lanes_along_k(search, index, coalescing_n);
}

static void plan_streamed_tile(Search *search, int index)
{
    const TileShape *tile = &search->machine.tiles[index];
    try_tile_plan(search, index, tile_costs(tile, search->bytes), SPLIT_STREAM, tile->blocks);
}

static void plan_long_rows_of_a(Search *search)
{
    const ThinShape *t = &thin_shapes[LONG_ROW_FORM];
    TileShape tile = thin_tile(t, fixed_lanes(t));
    double steps = tile_count(search, &tile) * groups(search->shape.k, tile.depth);
    int waves = waves_of_short_shares(steps, (double)t->blocks * search->machine.units);
    try_thin_plan(search, LONG_ROW_FORM, fixed_lanes(t), t->costs, waves * t->blocks);
}

static void plan_huge_b(Search *search)
{
    const ThinShape *t = &thin_shapes[HUGE_B_FORM];
    int along_n = power_of_two(groups(search->shape.n, t->columns), HUGE_B_LANES_ALONG_N);
    Lanes lanes = lanes_of(1, along_n, t->threads / along_n);
    TileShape tile = thin_tile(t, lanes);
    BlockCosts costs = thin_costs(t, lanes, search->shape, search->bytes);
    double waves = tile_count(search, &tile) / search->machine.units;
    // Whole tiles only if they are many: in a short last wave, lone blocks leave the memory idle.
    if (waves >= FEW_WAVES)
        try_thin_plan(search, HUGE_B_FORM, lanes, costs, 0);
    try_thin_plan(search, HUGE_B_FORM, lanes, costs, 1);
    if (waves < 1)
        try_thin_plan(search, HUGE_B_FORM, lanes, costs, FEW_WAVES);
    try_thin_plan(search, HUGE_B_FORM, lanes, costs, MANY_WAVES);
}

static void plan_long_rows_of_b(Search *search)
{
    for (int index = 0; index < THIN_COUNT; index++) {
        const ThinShape *t = &thin_shapes[index];
        if (index != HUGE_B_FORM && is_steady_form(t, search->shape))
            try_lanes_along_k(search, index, steady_run(search->shape) / t->columns);
    }
}

// Returns false if the product needs no steady plan.
static bool plan_steadily(Search *search)
{
    Shape shape = search->shape;
    int tall_tile = tall_tile_for_long_rows(shape, &search->machine);
    if (tall_tile != NO_TILE)
        plan_streamed_tile(search, tall_tile);
    else if (has_long_rows_of_a(shape, search->bytes))
        plan_long_rows_of_a(search);
    else if (has_huge_b(shape))
        plan_huge_b(search);
    else if (has_long_rows_of_b(shape, search->bytes))
        plan_long_rows_of_b(search);
    return search->best_us < INFINITY;
}

static bool suits_tile(const Search *search, const TileShape *tile)
{
    Shape shape = search->shape;
    if (search->is_ordinary)
        return tile->speed > 0;
    if (lesser(shape.m, shape.n) == 1 && search->machine.thin_count > 0)
        return false; // a product with a vector always belongs to a thin kernel
    if (tile->rows < 32 && shape.m > 32 && (shape.k > 16 || shape.n < 1024))
        return false; // so many flat tiles would all wait for the same part of B
    if (tile->rows * tile->blocks >= 1024 && shape.k > 2 * THIN_SIDE)
        return false; // memory is slow with so many long rows of A under way at once
    return can_win(search, tile, tile_costs(tile, search->bytes));
}

// A form suits if the product fills at least half of a thread's rows and columns. The wide kernel's
// runs would be mostly empty with up to 8 columns.
static bool suits_thin(const Search *search, const ThinShape *t)
{
    int64_t m = search->shape.m, n = search->shape.n;
    bool lanes_suit = t->k_bits ? n == 1 : !t->run || n > 8;
    return search->is_thin && t->rows <= 2 * m && t->columns < 2 * n && lanes_suit;
}

// A thread of the reduction takes four elements. Where those are too few to fill the device,
// several threads share the slots of an element.
static void plan_reduction(Plan *plan, int units)
{
    const Schedule *s = &plan->schedule;
    if (s->split_tiles == 0)
        return;
    int elements = s->rows * s->columns, slots = s->parts;
    Lanes lanes = lanes_of(1, LANES, 1);
    while (lanes.k * 4 < slots && lanes.n > (elements < 32 ? 1 : 8) &&
           s->split_tiles * ceil_ratio(elements, 4L * lanes.n) < 2L * units)
        lanes = lanes_of(1, lanes.n / 2, lanes.k * 2);
    plan->reduce_lanes = lanes;
    plan->reduce_blocks = (int)ceil_ratio(elements, 4L * lanes.n);
}

// The multiplier is rounded up, and has 32 bits. Its error then never reaches the quotient.
static Divisor divisor(int by)
{
    int64_t at_least_one = by > 1 ? by : 1;
    int shift = 31;
    while (INT64_C(1) << (shift - 31) < at_least_one)
        shift++;
    return (Divisor){(unsigned)ceil_ratio(INT64_C(1) << shift, at_least_one), shift};
}

static void set_divisors(Schedule *s)
{
    s->by_product = divisor(s->tiles_m * s->tiles_n);
    s->by_row = divisor(s->tiles_n);
    s->by_last_band = divisor(s->tiles_m % BAND);
    s->by_columns = divisor(s->columns);
    s->by_split_tiles = divisor(s->split_tiles);
    s->by_last_group = divisor(s->parts % (1 << s->group_bits));
}

Plan plan_choose_stack(Shape shape, Stack stack, Machine machine, PlanLimits limits)
{
    double m = shape.m, n = shape.n, k = shape.k, count = (double)stack.count;
    if (limits.units)
        machine.units = limits.units;
    Search search = {shape, stack, machine, limits, .best_us = INFINITY};
    search.is_thin = lesser(shape.m, lesser(shape.n, shape.k)) <= THIN_SIDE;
    search.is_ordinary = !search.is_thin && shape.k > machine.short_k;
    double bytes_each = count * sizeof(float);
    search.bytes = (Bytes){bytes_each * m * k, bytes_each * k * n, bytes_each * m * n};
    bool minds_long_rows = !limits.split && machine.thin_count == THIN_COUNT;

    if (limits.thin) {
        try_thin(&search, limits.thin <= machine.thin_count ? limits.thin - 1 : 0);
    } else if (limits.tile) {
        try_tile(&search, limits.tile - 1);
    } else if (!minds_long_rows || !plan_steadily(&search)) {
        for (int t = 0; t < machine.tile_count; t++)
            if (suits_tile(&search, &machine.tiles[t]))
                try_tile(&search, t);
        for (int t = 0; t < machine.thin_count; t++)
            if (t != HUGE_B_FORM && suits_thin(&search, &thin_shapes[t]))
                try_thin(&search, t);
    }
    plan_reduction(&search.best, machine.units);
    set_divisors(&search.best.schedule);
    return search.best;
}
