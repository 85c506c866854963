#include "engine/estimates/rehearsals.h"

#include "engine/estimates/explain.h"
#include "engine/state/session.h"

#include <math.h>
#include <string.h>

_Atomic bool sim_are_times_labelled;

// The limits of one kernel's launches in the last two rehearsals.
typedef struct {
    const char *signature;
    Demand earlier, latest;
} Rehearsed;

static Rehearsed *kernels;
static size_t kernel_count, kernel_capacity;

void simcc_rehearse(int is_on)
{
    sim_is_rehearsing = is_on;
    sim_are_times_labelled = true;
    for (size_t i = 0; is_on && i < kernel_count; i++)
        kernels[i] = (Rehearsed){kernels[i].signature, .earlier = kernels[i].latest};
}

void sim_rehearsal_add(const Estimate *estimate)
{
    const char *signature = sim.launch->kernel->signature;
    size_t at = 0;
    while (at < kernel_count && strcmp(kernels[at].signature, signature) != 0)
        at++;
    kernels = sim_reserve(kernels, &kernel_capacity, at + 1, sizeof *kernels);
    kernel_count += at == kernel_count;
    kernels[at].signature = signature;
    for (Limit limit = 0; limit < LIMITS; limit++)
        kernels[at].latest.ns[limit] += estimate->limits.ns[limit];
}

// Kernels run one after another, so one's limits cannot hide behind another's.
double simcc_extrapolate_us(double strides)
{
    double ns = 0;
    for (Rehearsed *kernel = kernels; kernel < kernels + kernel_count; kernel++) {
        double *latest = kernel->latest.ns, *earlier = kernel->earlier.ns;
        for (Limit limit = 0; limit < LIMITS; limit++)
            latest[limit] =
                fmax(latest[limit], earlier[limit] + strides * (latest[limit] - earlier[limit]));
        Limit limit;
        ns += sim_combine_limits(&kernel->latest, &limit);
    }
    return ns / 1000;
}

const char *simcc_limited_by(void)
{
    Demand all = {0};
    for (size_t i = 0; i < kernel_count; i++)
        for (Limit limit = 0; limit < LIMITS; limit++)
            all.ns[limit] += kernels[i].latest.ns[limit];
    Limit limit;
    return sim_combine_limits(&all, &limit) > 0 ? sim_limit_name(limit) : NULL;
}
