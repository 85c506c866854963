#pragma once

#include "core/experiment.h"

extern const Step mandelbrot_cpu_step, mandelbrot_device_step;

void run_mandelbrot_steps(Experiment *experiment, int differing_column);
