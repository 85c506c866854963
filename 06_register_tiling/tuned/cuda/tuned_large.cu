// The largest tiles, in a file of their own because they are built with -Xptxas -O1. At its usual
// level, the assembler moves their loads closer to the multiplies, and they lose some speed.
#include "tuned.cuh"

template cudaError_t launch_tile<Tile<64, 256, 16, 8, 1, 2, 4, 4>>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Tile<64, 256, 16, 8, 1, 2, 4, 1>>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Tile<128, 256, 16, 8, 1, 1, 4, 4>>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Tile<128, 256, 16, 8, 1, 1, 4, 1>>(const Sgemm *, const Plan *);
