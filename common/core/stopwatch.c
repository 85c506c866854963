#include "core/stopwatch.h"

#include "core/fail.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static const double WARM_UP_MS = 25; // an idle processor needs a while to raise its clock
static const double ENOUGH_MS = 300;

double host_clock_ms(void)
{
    struct timespec now;
    if (clock_gettime(CLOCK_MONOTONIC, &now) != 0)
        fail(EXIT_WRONG, "the host has no monotonic clock");
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

Stopwatch stopwatch_new(const Device *device, Clock clock)
{
    return (Stopwatch){.device = device, .clock = clock};
}

bool stopwatch_arm(Stopwatch *watch)
{
    watch->armed = watch->device->kind != DEVICE_SIMULATED;
    return watch->armed;
}

static void start_lap(Stopwatch *watch)
{
    watch->laps[watch->lap_count] = (Lap){0};
    if (watch->device->counters)
        watch->counters = watch->device->counters();
    if (watch->clock == DEVICE_CLOCK)
        device_timer_start();
    watch->lap_start_ms = watch->split_start_ms = host_clock_ms();
}

static void stop_lap(Stopwatch *watch)
{
    Lap *lap = &watch->laps[watch->lap_count++];
    lap->host_ms = host_clock_ms() - watch->lap_start_ms;
    lap->ms = watch->clock == DEVICE_CLOCK ? device_timer_stop_ms() : lap->host_ms;
    if (watch->device->counters) {
        Counters now = watch->device->counters();
        for (int i = 0; i < COUNTER_COUNT; i++)
            watch->counters.count[i] = now.count[i] - watch->counters.count[i];
    }
}

static int by_time(const void *left, const void *right)
{
    double difference = ((const Lap *)left)->ms - ((const Lap *)right)->ms;
    return (difference > 0) - (difference < 0);
}

bool stopwatch_next(Stopwatch *watch)
{
    if (!watch->running) {
        watch->running = true;
        watch->lap_count = 0;
        watch->loop_start_ms = host_clock_ms();
    } else {
        stop_lap(watch);
        bool enough = host_clock_ms() - watch->loop_start_ms > ENOUGH_MS;
        if (!watch->armed || enough || watch->lap_count == MAX_LAPS) {
            qsort(watch->laps, watch->lap_count, sizeof(Lap), by_time);
            watch->running = false;
            return false;
        }
        if (watch->lap_start_ms - watch->loop_start_ms < WARM_UP_MS)
            watch->lap_count = 0;
    }
    start_lap(watch);
    return true;
}

void stopwatch_split(Stopwatch *watch, int split)
{
    double now = host_clock_ms();
    watch->laps[watch->lap_count].split_ms[split] = now - watch->split_start_ms;
    watch->split_start_ms = now;
}

Lap stopwatch_median(const Stopwatch *watch)
{
    if (watch->armed && watch->lap_count > 0)
        return watch->laps[watch->lap_count / 2];
    Lap none = {.ms = NAN, .host_ms = NAN};
    for (int i = 0; i < MAX_SPLITS; i++)
        none.split_ms[i] = NAN;
    return none;
}

double stopwatch_spread(const Stopwatch *watch)
{
    int count = watch->lap_count;
    if (count < 3)
        return NAN;
    return (watch->laps[count * 3 / 4].ms - watch->laps[count / 4].ms) / stopwatch_median(watch).ms;
}
