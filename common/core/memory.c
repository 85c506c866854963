#include "core/memory.h"

#include "core/fail.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CACHE_LINE = 64 };
static const double GIB = 1 << 30;

void *allocate(size_t count, size_t element_bytes)
{
    void *memory = NULL;
    if (count >= SIZE_MAX / element_bytes ||
        posix_memalign(&memory, CACHE_LINE, count ? count * element_bytes : 1) != 0)
        fail(EXIT_USAGE, "the host has no memory for another %.3g GiB. Choose a smaller --size.",
             (double)count * element_bytes / GIB);
    return memory;
}

// The number after `label` in a file of the Linux kernel's, or infinity where there is none.
static double kernel_figure(const char *path, const char *label)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return INFINITY;
    double figure = 0;
    char line[256];
    while (figure == 0 && fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            figure = strtod(line + strlen(label), NULL);
    fclose(file);
    return figure > 0 ? figure : INFINITY;
}

// malloc promises more than this, and the process is killed when it takes up the promise.
static double host_free_bytes(void)
{
    double installed = (double)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    double available = 1024 * kernel_figure("/proc/meminfo", "MemAvailable:");
    double container = fmin(kernel_figure("/sys/fs/cgroup/memory.max", ""),
                            kernel_figure("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""));
    return fmin(installed, fmin(available, container));
}

static void require(const char *what, double needed, double limit)
{
    if (needed > limit)
        fail(EXIT_USAGE,
             "this size needs %.3g GiB of %s, and %.3g GiB is available. Choose a smaller --size.",
             needed / GIB, what, limit / GIB);
}

void require_memory(const Device *device, MemoryNeed need)
{
    if (device->kind != DEVICE_GPU)
        need.host_bytes += need.device_bytes;
    require("device memory", need.device_bytes, (double)device->free_bytes);
    require("device memory in one buffer", need.largest_buffer_bytes,
            (double)device->largest_buffer_bytes);
    require("host memory", need.host_bytes, host_free_bytes());
}
