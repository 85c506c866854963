#include "steps.h"

const SgemmStep sgemm_steps[] = {
    {{"column", "16 elements of one column per thread"}, launch_column},
    {{"tile-2d", "an 8x8 tile per thread"}, launch_tile_2d},
    {{"float4", "four floats a load, A transposed in shared memory"}, launch_float4},
    {{"warp-tiles", "threads arranged so that a warp has no bank conflict"}, launch_warp_tiles},
    {{"pipeline", "asynchronous copies that overlap the multiplies"}, launch_pipeline},
    {},
};
