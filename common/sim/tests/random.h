// A small seeded generator, so that a failure can be repeated anywhere.
#ifndef SIM_TEST_RANDOM_H
#define SIM_TEST_RANDOM_H

#include <stdint.h>

static inline unsigned random_below(uint64_t *state, unsigned bound)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)(*state >> 33) % bound;
}

#endif
