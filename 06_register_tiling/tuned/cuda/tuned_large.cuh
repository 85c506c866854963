// The large tiles. They are compiled apart, in tuned_large.cu, with -Xptxas -O1. At its usual
// level, the assembler moves their loads closer to the multiplies, and they lose some speed.
#pragma once

#include "tuned.cuh"

typedef Tile<64, 256, 16, 8, 1, 2, 4, 4> LargeAligned;
typedef Tile<64, 256, 16, 8, 1, 2, 4, 1> LargeUnaligned;
typedef Tile<128, 256, 16, 8, 1, 1, 4, 4> LargestAligned;
typedef Tile<128, 256, 16, 8, 1, 1, 4, 1> LargestUnaligned;

extern template cudaError_t launch_tile<LargeAligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<LargeUnaligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<LargestAligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<LargestUnaligned>(const Sgemm *, const Plan *);
