// Whatever the planner returns, its pieces must cover every tile's K exactly once, each in a slot
// of its own that the reduction reads.
#include "core/data.h"
#include "core/memory.h"
#include "plan.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const TileShape tiles[] = {{64, 256, 8, 4, 2, 0.82},
                                  {32, 32, 32, 4, 4, 0.5},
                                  {8, 64, 32, 4, 6, 0, {{200, 100}, {900, 200}, 1}}};

// A thin kernel's parts take turns along K. If each is there once, they cover as much as shares
// that lie end to end.
static Piece piece_or_part(const Plan *plan, int block, int index)
{
    const Schedule s = plan->schedule;
    if (!plan->is_thin)
        return piece_of(s, block, index);
    ThinPiece thin = thin_piece_of(s, block);
    int length = s.span / thin.parts;
    return (Piece){thin.tile, thin.part * length, (thin.part + 1) * length, thin.slot};
}

static bool covers(Shape shape, const Plan *plan)
{
    const Schedule s = plan->schedule;
    size_t slots = plan->workspace_bytes / sizeof(float) / s.rows / s.columns;
    int count = s.tiles_m * s.tiles_n * (int)s.stack.count;
    int *reached = memset(allocate(count, sizeof(int)), 0, count * sizeof(int)); // along K
    bool *is_taken = memset(allocate(slots, sizeof(bool)), 0, slots * sizeof(bool));
    bool right = s.tiles_m * s.rows >= shape.m && s.tiles_n * s.columns >= shape.n;

    for (int block = 0; right && block < plan->blocks; block++)
        for (int index = 0; right && index < piece_count(s, block); index++) {
            Piece piece = piece_or_part(plan, block, index);
            int row = tile_row(s, piece.tile), column = tile_column(s, piece.tile);
            int place = (tile_product(s, piece.tile) * s.tiles_m + row) * s.tiles_n + column;
            right = place < count && (index == 0 || !plan->is_thin) && row < s.tiles_m &&
                    column < s.tiles_n && piece.k_begin < piece.k_end &&
                    (piece.k_begin < shape.k || shape.k == 0) && piece.k_begin == reached[place];
            if (!right)
                break;
            reached[place] = piece.k_end;
            if (piece.slot < 0)
                continue;
            int split_tile = piece.tile - s.whole_tiles;
            right = (size_t)piece.slot < slots && !is_taken[piece.slot] &&
                    piece.slot == split_tile + share_at(s, split_tile, piece.k_begin) &&
                    piece.slot == split_tile + share_at(s, split_tile, piece.k_end - 1);
            if (right)
                is_taken[piece.slot] = true;
        }
    for (int t = 0; t < count; t++)
        right = right && reached[t] == s.span && s.span >= shape.k;
    free(is_taken);
    free(reached);
    return right;
}

// The wide kernel needs whole runs, and its forms with many sums cannot add lanes along K.
static bool lanes_fit(const Plan *plan)
{
    const ThinShape *t = &thin_shapes[plan->tile];
    Lanes lanes = plan->lanes;
    return lanes.m * lanes.n * lanes.k == t->threads && lanes.n >= t->run &&
           lanes.n == 1 << lanes.n_bits && lanes.k == 1 << lanes.k_bits &&
           (lanes.k == 1 || t->rows * t->columns <= MOST_ADDED_SUMS);
}

// A multiplier goes wrong first just below the largest multiple of its divisor.
static bool is_exact(Divisor multiplier, int by)
{
    int top = by > 0 ? INT_MAX / by * by : 0;
    return by == 0 ||
           (divide(top, multiplier) == top / by && divide(top - 1, multiplier) == (top - 1) / by &&
            divide(INT_MAX, multiplier) == INT_MAX / by);
}

static bool divisors_are_exact(Schedule s)
{
    return is_exact(s.by_product, s.tiles_m * s.tiles_n) && is_exact(s.by_row, s.tiles_n) &&
           is_exact(s.by_last_band, s.tiles_m % BAND) && is_exact(s.by_columns, s.columns) &&
           is_exact(s.by_split_tiles, s.split_tiles) &&
           is_exact(s.by_last_group, s.parts % (1 << s.group_bits));
}

