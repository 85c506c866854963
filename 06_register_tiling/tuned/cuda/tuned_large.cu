#include "tuned_large.cuh"

template cudaError_t launch_tile<LargeAligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<LargeUnaligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<LargestAligned>(const Sgemm *, const Plan *);
template cudaError_t launch_tile<LargestUnaligned>(const Sgemm *, const Plan *);
