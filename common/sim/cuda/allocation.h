// Allocating and freeing.
#ifndef SIM_ALLOCATION_H
#define SIM_ALLOCATION_H

void sim_free_everything(void);

#endif
