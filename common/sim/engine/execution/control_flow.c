// Follows each thread through its calls and loops. Two threads are at "the same point" when their
// contexts and instruction addresses are equal.
#include "engine/checks/host_access.h"
#include "engine/estimates/card.h"
#include "engine/estimates/clock.h"
#include "engine/estimates/study.h"
#include "engine/reports/describe.h"
#include "engine/state/fibers.h"
#include "engine/state/threads.h"

static uint64_t mix(uint64_t value)
{
    value *= UINT64_C(0x9e3779b97f4a7c15);
    return value ^ value >> 29;
}

void __tsan_func_entry(void *caller)
{
    if (!sim_in_kernel())
        return;
    Thread *thread = sim.thread;
    sim.steps++;
    if (thread->depth++ < DEEPEST_CALL) {
        thread->outer_contexts[thread->depth - 1] = thread->context;
        thread->context = mix(thread->context + (uintptr_t)caller);
    }
}

void __tsan_func_exit(void)
{
    if (!sim_in_kernel()) {
        if (sim_watched_stack)
            sim_host_leaves_frame(*(void **)__builtin_frame_address(0));
    } else if (--sim.thread->depth < DEEPEST_CALL) {
        sim.thread->context = sim.thread->outer_contexts[sim.thread->depth];
    }
}

unsigned long long simcc_loop_enter(void)
{
    if (!sim_in_kernel())
        return 0;
    uint64_t outer = sim.thread->context;
    sim.thread->context = mix(outer + 1);
    return outer;
}

void simcc_loop_leave(const unsigned long long *entered)
{
    if (sim_in_kernel())
        sim.thread->context = *entered;
}

static inline void step(const void *address)
{
    sim.steps++;
    if (--sim.thread->turn_left == 0)
        sim_wait(THREAD_PAUSED, address);
}

void simcc_loop_next(void)
{
    if (sim_in_kernel()) {
        sim.thread->context += 2;
        step(SIM_CALLER);
    }
}

void simcc_step(void)
{
    if (sim_in_kernel())
        step(SIM_CALLER);
}

// The lanes of a warp meet here, so that their requests so far are known, and the first reads for
// all.
static long long estimated_cycles(const void *caller)
{
    static long long cycles;
    unsigned lanes = (unsigned)simcc_warp(SIMCC_ACTIVE_LANES, ~0u, 0, 0, WARP_SIZE);
    unsigned lane = sim.thread->number % WARP_SIZE,
             left = sim.thread_count - sim.thread->number + lane;
    if (lane == (unsigned)__builtin_ctz(lanes)) {
        sim_settle_requests(sim.thread - lane, left < WARP_SIZE ? left : WARP_SIZE);
        cycles = (long long)(sim_study_read_clock(caller) / sim_card.cycle_ns);
    }
    return cycles;
}

long long simcc_clock(void)
{
    // A loop that waits for time to pass should not take long.
    static _Thread_local long long readings;
    sim.changes++;
    sim_label_times();
    if (sim_in_kernel() && sim.launch->is_estimated)
        return estimated_cycles(SIM_CALLER);
    return (long long)sim.steps + 1000 * ++readings;
}

int simcc_in_kernel(void)
{
    return sim_in_kernel();
}

static void report_unset(const char *verb, const char *variable, Severity severity,
                         const void *caller)
{
    Finding *finding = sim_in_kernel() ? sim_finding(KIND_UNINITIALIZED, severity, caller) : NULL;
    if (!finding)
        return;
    sim_say(finding, "%s %s, which was declared without a value and holds garbage", verb, variable);
    sim_note_thread(finding);
    sim_note(finding, NULL,
             "give it a first value: 0 for a sum (`= {}` for an array), 1 for a product, and the "
             "first element for a maximum or a minimum");
    sim_finding_concerns(finding, variable);
}

void simcc_never_set(const char *variable)
{
    report_unset("updates", variable, SEVERITY_ERROR, SIM_CALLER);
}

// The result may be thrown away, as it is by threads past the end of the data.
void simcc_not_yet_set(const char *variable)
{
    report_unset("uses", variable, SEVERITY_WARNING, SIM_CALLER);
}

void simcc_fail(const char *condition)
{
    sim_require_kernel(SIM_CALLER);
    Finding *finding = sim_finding(KIND_ASSERT, SEVERITY_ERROR, SIM_CALLER);
    if (finding) {
        sim_say(finding, "`%s` failed", condition);
        sim_note_thread(finding);
    }
    sim_stop_launch(OUTCOME_ASSERT);
}
