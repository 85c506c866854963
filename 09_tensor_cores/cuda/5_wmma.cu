// The same products, with chapter 06's pipeline: the next tiles travel to shared memory while the
// block multiplies this one. Before sm_80 the same calls copy at once, and stay correct.
#include "warp_tiles.cuh"

#include <cuda_pipeline_primitives.h>

// A line holds BK halves of hi, then BK of lo, and then the padding.
template <int BK> struct __align__(32) Stage {
    enum { PITCH = 2 * BK + 8 };
    half a_tile[BM][PITCH];
    half b_tile[BN][PITCH];
};

template <int BK>
__device__ static void start_copies(Stage<BK> *stage, const Halves &a, const Halves &b, Place block,
                                    int start, int end)
{
    const int per_line = 2 * BK / 8; // threads
    int place = threadIdx.x % per_line * 8, part = place / BK, k = start + place % BK;
    if (start < end)
        for (int turn = 0; turn < TILE_LINES * per_line / THREADS; turn++) {
            int line = turn * (THREADS / per_line) + threadIdx.x / per_line;
            __pipeline_memcpy_async(&stage->a_tile[line][place],
                                    InLines::at(a, part, block.row + line, k), sizeof(EightHalves));
            __pipeline_memcpy_async(&stage->b_tile[line][place],
                                    InLines::at(b, part, block.column + line, k),
                                    sizeof(EightHalves));
        }
    __pipeline_commit(); // even with no copy, so that the waits count the same to the end
}

// Loads both parts of 16 lines, for all of a stage's K.
template <int BK, class Fragment>
__device__ static void load_parts(Fragment parts[2][BK / 16], const half *first_line)
{
    for (int part = HI; part <= LO; part++)
        for (int k = 0; k < BK / 16; k++)
            wmma::load_matrix_sync(parts[part][k], first_line + part * BK + 16 * k,
                                   Stage<BK>::PITCH);
}

template <int BK>
__device__ static void add_stage(FragmentSum sums[FM][FN], const Stage<BK> *stage, Place warp)
{
    FragmentB b_parts[FN][2][BK / 16];
    for (int j = 0; j < FN; j++)
        load_parts<BK>(b_parts[j], stage->b_tile[warp.column + 16 * j]);
#pragma unroll
    for (int i = 0; i < FM; i++) {
        FragmentA a_parts[2][BK / 16];
        load_parts<BK>(a_parts, stage->a_tile[warp.row + 16 * i]);
#pragma unroll
        for (int j = 0; j < FN; j++) {
            FragmentSum short_sums;
            wmma::fill_fragment(short_sums, 0);
            for (int k = 0; k < BK / 16; k++) {
                wmma::mma_sync(short_sums, a_parts[LO][k], b_parts[j][HI][k], short_sums);
                wmma::mma_sync(short_sums, a_parts[HI][k], b_parts[j][LO][k], short_sums);
            }
            for (int k = 0; k < BK / 16; k++)
                wmma::mma_sync(short_sums, a_parts[HI][k], b_parts[j][HI][k], short_sums);
            for (int e = 0; e < short_sums.num_elements; e++)
                sums[i][j].x[e] += short_sums.x[e];
        }
    }
}

template <int BK, int STAGES>
__global__ static void __launch_bounds__(THREADS, 2)
    sgemm_wmma(Halves a, Halves b, int first_k, int end_k, Output out)
{
    extern __shared__ __align__(32) char memory[];
    Stage<BK> *stages = (Stage<BK> *)memory;
    Place block = corner_of(blockIdx.x, a, b), warp = warp_corner();

    FragmentSum sums[FM][FN];
    clear(sums);
    for (int turn = 0; turn < STAGES - 1; turn++)
        start_copies(&stages[turn], a, b, block, first_k + turn * BK, end_k);
    for (int turn = 0; first_k + turn * BK < end_k; turn++) {
        __pipeline_wait_prior(STAGES - 2); // this thread's copies for this turn have landed
        __syncthreads();                   // so have everyone's, and the last turn's stage is free
        int ahead = turn + STAGES - 1;
        start_copies(&stages[ahead % STAGES], a, b, block, first_k + ahead * BK, end_k);
        add_stage(sums, &stages[turn % STAGES], warp);
    }
    store_fragments<WARPS>(out, block.row + warp.row, block.column + warp.column, sums);
}

// The longer a sum is, the more it is rounded. So a long K takes several launches, which add to C.
enum { LONGEST_SUM = 4096 };

template <int BK, int STAGES>
static cudaError_t launch(Halves a, Halves b, Output out, cudaStream_t stream)
{
    int bytes = STAGES * sizeof(Stage<BK>); // a kernel must ask for anything above 48 KB
    cudaError_t status = cudaFuncSetAttribute(sgemm_wmma<BK, STAGES>,
                                              cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    if (status != cudaSuccess)
        return status;
    int first_k = 0;
    do { // also for K = 0, which still scales C
        int end_k = min(first_k + LONGEST_SUM, a.depth);
        sgemm_wmma<BK, STAGES>
            <<<tile_count(a, b), THREADS, bytes, stream>>>(a, b, first_k, end_k, out);
        status = cudaGetLastError();
        first_k = end_k;
        out.beta = 1;
    } while (status == cudaSuccess && first_k < a.depth);
    return status;
}

// Every card from sm_75 on has enough shared memory for this one.
cudaError_t multiply_wmma_small(Halves a, Halves b, Output out, cudaStream_t stream)
{
    return launch<16, 2>(a, b, out, stream);
}

cudaError_t multiply_wmma(Halves a, Halves b, Output out, cudaStream_t stream)
{
    enum { BK = 32, STAGES = 2 };
    int device, room;
    cudaError_t status = cudaGetDevice(&device);
    if (status == cudaSuccess)
        status = cudaDeviceGetAttribute(&room, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    if (status != cudaSuccess)
        return status;
    size_t for_the_store = WARPS * sizeof(float[16][16]);
    if (STAGES * sizeof(Stage<BK>) + for_the_store > (size_t)room)
        return multiply_wmma_small(a, b, out, stream);
    return launch<BK, STAGES>(a, b, out, stream);
}