// The second tile is for thin products, and so cheap that it wins wherever the planner may take it.
static bool takes_the_thin_tile(int k, int short_k)
{
    const TileShape two[] = {tiles[0], {64, 64, 8, 4, 4, 0, {{1, 1}, {1, 1}, 0.01}}};
    Machine machine = {two, 2, 132, 3, THIN_COUNT, short_k};
    Plan plan = plan_choose((Shape){1000, 1000, k}, machine, (PlanLimits){0});
    return !plan.is_thin && plan.tile == 1;
}

// One wave would do here, but a long K and a B whose rows are not aligned call for several.
static bool splits_every_tile_against_drift(void)
{
    Shape shape = {7, 29443, 16256};
    Machine machine = {tiles, 2, 132, 3, THIN_COUNT};
    Plan plan = plan_choose(shape, machine, (PlanLimits){0});
    return plan.is_thin && plan.blocks > 2 * machine.units * thin_shapes[plan.tile].blocks &&
           plan.schedule.whole_tiles == 0 && covers(shape, &plan);
}

// With one wave, all these long rows would be read at once, and memory is slow at that.
static bool reads_few_long_rows_at_a_time(void)
{
    Shape shape = {1602, 1, 307199};
    Machine machine = {tiles, 2, 132, 3, THIN_COUNT};
    Plan plan = plan_choose(shape, machine, (PlanLimits){0});
    int last_of_first_wave = machine.units * thin_shapes[plan.tile].blocks - 1;
    int tile = thin_piece_of(plan.schedule, last_of_first_wave).tile;
    return plan.is_thin && tile < plan.schedule.tiles_m / 10 && covers(shape, &plan);
}

// This vector is far larger than L2, so all the tiles must need a part of it at about the same
// time. But each must read a long run of its rows.
static bool reads_a_long_vector_once(void)
{
    Shape shape = {42, 1, 28439299};
    Machine machine = {tiles, 2, 132, 3, THIN_COUNT};
    Plan plan = plan_choose(shape, machine, (PlanLimits){0});
    const Schedule s = plan.schedule;
    int group = 1 << s.group_bits, last_tile = s.tiles_m - 1;
    ThinPiece piece = thin_piece_of(s, last_tile * group);
    return plan.is_thin && last_tile > 0 && piece.tile == last_tile && piece.part == 0 &&
           thin_piece_of(s, 31).tile == 0 && piece.parts > 10 * group && covers(shape, &plan);
}

// The reduction has a row of blocks for each split tile, and a grid has at most 65,535 rows.
static bool splits_no_more_tiles_than_a_grid_holds(void)
{
    Machine machine = {tiles, 2, 132, 3, THIN_COUNT};
    Shape shape = {400, 1, 32000};
    Plan plan = plan_choose_stack(shape, (Stack){1000}, machine, (PlanLimits){0});
    return plan.schedule.split_tiles <= 65535 && covers(shape, &plan);
}

// An H100 reads rows of about these lengths slowly in short runs.
static bool reads_long_rows_of_b_in_long_runs(void)
{
    Machine machine = {tiles, 3, 132, 3, THIN_COUNT};
    for (int m = 1; m <= 8; m++)
        for (int n = 819315; n <= 819316; n++) {
            Shape shape = {m, n, m == 1 ? 256 : 1024}; // a longer vector takes lone blocks
            Plan plan = plan_choose(shape, machine, (PlanLimits){0});
            bool may_load_fours = n % 4 == 0 && m <= 6;
            bool has_fours = plan.is_thin && thin_shapes[plan.tile].costs_in_fours.memory > 0;
            int run = may_load_fours && m <= 2 ? 256 : 512;
            if (plan.schedule.columns < run || (may_load_fours && !has_fours) ||
                !covers(shape, &plan))
                return false;
        }
    return true;
}

static bool takes_lone_blocks(int m, int n, int k)
{
    Shape shape = {m, n, k};
    Plan plan = plan_choose(shape, (Machine){tiles, 3, 132, 3, THIN_COUNT}, (PlanLimits){0});
    return plan.is_thin && thin_shapes[plan.tile].blocks == 1 && lanes_fit(&plan) &&
           covers(shape, &plan);
}

