#include "engine/reports/findings.h"

#include "engine/reports/logs.h"
#include "engine/reports/output.h"

#include <limits.h>
#include <simcc.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const kind_names[] = {
    [KIND_BAD_LAUNCH] = "bad-launch",
    [KIND_BAD_COPY] = "bad-copy",
    [KIND_BAD_FREE] = "bad-free",
    [KIND_BAD_CALL] = "bad-call",
    [KIND_USE_AFTER_FREE] = "use-after-free",
    [KIND_HOST_POINTER_ON_DEVICE] = "host-pointer-on-device",
    [KIND_DEVICE_POINTER_ON_HOST] = "device-pointer-on-host",
    [KIND_OVERFLOW] = "overflow",
    [KIND_MISALIGNED] = "misaligned",
    [KIND_OUT_OF_BOUNDS] = "out-of-bounds",
    [KIND_BARRIER_DIVERGENCE] = "barrier-divergence",
    [KIND_MISSING_SYNC] = "missing-sync",
    [KIND_RACE] = "race",
    [KIND_UNINITIALIZED] = "uninitialized",
    [KIND_STACK_OVERFLOW] = "stack-overflow",
    [KIND_HANG] = "hang",
    [KIND_ASSERT] = "assert",
    [KIND_CRASH] = "crash",
    [KIND_LEAK] = "leak",
};

struct Finding {
    Kind kind;
    Severity severity;
    Place place, other_place;
    const void *memory;
    Text message, notes;
    uint64_t count;
    enum { HELD, PRINTED, EXPLAINED } state;
    Finding *next;
};

// Lets a repeat be counted without looking up its line.
typedef struct {
    Kind kind;
    Severity severity;
    const void *address;
    Finding *finding;
} Shortcut;

static Finding *findings, **findings_end = &findings;
static Shortcut *shortcuts;
static size_t shortcut_count, shortcut_capacity;
static bool is_holding, had_true_error;

static bool is_error(const Finding *finding)
{
    return finding->severity == SEVERITY_ERROR || sim_strict;
}

static Finding *find_same(const Finding *wanted)
{
    for (Finding *old = findings; old; old = old->next) {
        bool is_mirrored = sim_same_place(old->place, wanted->other_place) &&
                           sim_same_place(old->other_place, wanted->place);
        if (old->kind == wanted->kind && old->severity >= wanted->severity &&
            (is_mirrored || sim_same_place(old->place, wanted->place)))
            return old;
    }
    return NULL;
}

Finding *sim_pair_finding(Kind kind, Severity severity, const void *address, const void *other)
{
    bool ends_launch = kind >= KIND_STACK_OVERFLOW && kind <= KIND_CRASH;
    if (!sim_checking && (!ends_launch || !sim_may_report()))
        return NULL;
    for (Shortcut *known = shortcuts; known && known < shortcuts + shortcut_count; known++) {
        if (known->address == address && known->kind == kind && known->severity == severity) {
            known->finding->count++;
            return NULL;
        }
    }
    Finding wanted = {.kind = kind, .severity = severity, .place = sim_own_place(address)};
    if (other)
        wanted.other_place = sim_place(other);
    Finding *finding = find_same(&wanted);
    bool is_new = !finding;
    if (is_new) {
        finding = *findings_end = sim_allocate(1, sizeof *finding);
        *finding = wanted;
        findings_end = &finding->next;
        is_holding = true;
    }
    finding->count++;
    shortcuts = sim_reserve(shortcuts, &shortcut_capacity, shortcut_count + 1, sizeof *shortcuts);
    shortcuts[shortcut_count++] = (Shortcut){kind, severity, address, finding};
    return is_new ? finding : NULL;
}

Finding *sim_finding(Kind kind, Severity severity, const void *address)
{
    return sim_pair_finding(kind, severity, address, NULL);
}

void sim_say(Finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sim_text_add_list(&finding->message, format, arguments);
    va_end(arguments);
}

void sim_note(Finding *finding, const void *address, const char *format, ...)
{
    sim_text_add(&finding->notes, "  note: ");
    va_list arguments;
    va_start(arguments, format);
    sim_text_add_list(&finding->notes, format, arguments);
    va_end(arguments);
    Place place = address ? sim_place(address) : (Place){0};
    if (place.is_own)
        sim_text_add(&finding->notes, " at %s:%d", place.file, place.line);
    sim_text_add(&finding->notes, "\n");
}

void sim_advise(Finding *finding, Advice advice)
{
    if (sim_advice[advice]) // an API may lack what it speaks of
        sim_note(finding, NULL, "%s", sim_advice[advice]);
}

void sim_finding_concerns(Finding *finding, const void *memory)
{
    finding->memory = memory;
}

