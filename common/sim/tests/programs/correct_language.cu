// Correct programs that stretch the rewriter.
#include "scenarios.h"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <memory>
#include <thread>
#include <vector>

__global__ void declared_first(int *, int = 7);
namespace outer { namespace inner {
template <typename T, int Step> static __global__ void add(T *x) { x[threadIdx.x] += Step; }
} }
extern "C" __global__ void with_c_linkage(int *x) { *x += 10; }
void __global__ keyword_after_type(int *x, int /* unnamed */, const float) { *x += 100; }
__global__ void overloaded(int *x) { *x += 1000; }
__global__ void overloaded(float *x) { *x += 0.5f; }
template <int N> __global__ void specialised(int *x) { *x = -1; }
template <> __global__ void specialised<2>(int *x) { *x += 10000; }
__global__ void __launch_bounds__(64, 2) maybe_null(int *x, const int *other) { if (!other) *x += 1; }
__global__ void no_arguments(void) {}

SCENARIO(launch_forms)
{
    int *x = zeros(32);
    float *y = zeros<float>(1);
    declared_first<<<1, 1>>>(x);
    ::outer::inner::add<int, 1 + 1> << <1, 1 >> > (x);
    if (x) with_c_linkage<<<1, 1>>>(x); else no_arguments<<<1, 1>>>();
    keyword_after_type<<<dim3(1), dim3(1, 1), 0, 0>>>(x, 0, 0);
    overloaded<<<1, 1>>>(x), overloaded<<<1, 1>>>(y);
    specialised<2><<<std::min<int>(1, 2), 2 > 1 ? 1 : 0>>>(x);
    maybe_null<<<1, 1>>>(x, NULL);
    maybe_null<<<{1, 1}, 1>>>(x, 0);
    void (*table[])(int *) = {with_c_linkage, overloaded};
    table[0]<<<1, 1>>>(x);
    (*table[1])<<<1, 1>>>(x);
    WAIT();
    REQUIRE(*x == 7 + 2 + 10 + 100 + 1000 + 10000 + 2 + 1010 && *y == 0.5f);
}
__global__ void declared_first(int *x, int value) { *x = value; }

struct Complex {
    float re, im;
    __host__ __device__ Complex() {}
    __host__ __device__ Complex(float a, float b) : re{a}, im(b) {}
    __device__ Complex operator*(const Complex &o) const { return Complex(re * o.re - im * o.im, re * o.im + im * o.re); }
    __device__ Complex &operator+=(const Complex &o) { re += o.re; im += o.im; return *this; }
    __host__ __device__ float operator()(int i) const { for (int k = 0; k < i; k++) return im; return re; }
    __device__ explicit operator float() const { return re; }
};
struct Matrix { int width; float *elements; float padding[9]; };
__global__ void use_classes(Matrix m, Complex c)
{
    __shared__ Complex staged[4];
    m.width += threadIdx.x; // each thread has its own copy
    staged[threadIdx.x] = c * c;
    __syncthreads();
    Complex sum(0, 0);
    for (const Complex &item : staged) sum += item;
    m.elements[threadIdx.x] = sum(1) + m.width + (float)sum;
}
SCENARIO(classes)
{
    Matrix m = {1, zeros<float>(4), {}};
    use_classes<<<1, 4>>>(m, Complex(1, 2));
    WAIT();
    REQUIRE(m.elements[0] == 5 && m.elements[3] == 8 && Complex(1, 2)(1) == 2);
}

template <class F> __global__ void for_each(int n, F f) { for (int i = threadIdx.x; i < n; i += blockDim.x) f(i); }
template <class... Values> __global__ void sum_all(int *out, Values... values)
{
    int all[] = {values...};
    __shared__ int total;
    total = 0;
    auto add = [=](int v) { total += v + threadIdx.x; };
    for (int v : all) add(v);
    *out = total;
}
SCENARIO(lambdas)
{
    int *x = zeros(100), step = 3;
    for_each<<<1, 32>>>(100, [=] __device__(int i) { for (int k = 0; k < i; k++) x[i] += step; });
    sum_all<<<1, 1>>>(x, 1, 2, 4);
    WAIT();
    REQUIRE(x[99] == 297 && x[0] == 7);
}

typedef float (*Operation)(float);
__device__ float twice(float v) { return 2 * v; }
__device__ __noinline__ float squared(float v) { return v * v; }
__device__ Operation operations[] = {twice, squared};
__device__ float (*chosen)(float) = squared;
__global__ void apply(float (*rows)[2], float (*op)(float)) { rows[1][0] = op(3); rows[1][1] = operations[0](4); }
SCENARIO(function_pointers)
{
    float *x = zeros<float>(4);
    Operation op;
    cudaMemcpyFromSymbol(&op, chosen, sizeof op);
    apply<<<1, 1>>>((float (*)[2])x, op);
    WAIT();
    REQUIRE(x[2] == 9 && x[3] == 8);
}

struct Shape { __device__ virtual int sides() const = 0; __device__ virtual ~Shape() {} };
struct Square : Shape { int size; __device__ Square(int s) : size(s) {} __device__ int sides() const override { return 4 * size; } };
__global__ void create(Shape **shapes) { shapes[threadIdx.x] = new Square(threadIdx.x); }
__global__ void measure(Shape **shapes, int *out)
{
    int *scratch = (int *)malloc(8 * sizeof(int));
    memset(scratch, 0, 8 * sizeof(int));
    out[threadIdx.x] = shapes[threadIdx.x]->sides() + scratch[7];
    free(scratch);
    delete shapes[threadIdx.x];
}
SCENARIO(kernel_heap)
{
    Shape **shapes = fresh<Shape *>(8);
    int *x = zeros(8);
    create<<<1, 8>>>(shapes);
    measure<<<1, 8>>>(shapes, x);
    WAIT();
    REQUIRE(x[7] == 28);
}

