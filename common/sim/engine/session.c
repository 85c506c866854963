#include "engine/session.h"

#include "engine/counters.h"
#include "engine/describe.h"
#include "engine/output.h"
#include "support/process.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

bool sim_checking, sim_strict;

static Words scratch;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int times_locked;

void sim_lock(void)
{
    if (times_locked++ == 0 && pthread_mutex_lock(&lock) != 0)
        sim_fatal("cannot take the simulator's lock");
}

void sim_unlock(void)
{
    if (--times_locked == 0 && pthread_mutex_unlock(&lock) != 0)
        sim_fatal("cannot release the simulator's lock");
}

static bool is_leaked(const Region *region)
{
    return region->origin == ORIGIN_ALLOCATED && !region->freed_at;
}

// A loop leaks many buffers from one line, which is named once.
static bool is_first_of_its_line(const Region *leaked, const Place *listed, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sim_same_place(listed[i], sim_place(leaked->created_at)))
            return false;
    return true;
}

static void report_leaks(void)
{
    enum { MOST_LISTED = 6 };
    const Region *first = NULL;
    size_t count = 0, bytes = 0;
    for (const Region *region = sim_regions; region; region = region->next) {
        if (is_leaked(region)) {
            first = region; // the list runs from newest to oldest
            count++;
            bytes += region->size;
        }
    }
    Finding *leak = first ? sim_finding(KIND_LEAK, SEVERITY_WARNING, first->created_at) : NULL;
    if (!leak)
        return;
    sim_say(leak, "%s (%zu bytes) is never freed", sim_region_name(first), first->size);
    if (count > 1)
        sim_say(leak, "; in all, %zu allocations of %zu bytes are not", count, bytes);
    Place lines[MOST_LISTED] = {sim_place(first->created_at)};
    size_t listed = 1;
    for (const Region *region = first; region && listed < MOST_LISTED; region = region->previous) {
        if (is_leaked(region) && is_first_of_its_line(region, lines, listed)) {
            sim_note(leak, region->created_at, "nor is %s (%zu bytes)", sim_region_name(region),
                     region->size);
            lines[listed++] = sim_place(region->created_at);
        }
    }
    sim_advise(leak, ADVICE_LEAK);
}

void sim_remove_at_finish(const char *path)
{
    sim_words_add(&scratch, sim_format("%s", path));
}

void sim_finish(void)
{
    sim_lock();
    bool is_sound = !sim_had_true_error(); // after an error, a program often leaves early
    sim_output_finish(is_sound);
    if (is_sound)
        report_leaks();
    sim_findings_flush();
    sim_counters_finish();
    for (size_t i = 0; i < scratch.count; i++)
        remove(scratch.items[i]);
    if (sim_findings_finish() > 0) {
        fflush(NULL);
        _Exit(EXIT_FAILURE);
    }
    sim_unlock();
}

// Checked programs get here before their own constructors, so this follows their destructors.
void sim_finish_at_exit(void)
{
    static bool is_arranged;
    if (!is_arranged && atexit(sim_finish) != 0)
        sim_fatal("cannot register the exit handler");
    is_arranged = true;
}
