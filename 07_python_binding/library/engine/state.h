// The inside of an Engine, for the files of this folder.
#pragma once

#include "engine/team.h"
#include "engine/worker.h"

// Pinned memory for staging. The device has done with slot i once mark i is reached.
typedef struct {
    Memory memory;
    Matrix delivery; // where the host has still to copy it to; no data if nowhere
} Slot;

struct Engine {
    Permit turn; // whoever holds it may use the rest
    Backend *backend;
    DeviceInfo info;
    Worker worker;
    Team team;
    Pool pools[POOL_COUNT];
    Memory scratch[MAX_ARGUMENTS]; // where kernels find the arrays that they cannot use in place
    Slot slots[SLOT_COUNT];
    int next_slot;
    bool has_lent; // another library has had one of the engine's arrays, and may be using it
    bool is_profiled;
    Profile profile; // of the call under way
    double phase_start_ms;
};

// How long to wait for another thread's call. A destructor cannot raise KeyboardInterrupt, so it
// waits only briefly.
typedef enum { UNTIL_CTRL_C, BRIEFLY } Patience;

bool engine_check_usable(void);
bool engine_take_turn(Engine *engine, Patience patience);

// For a call that runs no kernel. engine_leave returns `ok`, unless leaving fails too.
bool engine_enter(Engine *engine, Patience patience);
bool engine_leave(Engine *engine, bool ok);

// Makes scratch[0] to scratch[count - 1] at least this large.
bool engine_reserve(Engine *engine, int count, const size_t bytes[]);

// Frees all the memory that is kept for later calls.
bool engine_free_spare(Engine *engine);

// The four moments of a call, which do nothing unless it is profiled.
void profile_begin(Engine *engine, bool is_profiled);
bool profile_kernel_starts(Engine *engine);
bool profile_kernel_ends(Engine *engine);
void profile_end(Engine *engine);
