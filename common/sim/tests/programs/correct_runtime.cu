// Correct uses of the runtime that look like mistakes to a careless checker.
#include "scenarios.h"

#include <unistd.h>

__global__ void increment(int *x, int stride = 1) { x[(blockIdx.x * blockDim.x + threadIdx.x) * stride] += 1; }

SCENARIO(chunked_streams)
{
    int *host, *device = fresh(1024);
    cudaMallocHost(&host, 1024 * sizeof(int));
    cudaStream_t streams[4];
    for (int s = 0; s < 4; s++) {
        int first = 256 * s;
        cudaStreamCreate(&streams[s]);
        for (int i = first; i < first + 256; i++) host[i] = i;
        cudaMemcpyAsync(device + first, host + first, 1024, cudaMemcpyHostToDevice, streams[s]);
        increment<<<2, 128, 0, streams[s]>>>(device + first);
        cudaMemcpyAsync(host + first, device + first, 1024, cudaMemcpyDeviceToHost, streams[s]);
    }
    for (int s = 0; s < 4; s++) {
        cudaStreamSynchronize(streams[s]);
        REQUIRE(host[256 * s + 255] == 256 * s + 256);
        cudaStreamDestroy(streams[s]);
    }
}

__global__ void count(int *total) { atomicAdd(total, 1); }
SCENARIO(interleaved_streams)
{
    int *x = zeros(65);
    cudaStream_t a, b;
    cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
    increment<<<1, 32, 0, a>>>(x, 2);
    increment<<<1, 32, 0, b>>>(x + 1, 2);
    count<<<1, 8, 0, a>>>(x + 64);
    count<<<1, 8, 0, b>>>(x + 64);
    WAIT();
    REQUIRE(x[62] == 1 && x[63] == 1 && x[64] == 16);
}

static void CUDART_CB double_it(void *x) { *(int *)x *= 2; }
SCENARIO(events_and_callbacks)
{
    int *x;
    cudaHostAlloc(&x, sizeof(int), cudaHostAllocMapped);
    *x = 0;
    cudaStream_t a, b, blocking;
    cudaEvent_t start, done;
    cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
    cudaStreamCreate(&blocking);
    cudaEventCreate(&start);
    cudaEventCreate(&done);
    cudaEventRecord(start, a);
    increment<<<1, 1, 0, a>>>(x);
    cudaEventRecord(done, a);
    cudaStreamWaitEvent(b, done, 0);
    cudaLaunchHostFunc(b, double_it, x);
    increment<<<1, 1, 0, b>>>(x);
    cudaEventRecord(done, b);
    while (cudaEventQuery(done) == cudaErrorNotReady) {}
    float ms = 0;
    REQUIRE(*x == 3 && cudaEventElapsedTime(&ms, start, done) == cudaSuccess && ms > 0);
    increment<<<1, 1, 0, blocking>>>(x);
    increment<<<1, 1>>>(x);
    increment<<<1, 1, 0, blocking>>>(x);
    cudaFree(fresh(1)); // waits for the device
    REQUIRE(*x == 6);
}

__global__ void add_bytes(const char *bytes, int n, int *sum) { for (int i = 0; i < n; i++) *sum += bytes[i]; }
SCENARIO(library_writes_to_managed_memory)
{
    char *memory[5];
    int *sum = zeros(1);
    for (char *&bytes : memory) cudaMallocManaged(&bytes, 10000);
    FILE *file = fopen("/dev/zero", "r");
    memset(memory[0], 0, 10000);
    strcpy(memory[1], "ab");
    REQUIRE(fread(memory[2], 1, 10000, file) == 10000 && read(fileno(file), memory[3], 10000) == 10000);
    memory[4][0] = 1;
    snprintf(memory[4] + 1, 9, "%c", 2);
    int sizes[] = {10000, 3, 10000, 10000, 3};
    for (int i = 0; i < 5; i++) add_bytes<<<1, 1>>>(memory[i], sizes[i], sum);
    WAIT();
    REQUIRE(*sum == 'a' + 'b' + 3);
    fclose(file);
}

__device__ int table[8];
SCENARIO(registered_and_symbol_memory)
{
    static int host[1024];
    int *device, *symbol, back[8];
    REQUIRE(cudaHostRegister(host, sizeof host, cudaHostRegisterMapped) == cudaSuccess);
    cudaHostGetDevicePointer(&device, host, 0);
    increment<<<4, 256>>>(device);
    cudaGetSymbolAddress((void **)&symbol, table);
    cudaMemset(symbol, 0, sizeof back);
    increment<<<1, 8>>>(symbol);
    cudaMemcpy(back, symbol, sizeof back, cudaMemcpyDefault);
    REQUIRE(host[1023] == 1 && back[7] == 1 && cudaHostUnregister(host) == cudaSuccess);
}

SCENARIO(hints_of_both_versions)
{
    int *x = zeros(32);
    cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
    cudaMemAdvise(x, 128, cudaMemAdviseSetPreferredLocation, device);
    cudaMemPrefetchAsync(x, 128, device, 0);
    increment<<<1, 32>>>(x);
#if defined(__SIMCC__) || CUDART_VERSION < 13000
    cudaMemAdvise(x, 128, cudaMemAdviseSetAccessedBy, 0);
    cudaMemPrefetchAsync(x, 128, cudaCpuDeviceId, NULL);
#endif
    WAIT();
    REQUIRE(x[31] == 1);
}

SCENARIO(errors_that_programs_probe_for)
{
    void *huge;
    REQUIRE(cudaMalloc(&huge, (size_t)1 << 50) == cudaErrorMemoryAllocation);
    REQUIRE(cudaPeekAtLastError() == cudaErrorMemoryAllocation);
    REQUIRE(cudaGetLastError() == cudaErrorMemoryAllocation && cudaGetLastError() == cudaSuccess);
    REQUIRE(cudaSetDevice(99) == cudaErrorInvalidDevice);
    REQUIRE(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidDevice") == 0);
    REQUIRE(cudaMemcpy(NULL, NULL, 0, cudaMemcpyHostToDevice) == cudaSuccess);
}

__global__ void touch_ends(char *x, size_t size) { x[blockIdx.x ? size - 1 : 0] += 1; }
SCENARIO(gigabyte_buffers)
{
    size_t size = (size_t)1 << 30;
    for (int round = 0; round < 6; round++) {
        char *a = fresh<char>(size), *b = fresh<char>(size), last = 0;
        cudaMemset(a, 4, 1);
        cudaMemset(a + size - 1, 4, 1);
        touch_ends<<<2, 1>>>(a, size);
        cudaMemcpy(&last, a + size - 1, 1, cudaMemcpyDeviceToHost);
        REQUIRE(last == 5 && cudaFree(a) == cudaSuccess && cudaFree(b) == cudaSuccess);
    }
}
