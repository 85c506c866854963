// What the planner does about a large matrix with long rows.
//
// Memory is slow if many long rows are read at once and lie at certain distances. Those differ from
// card to card, so no estimate can know them. Such a product takes only steady plans: those whose
// speed depends least on the distance.
#pragma once

#include "plan_thin_times.h"

// A matrix times a vector takes many waves of short shares, which read close together.
enum { LONG_ROW_OF_A = 32000, SHORT_SHARE_STEPS = 2, MOST_WAVES = 1000 };

static bool has_long_rows_of_a(Shape shape, Bytes bytes)
{
    bool fills_a_tile = shape.m >= thin_shapes[LONG_ROW_FORM].rows;
    return shape.n == 1 && fills_a_tile && shape.k >= LONG_ROW_OF_A && !stays_in_l2(bytes);
}

static int waves_of_short_shares(double steps, double blocks_in_a_wave)
{
    return (int)fmin(ceil(steps / SHORT_SHARE_STEPS / blocks_in_a_wave), MOST_WAVES);
}

// With about 64 columns, it takes streamed shares of a tall tile. Each of those reads B for itself,
// so the tile's height halves what a square one would read.
enum { TALL_TILE_ROWS = 128, FEWEST_TALL_TILES = 16, NO_TILE = -1 };

static int tall_tile_for_long_rows(Shape shape, const Machine *machine)
{
    bool fills_the_tiles = shape.m >= FEWEST_TALL_TILES * TALL_TILE_ROWS &&
                           shape.n > THIN_SIDE - 8 && shape.n <= THIN_SIDE;
    if (!fills_the_tiles || shape.k < LONG_ROW_OF_A)
        return NO_TILE;
    for (int t = 0; t < machine->tile_count; t++)
        if (machine->tiles[t].rows == TALL_TILE_ROWS && machine->tiles[t].columns == THIN_SIDE)
            return t;
    return NO_TILE;
}

// A few rows times a matrix take the wide kernel, with a long run of each row of B for a block.
enum { LONG_ROW_OF_B = 150000, FEW_ROWS = 8, FEW_ROWS_IN_FOURS = 6 };

static bool has_long_rows_of_b(Shape shape, Bytes bytes)
{
    bool has_few_rows = shape.m >= 1 && shape.m <= FEW_ROWS;
    return has_few_rows && shape.n >= LONG_ROW_OF_B && shape.k > THIN_SIDE && !stays_in_l2(bytes);
}

// The longer run is steadier, but needs a longer row to fill the device. One or two rows that are
// loaded in fours can do without it.
static int steady_run(Shape shape)
{
    bool is_steady_anyway = shape.m <= 2 && shape.n % 4 == 0;
    return is_steady_anyway || shape.n < 2 * LONG_ROW_OF_B ? 256 : 512;
}

static bool is_steady_form(const ThinShape *t, Shape shape)
{
    bool fits_the_rows = t->rows >= shape.m && t->rows <= 2 * shape.m;
    bool reads_long_runs = t->run && t->columns > 1 && t->threads * t->columns >= steady_run(shape);
    bool could_load_fours = shape.n % 4 == 0 && shape.m <= FEW_ROWS_IN_FOURS;
    return fits_the_rows && reads_long_runs && (loads_fours(t, shape) || !could_load_fours);
}

// One or two rows times a huge B are steadiest in large blocks, one on each multiprocessor.
enum { HUGE_B_FLOATS = 125000000, HUGE_B_LANES_ALONG_N = 64 };

// With no second block to take over, a block needs several steps and a full tile to keep the memory
// busy. Loads in fours make up for a tile that is half empty.
static bool fills_a_lone_block(Shape shape)
{
    return shape.k > 300 && shape.n > (shape.n % 4 ? 1024 : THIN_SIDE);
}

static bool has_huge_b(Shape shape)
{
    bool has_few_rows = shape.m == 1 || (shape.m == 2 && shape.n < LONG_ROW_OF_B);
    return has_few_rows && (int64_t)shape.k * shape.n >= HUGE_B_FLOATS && fills_a_lone_block(shape);
}
