#include "cuda/builtins.h"

Index3 threadIdx, blockIdx, blockDim, gridDim;
