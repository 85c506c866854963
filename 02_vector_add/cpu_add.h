#pragma once

#include "steps.h"

enum { MAX_CPU_THREADS = 512 };

int cpu_core_count(void);
void add_on_cpu(const HostVectors *v, int thread_count);