struct Managed {
    int *data;
    Managed() : data(zeros(1)) {}
    Managed(const Managed &other) : data(zeros(1)) { *data = *other.data; }
};
__global__ void by_reference(Managed &m, int &counter) { atomicAdd(m.data, 1); atomicAdd(&counter, 1); }
__global__ void by_value(Managed m) { atomicAdd(m.data, 1); }
SCENARIO(references)
{
    Managed *m = new (zeros<char>(sizeof(Managed))) Managed;
    int *counter = zeros(1);
    by_value<<<1, 8>>>(*m);
    by_reference<<<1, 8>>>(*m, *counter);
    WAIT();
    REQUIRE(*m->data == 8 && *counter == 8);
}

constexpr int width = 4;
const float scale = 2.0f;
__device__ const int primes[] = {2, 3, 5, 7};
static __constant__ struct { int a, b; } pair = {1, 2};
__constant__ float mask[2][2], offset;
__managed__ int answers[4];
__shared__ int at_file_scope[width];
template <class T> struct SharedMemory {
    __device__ operator T *() { extern __shared__ int words[]; return (T *)words; }
};
__host__ __device__ constexpr int factorial(int n) { int f = 1; for (int i = 2; i <= n; i++) f *= i; return f; }
__device__ int length(const char *s) { int n = 0; while (s[n]) n++; return n; }
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void use_variables()
{
    static const int table[] = {10, 20, 30, 40};
    static int launches;
    static __shared__ volatile int a[factorial(3)], b, *c;
    __shared__ union { int i; float f; } either;
    __shared__ alignas(16) unsigned char cube[2][2][width];
    extern __shared__ __align__(16) float4 vectors[];
    int *dynamic = SharedMemory<int>();
    int t = threadIdx.x;
    if (t == 0) { b = ++launches; c = a; either.i = 1; }
    a[t] = table[t]; at_file_scope[t] = primes[t]; dynamic[t] = pair.b; cube[1][1][t] = 1;
    __syncthreads();
    answers[t] = c[3 - t] + at_file_scope[3 - t] + b + ((int *)vectors)[3 - t] + mask[1][1] * scale + offset +
                 either.i + cube[1][1][3 - t] + length("abc") + fibonacci(5) + sizeof(a);
}
SCENARIO(variables)
{
    float values[] = {0, 0, 0, 50};
    cudaMemcpyToSymbol(mask, values, sizeof values);
    use_variables<<<1, width, 16>>>();
    use_variables<<<1, width, 16>>>();
    WAIT();
    REQUIRE(answers[0] == 40 + 7 + 2 + 2 + 100 + 1 + 1 + 3 + 5 + 24);
}

__global__ void control_flow(int *x)
{
    int n = 0, i = 0;
#pragma unroll 4
    for (int k = 0; k < 4; k++)
        if (k & 1) for (int j = 0; j < 2; j++) n++; else n += 10;
    if (n < 0) while (n) n++; else do n++; while (n < 30);
    do { if (i++ == 1) continue; switch (i) { case 1: while (false); break; default: n += 100; } } while (i < 3);
    for (;;) { if (++i > 5) goto done; }
done:
    assert(n > 0 && "n");
    *x = n + (__func__[0] == 'c');
#if __CUDA_ARCH__ >= 200
    std::printf("%s", "");
    *x += 1000;
#endif
}
SCENARIO(loops)
{
    int *x = zeros(1);
    control_flow<<<1, 1>>>(x);
    WAIT();
    REQUIRE(*x == 1131);
}

__global__ void fill(int *x, int value) { x[threadIdx.x] = value; }
SCENARIO(host_threads)
{
    std::atomic<int> right(0);
    std::vector<std::thread> threads;
    for (int t = 0; t < 4; t++)
        threads.emplace_back([&right, t] {
            for (int round = 0; round < 50; round++) {
                std::shared_ptr<int> device(fresh(64), cudaFree);
                std::vector<int> host(64);
                fill<<<1, 64>>>(device.get(), t);
                cudaMemcpy(host.data(), device.get(), 64 * sizeof(int), cudaMemcpyDeviceToHost);
                right += std::count(host.begin(), host.end(), t) == 64;
            }
        });
    for (std::thread &thread : threads) thread.join();
    REQUIRE(right == 200);
}

__global__ void compute(float *y, int *bits)
{
    float s, c;
    __sincosf(0, &s, &c);
    y[0] = rsqrtf(4) + __expf(0) + __fdividef(1, 4) + __saturatef(3) + s + c + cospif(1) + std::abs(-1.0f);
    y[1] = min(1.5f, 2.0) + max(threadIdx.x, 2) + __fmaf_rn(2, 3, 1) + __ldg(y + 2);
    bits[0] = __popc(0xf0) + __clz(1) + __ffs(8) + __float2int_rn(2.5f) + __float2int_rd(-0.5f) + __mul24(-2, 3);
    bits[1] = __brev(1) == 1u << 31 && __byte_perm(0x11223344, 0, 0x0123) == 0x44332211 &&
              __float_as_int(1.0f) == 0x3f800000 && __float2int_rz(1e20f) == 2147483647;
}
SCENARIO(maths)
{
    float *y = zeros<float>(3);
    int *bits = zeros(2);
    compute<<<1, 1>>>(y, bits);
    WAIT();
    REQUIRE(fabsf(y[0] - 3.75f) < 1e-5f && y[1] == 10.5f && bits[0] == 4 + 31 + 4 + 2 - 1 - 6 && bits[1]);
}