// The others are too small, have too short a K, fill a tile poorly, or have two rows and a long N.
static bool keeps_lone_blocks_for_a_huge_b(void)
{
    return takes_lone_blocks(1, 819315, 1024) && takes_lone_blocks(1, 819316, 1024) &&
           takes_lone_blocks(1, 361696, 1000) && takes_lone_blocks(1, 128, 4194304) &&
           takes_lone_blocks(2, 137139, 4864) && !takes_lone_blocks(1, 25312, 1536) &&
           !takes_lone_blocks(1, 517346, 257) && !takes_lone_blocks(1, 289, 3868736) &&
           !takes_lone_blocks(2, 573440, 1408) && !takes_lone_blocks(2, 64, 4194304);
}

// These 197 tiles are one and a half waves.
static bool splits_the_last_wave_of_lone_blocks(void)
{
    Machine machine = {tiles, 3, 132, 3, THIN_COUNT};
    return plan_choose((Shape){1, 50304, 4096}, machine, (PlanLimits){0}).schedule.split_tiles > 0;
}

// The square tile is so cheap that it wins wherever the estimate decides.
static bool streams_a_tall_tile(Shape shape)
{
    const TileShape two[] = {{64, 64, 16, 4, 3, 0, {{1, 1}, {1, 1}, 0.01}},
                             {128, 64, 8, 4, 3, 0, {{2500, 200}, {2500, 400}, 1}}};
    Plan plan = plan_choose(shape, (Machine){two, 2, 132, 3, THIN_COUNT}, (PlanLimits){0});
    return !plan.is_thin && plan.tile == 1 && plan.blocks == 3 * 132 && covers(shape, &plan);
}

// Tiles of 1024 columns are one more than a full wave here.
static bool splits_a_short_last_wave_of_the_wide_kernel(void)
{
    Shape shape = {3, 406164, 84};
    Machine machine = {tiles, 3, 132, 3, THIN_COUNT};
    Plan plan = plan_choose(shape, machine, (PlanLimits){0});
    return plan.is_thin && plan.schedule.whole_tiles > 0 && plan.schedule.split_tiles > 0 &&
           covers(shape, &plan);
}

// 300 tiles fill only 300 of a wave's 528 places, but their thirds fill 900 of two waves' 1056.
static bool fills_two_waves_with_a_flat_tile(void)
{
    const TileShape flat = {32, 128, 8, 4, 4, 0, {{200, 1000}, {200, 4000}, 0.01}};
    Shape shape = {32, 300 * 128, 12000};
    Machine machine = {&flat, 1, 132, 3};
    Plan plan = plan_choose(shape, machine, (PlanLimits){0});
    return plan.blocks == 900 && covers(shape, &plan);
}

// 64 columns are limited by the arithmetic. Idle places would cost more than reading B again does.
static bool fills_the_device_with_64_columns(void)
{
    const TileShape two[] = {{128, 64, 8, 4, 3, 0, {{2539, 191}, {2587, 443}, 0.99}},
                             {64, 64, 16, 4, 3, 0, {{634, 273}, {3747, 503}, 0.24}}};
    Machine machine = {two, 2, 132, 3};
    return plan_choose((Shape){6768, 60, 165088}, machine, (PlanLimits){0}).blocks == 3 * 132;
}

static bool keeps_few_columns_from_the_wide_kernel(void)
{
    Machine machine = {tiles, 2, 132, 3, THIN_COUNT};
    for (int n = 2; n <= 8; n++)
        for (int k = 1000; k < 50000; k += k / 8) {
            Plan plan = plan_choose((Shape){1, n, k}, machine, (PlanLimits){0});
            if (plan.is_thin && thin_shapes[plan.tile].run)
                return false;
        }
    return true;
}

// Rows of 1168 floats begin in the middle of a cache line, so a tile of 32 would read B 1.5 times.
static bool takes_long_runs_of_half_aligned_rows(void)
{
    Machine machine = {tiles, 2, 132, 3, THIN_COUNT};
    Plan plan = plan_choose((Shape){1, 1168, 440149}, machine, (PlanLimits){0});
    return plan.schedule.columns >= 128;
}

