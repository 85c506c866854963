// Usage: workloads add ELEMENTS | workloads sgemm SIDE (a multiple of 16)
enum { TILE = 16 };

__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

__global__ void sgemm(const float *a, const float *b, float *c, int n)
{
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int col = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a_tile[threadIdx.y][threadIdx.x] = a[row * n + start + threadIdx.x];
        b_tile[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a_tile[threadIdx.y][k] * b_tile[k][threadIdx.x];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

int main(int count, char **arguments)
{
    if (count != 3)
        return 2;
    bool is_add = strcmp(arguments[1], "add") == 0;
    int n = atoi(arguments[2]), elements = is_add ? n : n * n, wrong = 0;
    size_t bytes = elements * sizeof(float);
    float *host = (float *)malloc(bytes), *a, *b, *c;
    for (int i = 0; i < elements; i++)
        host[i] = 3;
    if (cudaMalloc(&a, bytes) || cudaMalloc(&b, bytes) || cudaMalloc(&c, bytes))
        return 1;
    cudaMemcpy(a, host, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(b, host, bytes, cudaMemcpyHostToDevice);
    if (is_add)
        add<<<(n + 255) / 256, 256>>>(a, b, c, n);
    else
        sgemm<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
    cudaMemcpy(host, c, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < elements; i++)
        wrong += host[i] != (is_add ? 6 : 9 * n);
    free(host);
    return wrong || cudaFree(a) || cudaFree(b) || cudaFree(c);
}
