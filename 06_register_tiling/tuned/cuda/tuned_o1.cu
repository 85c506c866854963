#include "tuned_o1.cuh"

template cudaError_t launch_tile<LargeAligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<LargeUnaligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<LargestAligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<LargestUnaligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<MediumAligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<FlatUnaligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Rows24>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<StoringFours<ShortRows32Aligned>>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Rows32Unaligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<TwoTeamRows32>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<LongRows32>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<StoringFours<BigThreadRows32Aligned>>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<BigThreadRows32>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<StoringFours<Rows64Aligned>>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Rows64Unaligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Columns64>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<DenseColumns64>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<Columns48>(const Sgemm *, const Plan *);
