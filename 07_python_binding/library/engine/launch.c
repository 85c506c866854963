// A user's kernel on a user's arrays: copy in, launch, copy out.
#include "engine/transfer.h"

typedef struct {
    Program *program;
    KernelCall call;
} Job;

static bool run(Engine *engine, void *job)
{
    Program *program = ((Job *)job)->program;
    KernelCall *call = &((Job *)job)->call;
    const KernelArray *arrays = call->arrays;
    Operand operands[MAX_ARGUMENTS];
    bool in_place[MAX_ARGUMENTS];
    size_t bytes[MAX_ARGUMENTS] = {0};
    int count = call->array_count;
    for (int i = 0; i < count; i++) {
        Matrix array = arrays[i].bytes;
        if (!transfer_await(engine, &array, 1))
            return false;
        in_place[i] = transfer_find_in_place(engine, array, &operands[i]);
        bytes[i] = in_place[i] ? 0 : matrix_bytes(array);
    }

    bool ok = engine_reserve(engine, count, bytes);
    for (int i = 0; i < count && ok; i++)
        if (!in_place[i]) {
            operands[i].span = (Span){engine->scratch[i].handle, 0, bytes[i]};
            ok = !arrays[i].is_read || transfer_in(engine, &engine->scratch[i], arrays[i].bytes);
        }
    for (int i = 0; i < call->launch.argument_count && ok; i++)
        if (call->launch.arguments[i].value_bytes == 0)
            call->launch.arguments[i].array = operands[call->array_of[i]].span;

    ok = ok && engine_goes_on(engine) && backend_order(engine->backend, UPLOADS, KERNELS) &&
         profile_kernel_starts(engine) && backend_launch(engine->backend, program, &call->launch) &&
         profile_kernel_ends(engine);
    for (int i = 0; i < count && ok; i++)
        if (!in_place[i] && arrays[i].is_written)
            ok = backend_order(engine->backend, KERNELS, DOWNLOADS) &&
                 transfer_out(engine, arrays[i].bytes, &engine->scratch[i]);
    return ok;
}

bool engine_launch(Engine *engine, Program *program, KernelCall *call, Profile *profile)
{
    Job job = {program, *call};
    return engine_run(engine, (Work){run, &job, sizeof job, profile});
}
