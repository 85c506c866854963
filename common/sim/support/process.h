// Running other programs, with no shell in between.
#ifndef SIM_PROCESS_H
#define SIM_PROCESS_H

#include "support/text.h"

typedef struct {
    const char **items; // borrowed strings, followed by NULL
    size_t count, capacity;
} Words;

enum { SIM_NOT_STARTED = -1 };

void sim_words_add(Words *words, const char *word);
void sim_words_extend(Words *words, const Words *more);

// Returns the exit status, or SIM_NOT_STARTED. With `output`, collects the command's standard
// output there and discards its standard error.
int sim_run(const Words *command, Text *output);
// The same, but collects standard error too.
int sim_run_logged(const Words *command, Text *log);

// The running program's own file, or NULL. The caller frees it.
char *sim_own_path(void);

#endif
