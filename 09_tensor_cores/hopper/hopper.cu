// The same three products with Hopper's own instructions. In each block, one thread only copies,
// and two warpgroups of 128 threads only multiply. Each warpgroup computes 64 x 128 of a tile of C.
#include "hopper.cuh"
#include "jobs.cuh"
#include "ptx.cuh"

enum { STAGES = 3, MULTIPLYING_THREADS = 256, THREADS = MULTIPLYING_THREADS + 128 };

// The longer a sum is, the more it is rounded. So step 4's idea is used twice: the short sums of
// this much of K go into middle sums, and only those go into the long ones.
enum { MIDDLE_DEPTH = 1024 };

// The order InTiles is the one that wgmma reads, so a tile is copied as it is.
typedef half Tile[TILE_DEPTH / 8][2][TILE_LINES][8];

struct __align__(128) Stage {
    Tile a, b;
    Mbarrier full;  // a round ends when the copies have landed
    Mbarrier empty; // a round ends when both warpgroups have read them
};

__device__ static void copy_all(Stage *stages, const Halves &a, const Halves &b, const Jobs &jobs)
{
    int turn = 0;
    for (int index = blockIdx.x; index < job_count(jobs); index += gridDim.x) {
        Job job = job_at(jobs, index, a, b);
        for (int k = job.first_k; k < job.end_k; k += TILE_DEPTH, turn++) {
            Stage *stage = &stages[turn % STAGES];
            if (turn >= STAGES)
                mbarrier_wait(&stage->empty, turn / STAGES - 1);
            mbarrier_arrive_and_expect(&stage->full, 2 * sizeof(Tile));
            bulk_copy(stage->a, InTiles::at(a, HI, job.corner.row, k), sizeof(Tile), &stage->full);
            bulk_copy(stage->b, InTiles::at(b, HI, job.corner.column, k), sizeof(Tile),
                      &stage->full);
        }
    }
}

// What to add to a tile's descriptor to reach this part and this k.
__device__ static int offset(int part, int k)
{
    return (k / 8 * 2 + part) * TILE_LINES;
}

// The small products come first, while the sum is still small and cuts less off them.
__device__ static void multiply_stage(float (&short_sums)[64], const Stage *stage, int row)
{
    uint64_t a = describe(stage->a[0][HI][row], sizeof stage->a[0], 8 * sizeof(EightHalves));
    uint64_t b = describe(stage->b[0][HI][0], sizeof stage->b[0], 8 * sizeof(EightHalves));
    uint4 a_hi[TILE_DEPTH / 16]; // used twice, so it is read from shared memory once
    int lane = threadIdx.x % 32, line = threadIdx.x / 32 * 16 + lane % 16;
#pragma unroll
    for (int k = 0; k < TILE_DEPTH; k += 16)
        a_hi[k / 16] = load_matrix(stage->a[k / 8 + lane / 16][HI][line]);

    wgmma_begin(short_sums);
#pragma unroll
    for (int k = 0; k < TILE_DEPTH; k += 16) {
        wgmma(short_sums, a + offset(LO, k), b + offset(HI, k), k > 0);
        wgmma_from_registers(short_sums, a_hi[k / 16], b + offset(LO, k));
    }
#pragma unroll
    for (int k = 0; k < TILE_DEPTH; k += 16)
        wgmma_from_registers(short_sums, a_hi[k / 16], b + offset(HI, k));
    wgmma_end(short_sums);
}

// Unlike WMMA, wgmma says where each sum belongs. A warp has 16 rows. In every 8 columns of them,
// a thread has two neighbours in one row, and the two that lie 8 rows lower.
__device__ static Place place_of_sum(Place corner, int i)
{
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    return {corner.row + warp * 16 + lane / 4 + i % 4 / 2 * 8,
            corner.column + i / 4 * 8 + lane % 4 * 2 + i % 2};
}

__device__ static void store_piece(float *piece_sums, const float (&sums)[64])
{
#pragma unroll
    for (int i = 0; i < 64; i += 2) {
        Place at = place_of_sum({0, 0}, i);
        *(float2 *)&piece_sums[at.row * TILE_LINES + at.column] = {sums[i], sums[i + 1]};
    }
}

