// Stacks with guard pages, and the switch between them.
#ifndef SIM_FIBERS_H
#define SIM_FIBERS_H

#include <stdbool.h>
#include <stddef.h>

// Makes room for so many stacks, all free.
void sim_stacks_reserve(unsigned count);
size_t sim_stack_size(void);
char *sim_stack_take(void);
void sim_stack_give_back(char *top);

// Returns a stack pointer that starts `entry` when switched to. `entry` must not return.
void *sim_fiber_prepare(char *top, void (*entry)(void));
void sim_fiber_switch(void **save_stack_pointer, void *stack_pointer);

#endif
