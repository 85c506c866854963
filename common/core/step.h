// What every step has in common. A chapter's own step type adds the function to run.
#pragma once

typedef enum {
    STEP_DEFAULT, // runs unless --step names others
    STEP_OPT_IN,  // runs only when --step names it, as the deliberate mistakes do
    STEP_VENDOR,  // always runs: the other rows are compared with it
} StepKind;

typedef struct {
    const char *name;
    const char *summary;
    StepKind kind;
    // Optional. Why the open device cannot run this step, or NULL if it can.
    const char *(*obstacle)(void);
} Step;
