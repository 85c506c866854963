#include "engine/estimates/clock.h"

#include "engine/counting/requests.h"
#include "engine/estimates/card.h"
#include "engine/estimates/explain.h"
#include "engine/estimates/pages.h"
#include "engine/estimates/rehearsals.h"
#include "engine/state/session.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    double start, end;
} Span;

// When each engine is taken, in order.
static struct {
    Span *spans;
    size_t count, capacity;
} engines[ENGINES];

// Returns the start of the first gap that is long enough, and takes it.
static double book(Engine engine, double ready_us, double us)
{
    size_t count = engines[engine].count;
    if (count > 0 && engines[engine].spans[count - 1].end <= sim_host_clock.us)
        count = 0; // all is past
    Span *spans =
        sim_reserve(engines[engine].spans, &engines[engine].capacity, count + 1, sizeof(Span));
    size_t at = count;
    while (at > 0 && spans[at - 1].end > ready_us)
        at--;
    for (; at < count && spans[at].start < ready_us + us; at++)
        ready_us = spans[at].end;
    memmove(&spans[at + 1], &spans[at], (count - at) * sizeof(Span));
    spans[at] = (Span){ready_us, ready_us + us};
    engines[engine].spans = spans;
    engines[engine].count = count + 1;
    return ready_us;
}

void sim_queue_spend(Queue *queue, Engine engine, double ns, double share)
{
    queue->clock.us = book(engine, queue->clock.us, share * ns / 1000) + ns / 1000;
    sim_host_clock.us += sim_card.call_ns / 1000;
}

void sim_spend_on_launch(Text *json)
{
    if (!sim.launch->is_estimated) {
        sim_explain_launch(NULL, json);
        sim.launch->work.queue->clock.us += sim_card.launch_ns / 1000;
        return;
    }
    Estimate estimate = sim_estimate_launch();
    if (sim_is_rehearsing)
        sim_rehearsal_add(&estimate);
    else
        sim_explain_launch(&estimate, json);
    sim_queue_spend(sim.launch->work.queue, ENGINE_KERNELS, estimate.ns + estimate.fault_ns,
                    estimate.busy_share);
}

static bool is_on_host(const Region *region)
{
    return !region || region->memory >= MEMORY_PINNED;
}

void sim_spend_on_copy(Queue *queue, const Region *to, const Region *from, size_t bytes)
{
    const Card *card = &sim_card;
    if (!is_on_host(to) && !is_on_host(from)) {
        double sectors = (double)bytes / SECTOR_SIZE * (to == from ? 1 : 2);
        sim_queue_spend(queue, ENGINE_KERNELS, card->launch_ns + sectors * card->memory_sector_ns,
                        1);
        return;
    }
    bool is_pageable = !to || !from, is_out = is_on_host(to);
    double rate = is_out        ? is_pageable ? card->pageable_out_rate : card->pinned_out_rate
                  : is_pageable ? card->pageable_in_rate
                                : card->pinned_in_rate;
    sim_queue_spend(queue, is_out ? ENGINE_COPY_OUT : ENGINE_COPY_IN,
                    card->copy_ns + (double)bytes / rate, 1);
    if (is_pageable) // the host itself passes the bytes through a pinned buffer
        sim_host_clock.us = fmax(sim_host_clock.us, queue->clock.us);
}

void sim_spend_on_prefetch(Queue *queue, Region *region, size_t offset, size_t size, bool to_device)
{
    double rate = to_device ? sim_card.prefetch_in_rate : sim_card.prefetch_out_rate;
    sim_queue_spend(queue, to_device ? ENGINE_COPY_IN : ENGINE_COPY_OUT,
                    sim_card.copy_ns + sim_move_pages(region, offset, size, to_device) / rate, 1);
}

void sim_spend_on_host_access(Region *region, size_t offset, size_t size)
{
    sim_host_clock.us +=
        sim_move_pages(region, offset, size, false) / sim_card.fault_out_rate / 1000;
}

void sim_label_times(void)
{
    // Kernels read the clock in loops, and an exchange each time would make the cores queue.
    if (!sim_are_times_labelled && !atomic_exchange(&sim_are_times_labelled, true))
        fputs(sim_checking && !sim_is_switched_on("SIMCC_NO_ESTIMATES")
                  ? "simcc: this program's GPU times are estimates for an " SIM_CARD_NAME
                    ", not measurements\n"
                  : "simcc: with --fast or SIMCC_NO_ESTIMATES nothing is estimated, so this "
                    "program's GPU times mean nothing\n",
              stderr);
}