__device__ static void multiply_all(Stage *stages, const Halves &a, const Halves &b,
                                    const Jobs &jobs, const Output &out)
{
    // The shuffle changes nothing, but tells the compiler that the whole warp has one value.
    int turn = 0, row = __shfl_sync(0xffffffff, threadIdx.x / 128 * 64, 0);
    float short_sums[64] = {};
    for (int index = blockIdx.x; index < job_count(jobs); index += gridDim.x) {
        Job job = job_at(jobs, index, a, b);
        float sums[64] = {};
        for (int k = job.first_k; k < job.end_k;) {
            float middle_sums[64] = {};
            for (int end = min(k + MIDDLE_DEPTH, job.end_k); k < end; k += TILE_DEPTH, turn++) {
                Stage *stage = &stages[turn % STAGES];
                mbarrier_wait(&stage->full, turn / STAGES);
                multiply_stage(short_sums, stage, row);
                mbarrier_arrive(&stage->empty);
                for (int i = 0; i < 64; i++)
                    middle_sums[i] += short_sums[i];
            }
            for (int i = 0; i < 64; i++)
                sums[i] += middle_sums[i];
        }
        if (job.piece_sums)
            store_piece(job.piece_sums, sums);
        else
            store_sums(out, sums, [&](int i) { return place_of_sum(job.corner, i); });
    }
}

// A block stays on its multiprocessor for all its jobs. So the next job's first copies are under
// way while the last job's sums are stored.
__global__ static void __launch_bounds__(THREADS, 1)
    sgemm_hopper(Halves a, Halves b, Jobs jobs, Output out)
{
    extern __shared__ Stage stages[];
    if (threadIdx.x < STAGES) {
        mbarrier_init(&stages[threadIdx.x].full, 1);
        mbarrier_init(&stages[threadIdx.x].empty, MULTIPLYING_THREADS);
    }
    __syncthreads();
    if (threadIdx.x < MULTIPLYING_THREADS) {
        take_registers<232>(); // for three times 64 sums
        multiply_all(stages, a, b, jobs, out);
    } else {
        give_up_registers<40>();
        if (threadIdx.x == MULTIPLYING_THREADS)
            copy_all(stages, a, b, jobs);
    }
}

// One thread for two elements of a cut tile. The order of the sum is fixed, and so are its bits.
__global__ static void add_pieces(Halves a, Halves b, Jobs jobs, Output out)
{
    int tile = blockIdx.y, e = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    float sums[2] = {0, 0};
    for (int piece = 0; piece < jobs.pieces; piece++)
        for (int i = 0; i < 2; i++)
            sums[i] += jobs.piece_sums[(piece * jobs.cut_tiles + tile) * TILE_FLOATS + e + i];
    Place corner = corner_of(jobs.whole_tiles + tile, a, b);
    int row = corner.row + e / TILE_LINES, column = corner.column + e % TILE_LINES;
    store_sums(out, sums, [&](int i) { return Place{row, column + i}; });
}

const char *hopper_obstacle(Card card)
{
    return card.capability == 90 ? NULL : "needs a Hopper GPU, such as an H100";
}

size_t hopper_scratch_bytes(Card card)
{
    return (size_t)card.multiprocessors * MOST_PIECES_PER_BLOCK * TILE_FLOATS * sizeof(float);
}

cudaError_t multiply_hopper(Halves a, Halves b, Output out, Card card, void *scratch,
                            cudaStream_t stream)
{
    int bytes = STAGES * sizeof(Stage), blocks = card.multiprocessors;
    cudaError_t status =
        cudaFuncSetAttribute(sgemm_hopper, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    if (status != cudaSuccess)
        return status;
    Jobs jobs = share_out(tile_count(a, b), a.depth / TILE_DEPTH, blocks, (float *)scratch);
    sgemm_hopper<<<blocks, THREADS, bytes, stream>>>(a, b, jobs, out);
    if (jobs.cut_tiles > 0)
        add_pieces<<<dim3(TILE_FLOATS / 512, jobs.cut_tiles), 256, 0, stream>>>(a, b, jobs, out);
    return cudaGetLastError();
}
