// One run of a chapter: offer the steps, begin, fill in a row per step, end.
#pragma once

#include "core/report.h"
#include "core/step.h"
#include "core/stopwatch.h"

typedef struct {
    const char *name;
    const char *title;
    size_t default_size[DEVICE_KIND_COUNT]; // elements, or the side of an SGEMM
    // The closing line gives the speed of `best` over `baseline`, then the lesson.
    const char *best, *baseline;
    const char *lesson;
    const char *counted_lesson; // in its place, where the table shows counters
} Chapter;

typedef struct {
    const Chapter *chapter;
    bool is_sgemm;
    const Step *steps[MAX_STEPS];
    int step_count;
    Options options;
    Report report;
    int findings_seen;
} Experiment;

Experiment experiment_new(const Chapter *chapter, const Column *columns);
void experiment_offer(Experiment *experiment, const Step *step);

// Reads the command line, opens the device and settles the size. --help and the lists end here.
void experiment_begin(Experiment *experiment, int argc, char **argv);

// A new row if the step is to run now. NULL if it was not asked for, or was skipped.
Row *experiment_row(Experiment *experiment, const Step *step);

// Completes a row from its stopwatch, if it has one. `work` is the bytes or operations of one lap.
// A row that failed loses its figures.
void experiment_record(Experiment *experiment, Row *row, const Stopwatch *watch, double work);

// The row of that name, or NULL.
Row *experiment_find(Experiment *experiment, const char *name);

// Fills a column with each row's speed over that of the named row.
void experiment_compare(Experiment *experiment, int column, const char *name);

// Prints the results and returns the exit status.
int experiment_end(Experiment *experiment);
