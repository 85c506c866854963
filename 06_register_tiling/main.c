// Chapter 06: each thread keeps a tile of C in registers, one new idea a step.    make 06
#include "core/sgemm_experiment.h"

static const SgemmChapter chapter = {{
    .name = "06_register_tiling",
    .title = "from shared memory to registers",
    .default_size = {[DEVICE_GPU] = 4096, [DEVICE_CPU] = 1024, [DEVICE_SIMULATED] = 128},
    .best = "tuned",
    .baseline = "column",
    .lesson = "The more multiplies a value serves once it is loaded, the faster the kernel.",
    .counted_lesson = "The same multiplies need fewer loads; tuned trades some back to fill a GPU.",
}};

int main(int argc, char **argv)
{
    return sgemm_experiment(&chapter, argc, argv);
}
