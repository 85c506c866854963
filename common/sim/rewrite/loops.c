// Loops in device code tell the runtime of each iteration. That is how it groups a warp's
// accesses into requests, shares time among threads that spin, and notices a hang.
#include "rewrite/passes.h"

#include <stdlib.h>

// `for (...; ...; step)` usually ends by itself, and unchecked code is faster without the call.
static bool is_counted(const Source *source, int loop)
{
    return token_is(source, loop, "for") &&
           !token_is(source, token(source, loop + 1)->partner - 1, ";");
}

static void rewrite_loop(Source *source, int loop, int body)
{
    int last = statement_end(source, loop), body_last = statement_end(source, body);
    if (!last || !body_last || (!source->checked && is_counted(source, loop)))
        return;
    if (source->checked) {
        insert_before(source, loop,
                      "{ const unsigned long long simcc_loop_%d "
                      "__attribute__((cleanup(simcc_loop_leave), unused)) = simcc_loop_enter(); ",
                      loop);
        insert_after(source, last, " }");
    }
    // On the loop's own line, so that a hang is reported there.
    insert_after(source, body - 1, " { %s();", source->checked ? "simcc_loop_next" : "simcc_step");
    insert_after(source, body_last, " }");
}

void rewrite_loops(Source *source, const Declaration *function)
{
    int first = function->body, end = token(source, first)->partner;
    bool *ends_a_do = sim_allocate((size_t)(end - first), sizeof *ends_a_do);
    for (int at = first; at < end; at++) {
        if (token_is(source, at, "do")) {
            int closing_while = statement_end(source, at + 1) + 1;
            if (closing_while > first && closing_while < end)
                ends_a_do[closing_while - first] = true;
            rewrite_loop(source, at, at + 1);
        } else if (token_is(source, at, "for while") && !ends_a_do[at - first]) {
            rewrite_loop(source, at, skip(source, at + 1));
        } else if (token_is(source, at, "goto") && token_is(source, at + 2, ";")) {
            insert_before(source, at, "{ simcc_step(); ");
            insert_after(source, at + 2, " }");
        }
    }
    free(ends_a_do);
}
