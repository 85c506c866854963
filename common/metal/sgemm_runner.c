// Runs one SGEMM step on a Metal device. The buffers are shared, so a copy is a memcpy.
#include "metal/check.h"
#include "metal/sgemm.h"

#include <string.h>

static MetalBuffer *copy_in(const float *matrix, size_t floats)
{
    MetalBuffer *buffer = metal_buffer(METAL_SHARED, floats * sizeof(float));
    memcpy(metal_contents(buffer), matrix, floats * sizeof(float));
    return buffer;
}

double sgemm_run_on_device(const SgemmStep *step, const SgemmProblem *host, float *result,
                           Stopwatch *watch)
{
    double start_ms = host_clock_ms();
    MetalBuffer *a = copy_in(host->a, host->m * host->lda);
    MetalBuffer *b = copy_in(host->b, host->k * host->ldb);
    MetalBuffer *c = copy_in(host->c, host->m * host->ldc);
    double copy_ms = host_clock_ms() - start_ms;

    Sgemm p = {host->m, host->n, host->k,   host->alpha, host->beta, a,
               b,       c,       host->lda, host->ldb,   host->ldc,  &metal};
    p.workspace =
        metal_buffer(METAL_PRIVATE, step->workspace_bytes ? step->workspace_bytes(&p) : 0);

    while (stopwatch_next(watch)) {
        MetalPass pass = metal_begin_pass();
        p.encoder = pass.encoder;
        if (step->workspace_bytes || (p.m > 0 && p.n > 0)) // an empty grid is an error
            step->launch(&p);
        metal_submit_pass(pass);
    }
    metal_finish();

    start_ms = host_clock_ms();
    memcpy(result, metal_contents(c), host->m * host->ldc * sizeof(float));
    copy_ms += host_clock_ms() - start_ms;

    metal_release(a);
    metal_release(b);
    metal_release(c);
    metal_release(p.workspace);
    return copy_ms;
}