void sim_finding_withdraw(Finding *finding)
{
    if (finding->state == HELD)
        finding->state = EXPLAINED;
}

const char *sim_phrase(const char *format, ...)
{
    static _Thread_local Text phrases[32];
    static _Thread_local size_t next;
    Text *phrase = &phrases[next++ % SIM_COUNT(phrases)];
    phrase->length = 0;
    va_list arguments;
    va_start(arguments, format);
    sim_text_add_list(phrase, format, arguments);
    va_end(arguments);
    return phrase->data;
}

static bool explains(const Finding *cause, const Finding *effect)
{
    if (cause == effect || cause->state == EXPLAINED)
        return false;
    bool is_same_memory = cause->memory == effect->memory;
    // One that names no memory, such as a failed launch, may have left any buffer unwritten.
    bool may_be_cause = is_same_memory || (!cause->memory && cause->kind != KIND_BAD_FREE);
    if (effect->kind == KIND_UNINITIALIZED && cause->kind != KIND_UNINITIALIZED &&
        cause->kind < KIND_STACK_OVERFLOW && cause->severity == SEVERITY_ERROR)
        return cause->state == HELD ? is_same_memory
                                    : may_be_cause && effect->severity == SEVERITY_WARNING;
    return cause->kind == effect->kind && cause->severity > effect->severity &&
           sim_same_place(cause->place, effect->place);
}

static void write_json(const Finding *finding)
{
    Text json = {0};
    sim_text_add(&json,
                 "{\"kind\": \"%s\", \"severity\": \"%s\", \"file\": ", kind_names[finding->kind],
                 is_error(finding) ? "error" : "warning");
    sim_text_add_json(&json, finding->place.file);
    sim_text_add(&json, ", \"line\": %d, \"count\": %ju, \"message\": ", finding->place.line,
                 (uintmax_t)finding->count);
    sim_text_add_json(&json, sim_text_string(&finding->message));
    sim_text_add(&json, ", \"notes\": ");
    sim_text_add_json(&json, sim_text_string(&finding->notes));
    sim_text_add(&json, "}\n");
    sim_log_write(LOG_FINDINGS, &json);
    sim_text_free(&json);
}

static void print(Finding *finding)
{
    Text source = {0};
    sim_add_source_line(&source, finding->place);
    fprintf(stderr, "%s:%d: %s: %s: %s\n", finding->place.file, finding->place.line,
            is_error(finding) ? "error" : "warning", kind_names[finding->kind],
            sim_text_string(&finding->message));
    if (source.length)
        fprintf(stderr, "%5d | %s\n", finding->place.line, source.data);
    fputs(sim_text_string(&finding->notes), stderr);
    if (finding->count > 1)
        fprintf(stderr, "  note: this happened %ju times\n", (uintmax_t)finding->count);
    write_json(finding);
    finding->state = PRINTED;
    had_true_error |= finding->severity == SEVERITY_ERROR;
    sim_text_free(&source);
}

// Warnings follow errors, but for threads that miss a barrier: other findings stem from that.
static int rank(const Finding *finding)
{
    bool is_minor = finding->severity == SEVERITY_WARNING && finding->kind == KIND_RACE;
    return is_minor ? KIND_LEAK : (int)finding->kind;
}

void sim_findings_flush(void)
{
    if (!is_holding)
        return;
    is_holding = false;
    sim_output_flush();
    fflush(stdout);
    for (Finding *effect = findings; effect; effect = effect->next)
        for (Finding *cause = findings; cause && effect->state == HELD; cause = cause->next)
            if (explains(cause, effect))
                effect->state = EXPLAINED;
    for (int next_rank = 0; next_rank <= KIND_LEAK; next_rank++)
        for (Finding *finding = findings; finding; finding = finding->next)
            if (finding->state == HELD && rank(finding) == next_rank)
                print(finding);
}

bool sim_had_true_error(void)
{
    return had_true_error;
}

int sim_findings_finish(void)
{
    int errors = 0, warnings = 0;
    for (const Finding *finding = findings; finding; finding = finding->next)
        if (finding->state == PRINTED)
            ++*(is_error(finding) ? &errors : &warnings);
    if (errors)
        fprintf(stderr, "simcc: %d error%s and %d warning%s\n", errors, errors == 1 ? "" : "s",
                warnings, warnings == 1 ? "" : "s");
    return errors;
}

int simcc_error_count(void)
{
    sim_lock();
    sim_findings_flush();
    uint64_t count = 0;
    for (const Finding *finding = findings; finding; finding = finding->next)
        if (finding->state == PRINTED && is_error(finding))
            count += finding->count;
    sim_unlock();
    return count < INT_MAX ? (int)count : INT_MAX;
}
