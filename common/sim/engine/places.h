// From a return address to a source line. Looked up only for reports, by the system's own tool.
#ifndef SIM_PLACES_H
#define SIM_PLACES_H

#include "support/text.h"

typedef struct {
    const char *file; // equal files have equal pointers
    int line;
    bool is_own; // in the program's own source, not in a library or a system header
} Place;

Place sim_place(const void *address);
// Looks up many addresses at the cost of one.
void sim_places_prepare(const void *const *addresses, size_t count);
// Like sim_place, but from inside a library goes up the current stack to the program's own code.
Place sim_own_place(const void *address);
// Adds the line's text, if the source can be read. Leaves out its indentation, and returns that.
size_t sim_add_source_line(Text *text, Place place);

static inline bool sim_same_place(Place a, Place b)
{
    return a.file == b.file && a.line == b.line;
}

#endif
