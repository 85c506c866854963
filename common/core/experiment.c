#include "core/experiment.h"

#include "core/fail.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Experiment experiment_new(const Chapter *chapter, const Column *columns)
{
    return (Experiment){.chapter = chapter,
                        .report = {.chapter = chapter->name, .columns = columns}};
}

void experiment_offer(Experiment *experiment, const Step *step)
{
    if (experiment->step_count == MAX_STEPS)
        fail(EXIT_WRONG, "this chapter has more than %d steps: raise MAX_STEPS.", MAX_STEPS);
    experiment->steps[experiment->step_count++] = step;
}

static void list_steps(const Experiment *experiment)
{
    for (int i = 0; i < experiment->step_count; i++) {
        const Step *step = experiment->steps[i];
        printf("%-22s %s%s\n", step->name, step->summary,
               step->kind == STEP_OPT_IN ? " (only with --step)" : "");
    }
}

static void require_step(const Experiment *experiment, const char *name)
{
    for (int i = 0; i < experiment->step_count; i++)
        if (strcmp(experiment->steps[i]->name, name) == 0)
            return;
    fail(EXIT_USAGE, "there is no step '%s' here. --list shows the steps.", name);
}

static void answer_questions(const Experiment *experiment, const char *program)
{
    const Options *options = &experiment->options;
    if (options->help) {
        printf("%s: %s\n", experiment->chapter->name, experiment->chapter->title);
        options_print_help(program, experiment->is_sgemm);
    } else if (options->list) {
        list_steps(experiment);
    } else if (options->devices) {
        for (int i = 0, count = device_count(); i < count; i++)
            printf("%d  %s\n", i, device_describe(i).name);
    } else {
        return;
    }
    exit(EXIT_SUCCESS);
}

static void settle_size(Experiment *experiment)
{
    Options *options = &experiment->options;
    Report *report = &experiment->report;
    if (!options->has_size) {
        size_t size = experiment->chapter->default_size[report->device.kind];
        options->count = size;
        options->shape = (Shape){(int)size, (int)size, (int)size};
    }
    if (experiment->is_sgemm)
        snprintf(report->size, sizeof report->size, "%dx%dx%d", options->shape.m, options->shape.n,
                 options->shape.k);
    else
        snprintf(report->size, sizeof report->size, "%zu", options->count);
}

void experiment_begin(Experiment *experiment, int argc, char **argv)
{
    experiment->options = options_parse(argc, argv, experiment->is_sgemm);
    const Options *options = &experiment->options;
    answer_questions(experiment, argv[0]);
    for (int i = 0; i < options->step_count; i++)
        require_step(experiment, options->steps[i]);

    int count = device_count();
    if (options->device >= count)
        fail(EXIT_NO_DEVICE, "there is no device %d: the last is %d. --devices lists them.",
             options->device, count - 1);
    Report *report = &experiment->report;
    report->device = device_open(options->device);
    settle_size(experiment);

#ifndef NDEBUG
    if (report->device.kind != DEVICE_SIMULATED)
        fputs("warning: this is a Debug build, so its timings are too slow. Use Release.\n",
              stderr);
#endif
    if (options->json)
        return;
    printf("%s: %s\n", report->chapter, experiment->chapter->title);
    printf("%s on %s (for another: --device N, or make BACKEND=NAME)\n", report->device.backend,
           report->device.name);
    fflush(stdout);
}

Row *experiment_row(Experiment *experiment, const Step *step)
{
    bool named = options_name_step(&experiment->options, step->name);
    bool by_default = step->kind == STEP_DEFAULT && experiment->options.step_count == 0;
    if (!named && !by_default && step->kind != STEP_VENDOR)
        return NULL;

    const char *obstacle = step->obstacle ? step->obstacle() : NULL;
    if (obstacle && named)
        fail(EXIT_WRONG, "step '%s' cannot run: %s. Choose another --step or --device.", step->name,
             obstacle);
    Row *row = &experiment->report.rows[experiment->report.row_count++];
    *row = row_new(step->name);
    if (!obstacle)
        return row;
    row->status = ROW_SKIPPED;
    row_note(row, "%s", obstacle);
    return NULL;
}

void experiment_record(Experiment *experiment, Row *row, const Stopwatch *watch, double work)
{
    const Device *device = &experiment->report.device;
    if (device->findings && device->findings() > experiment->findings_seen) {
        experiment->findings_seen = device->findings();
        row->status = ROW_FAILED;
        row_note(row, "see the simulator's finding");
    }
    for (int i = 0; row->status == ROW_FAILED && i < MAX_COLUMNS; i++)
        row->figures[i] = NAN;
    if (row->status == ROW_FAILED || !watch)
        return;
    row->median_ms = stopwatch_median(watch).ms;
    row->spread = stopwatch_spread(watch);
    row->speed = work / row->median_ms;
    row->counters = watch->counters;
    for (int i = 0; i < COUNTER_COUNT; i++)
        row->has_counters |= row->counters.count[i] > 0;
}

Row *experiment_find(Experiment *experiment, const char *name)
{
    for (int i = 0; i < experiment->report.row_count; i++)
        if (strcmp(experiment->report.rows[i].name, name) == 0)
            return &experiment->report.rows[i];
    return NULL;
}

void experiment_compare(Experiment *experiment, int column, const char *name)
{
    const Row *yardstick = experiment_find(experiment, name);
    Report *report = &experiment->report;
    for (int i = 0; yardstick && i < report->row_count; i++)
        report->rows[i].figures[column] = report->rows[i].speed / yardstick->speed;
}

static void print_closing_line(Experiment *experiment, int failures)
{
    const Chapter *chapter = experiment->chapter;
    if (failures) {
        printf("%d of these steps went wrong, and a wrong step shows no speed.\n", failures);
        return;
    }
    const Row *best = experiment_find(experiment, chapter->best);
    const Row *baseline = experiment_find(experiment, chapter->baseline);
    if (best && baseline && isfinite(best->speed / baseline->speed))
        printf("%s runs at %.1fx the speed of %s. ", best->name, best->speed / baseline->speed,
               baseline->name);
    if (experiment->report.device.kind == DEVICE_CPU)
        printf("This device is a CPU. On a GPU: ");
    puts(experiment->report.device.counters ? chapter->counted_lesson : chapter->lesson);
}

static void save(const Report *report, const char *path)
{
    FILE *file = fopen(path, "w");
    if (file)
        report_write_json(report, file);
    if (!file || ferror(file) || fclose(file) != 0)
        fail(EXIT_USAGE, "cannot write --save '%s': %s.", path, strerror(errno));
}

int experiment_end(Experiment *experiment)
{
    device_close();
    const Report *report = &experiment->report;
    int failures = 0;
    for (int i = 0; i < report->row_count; i++)
        failures += report->rows[i].status == ROW_FAILED;

    if (experiment->options.json) {
        report_write_json(report, stdout);
    } else {
        printf("%s %s\n\n", report->size, experiment->is_sgemm ? "(MxNxK)" : "floats");
        report_print_table(report);
        putchar('\n');
        print_closing_line(experiment, failures);
    }
    if (fflush(stdout) != 0)
        fail(EXIT_WRONG, "cannot write the results: %s.", strerror(errno));
    if (experiment->options.save_path)
        save(report, experiment->options.save_path);
    return failures ? EXIT_WRONG : EXIT_SUCCESS;
}