// 520 whole tiles would take as long as two full waves, which are 792.
static bool avoids_a_short_second_wave(void)
{
    const TileShape two[] = {{64, 64, 16, 4, 3, 0.72}, {64, 128, 16, 4, 1, 0.6}};
    Machine machine = {two, 2, 132, 3, THIN_COUNT};
    Plan plan = plan_choose((Shape){2543, 827, 1441}, machine, (PlanLimits){0});
    return plan.tile != 0 || plan.schedule.split_tiles > 0;
}

static int report_unless(bool holds, const char *rule)
{
    if (!holds)
        printf("FAILED: %s\n", rule);
    return !holds;
}

static int below(int limit, Random *random)
{
    return (int)(random_next(random) % limit);
}

int main(void)
{
    int passed = 0, failed = 0, split = 0;
    Random random = {1};
    for (int i = 0; i < 5000; i++) {
        Shape shape = {below(1500, &random), below(1500, &random),
                       below(MAX_SIDE >> below(31, &random), &random)};
        Machine machine = {tiles, 3, 1 + below(140, &random), 3,
                           i % 2 ? PORTABLE_THIN_COUNT : THIN_COUNT};
        machine.short_k = i % 5 ? 0 : 320;
        PlanLimits limits = {below(3, &random), below(SPLIT_STREAM + 1, &random)};
        Stack stack = {i % 7 ? 1 : below(4, &random)};
        if (i % 3 == 0) { // thin, with the kernel forced or free
            shape.m = below(i % 2 ? 5 : 20, &random);
            shape.n >>= below(11, &random);
            limits = (PlanLimits){.split = limits.split, .thin = below(2 * THIN_COUNT, &random)};
            limits.thin = limits.thin <= THIN_COUNT ? limits.thin : 0;
        }
        Plan plan = plan_choose_stack(shape, stack, machine, limits);
        split += plan.schedule.split_tiles > 0;
        if (plan.schedule.stack.count == stack.count && covers(shape, &plan) &&
            divisors_are_exact(plan.schedule) && (!plan.is_thin || lanes_fit(&plan))) {
            passed++;
        } else {
            failed++;
            printf("FAILED: case %d, %dx%dx%d\n", i, shape.m, shape.n, shape.k);
        }
    }
    failed += report_unless(takes_the_thin_tile(320, 320) && !takes_the_thin_tile(321, 320) &&
                                !takes_the_thin_tile(320, 0),
                            "the thin products' tiles are for a K up to short_k");
    failed += report_unless(splits_every_tile_against_drift(),
                            "few rows times a large, unaligned B take waves of short shares");
    failed += report_unless(reads_few_long_rows_at_a_time(),
                            "a large matrix times a vector is read a few rows at a time");
    failed += report_unless(reads_a_long_vector_once(), "the tiles share a long vector's parts");
    failed += report_unless(splits_no_more_tiles_than_a_grid_holds(), "the reduction's grid fits");
    failed += report_unless(reads_long_rows_of_b_in_long_runs(), "long rows of B take long runs");
    failed += report_unless(keeps_lone_blocks_for_a_huge_b(), "lone blocks are for a huge B");
    failed += report_unless(splits_the_last_wave_of_lone_blocks(), "lone blocks fill a last wave");
    failed += report_unless(streams_a_tall_tile((Shape){9584, 59, 113848}) &&
                                !streams_a_tall_tile((Shape){9584, 59, 10000}),
                            "long rows of A times 64 columns stream a tall tile");
    failed += report_unless(splits_a_short_last_wave_of_the_wide_kernel(),
                            "the wide kernel's short last wave is split");
    failed += report_unless(fills_two_waves_with_a_flat_tile(), "even shares may take two waves");
    failed += report_unless(fills_the_device_with_64_columns(), "64 columns fill the device");
    failed += report_unless(keeps_few_columns_from_the_wide_kernel(),
                            "the wide kernel is not for up to 8 columns");
    failed += report_unless(takes_long_runs_of_half_aligned_rows(),
                            "rows that begin inside a cache line are read in long runs");
    failed += report_unless(avoids_a_short_second_wave(), "a short second wave counts in full");
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || split < passed / 4; // or the cases would prove little
}
