// Every CUDA call returns a status. Unchecked, a failed call looks like a wrong result much later.
#pragma once

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CUDA_CHECK(call) cuda_check((call), #call, __FILE__, __LINE__)

void cuda_check(cudaError_t status, const char *call, const char *file, int line);

#ifdef __cplusplus
}
#endif
