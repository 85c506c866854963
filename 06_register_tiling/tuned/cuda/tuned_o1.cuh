// The tiles that are compiled apart, in tuned_o1.cu, with -Xptxas -O1. At its usual level, the
// assembler moves their loads closer to the multiplies, and they lose some speed.
#pragma once

#include "tuned.cuh"

typedef Tile<64, 256, 16, 8, 1, 2, 4, 4> LargeAligned;
typedef Tile<64, 256, 16, 8, 1, 2, 4, 1> LargeUnaligned;
typedef Tile<128, 256, 16, 8, 1, 1, 4, 4> LargestAligned;
typedef Tile<128, 256, 16, 8, 1, 1, 4, 1> LargestUnaligned;
typedef Tile<64, 128, 8, 8, 2, 1, 8, 4> MediumAligned;
typedef Tile<16, 256, 8, 4, 1, 6, 8, 1, 4> FlatUnaligned;
typedef Tile<24, 256, 12, 8, 1, 4, 8, 1, 5> Rows24;
typedef Tile<32, 128, 8, 4, 1, 6, 8, 4, 5> ShortRows32Aligned;
typedef Tile<32, 128, 8, 8, 1, 8, 8, 1, 4> Rows32Unaligned;
typedef Tile<32, 128, 8, 8, 2, 4, 8, 1, 4> TwoTeamRows32;
typedef Tile<32, 256, 8, 8, 1, 4, 8, 1, 4> LongRows32;
typedef Tile<32, 256, 16, 8, 1, 4, 8, 4, 4> BigThreadRows32Aligned;
typedef Tile<32, 256, 16, 8, 1, 4, 8, 1, 4> BigThreadRows32;
typedef Tile<64, 128, 8, 8, 1, 4, 8, 4, 5> Rows64Aligned;
typedef Tile<64, 128, 8, 8, 1, 4, 8, 1, 5> Rows64Unaligned;
typedef Tile<128, 64, 8, 8, 1, 3, 8, 1> Columns64;
typedef Tile<128, 64, 8, 8, 1, 4, 8, 1, 4> DenseColumns64; // one more block may save a wave
typedef Tile<64, 48, 4, 12, 2, 4, 8, 1> Columns48;

extern template cudaError_t launch_tile<LargeAligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<LargeUnaligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<LargestAligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<LargestUnaligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<MediumAligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<FlatUnaligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<Rows24>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<StoringFours<ShortRows32Aligned>>(const Sgemm *,
                                                                          const Plan *);
extern template cudaError_t launch_tile<Rows32Unaligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<TwoTeamRows32>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<LongRows32>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<StoringFours<BigThreadRows32Aligned>>(const Sgemm *,
                                                                              const Plan *);
extern template cudaError_t launch_tile<BigThreadRows32>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<StoringFours<Rows64Aligned>>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<Rows64Unaligned>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<Columns64>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<DenseColumns64>(const Sgemm *, const Plan *);
extern template cudaError_t launch_tile<Columns48>(const Sgemm *, const Plan *);
