// A kernel asks for as many blocks on a multiprocessor as suit an H100. Some cards hold fewer, and
// the compiler would warn.
#pragma once

#if __CUDA_ARCH__ >= 900
enum { MOST_BLOCKS = 24, MOST_THREADS = 1536 };
#elif __CUDA_ARCH__ >= 800
enum { MOST_BLOCKS = 16, MOST_THREADS = 1536 };
#else
enum { MOST_BLOCKS = 16, MOST_THREADS = 1024 };
#endif

constexpr int blocks_that_fit(int threads, int wanted)
{
    int most = MOST_THREADS / threads < MOST_BLOCKS ? MOST_THREADS / threads : MOST_BLOCKS;
    return wanted < most ? wanted : most;
}
