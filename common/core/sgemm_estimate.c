#include "core/sgemm_estimate.h"

// Even one block takes long to simulate over a long K. But each step along K costs the same, so two
// short runs tell the cost of all. Their rows lie in the banks and the sectors as the real ones do.
enum { SHORT_K = 32 };

static double rehearse(const Experiment *experiment, const SgemmStep *step, int k)
{
    const Device *device = &experiment->report.device;
    const Options *options = &experiment->options;
    Shape shape = options->estimate_shape;
    float unused; // no data moves in a rehearsal
    SgemmProblem problem = {shape.m, shape.n, k, options->alpha, options->beta, &unused,
                            &unused, &unused, k, shape.n,        shape.n};
    Stopwatch watch = stopwatch_new(device, DEVICE_CLOCK);
    device->estimator->rehearse(true);
    sgemm_run_on_device(step, &problem, &unused, &watch);
    device->estimator->rehearse(false);
    return watch.laps[0].ms;
}

void sgemm_estimate(const Experiment *experiment, const SgemmStep *step, int k_padding, Row *row)
{
    const Estimator *estimator = experiment->report.device.estimator;
    Shape shape = experiment->options.estimate_shape;
    if (!estimator || !step->launch || row->status != ROW_PASSED || shape.m == 0 || shape.n == 0)
        return;
    int stride = k_padding > SHORT_K ? k_padding : SHORT_K, first_k = stride + shape.k % stride;
    // A short run must use the same kernel as the long one. The plan of a thin product depends on
    // K.
    while (first_k <= step->thin_k)
        first_k += stride;
    if (shape.k <= first_k + stride || shape.m <= step->thin_side || shape.n <= step->thin_side) {
        row->estimated_ms = rehearse(experiment, step, shape.k);
    } else {
        rehearse(experiment, step, first_k);
        rehearse(experiment, step, first_k + stride);
        row->estimated_ms = estimator->extrapolate_us((double)(shape.k - first_k) / stride) / 1000;
    }
    row->limited_by = estimator->limited_by();
}
