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
