#include "engine/transfer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STOP_MS = 300 };          // how long the worker has to stop, after Ctrl-C
enum { STACK_BYTES = 16 << 20 }; // compilers run on this thread

const char LOST_MESSAGE[] =
    "the device is still running the call that was interrupted, and nothing can stop it. The "
    "engine is lost until that call ends. If it never ends, restart Python";

// A copy of the work and its outcome, since the caller may leave before the worker does.
struct Call {
    Work work;
    Permit done;
    atomic_bool is_interrupted, is_left_running;
    atomic_int users; // the caller and the worker
    ErrorKind error;
    char message[ERROR_BYTES];
    Profile profile;
    max_align_t job[];
};

// For all the engines of this backend: they share a driver, which waits for that kernel too.
static atomic_int calls_left_running;

bool engine_is_lost(void)
{
    return calls_left_running > 0;
}

bool engine_goes_on(const Engine *engine)
{
    const Call *call = engine->worker.call;
    return !call || !call->is_interrupted || error_set(ERROR_INTERRUPTED, "the call was stopped");
}

bool engine_is_short(const Engine *engine, double flops, double bytes)
{
    return strcmp(engine->info.kind, "gpu") == 0 && flops / 1e11 + bytes / 1e9 < 0.3;
}

bool caller_hears_signals(void)
{
#ifdef __APPLE__
    return pthread_main_np();
#else
    return gettid() == getpid();
#endif
}

static bool perform(Engine *engine, Work work)
{
    if (!backend_enter(engine->backend))
        return false;
    profile_begin(engine, work.profile != NULL);
    // After an error too, since the device may still be using the arrays.
    bool ok = transfer_finish(engine, work.task(engine, work.job));
    profile_end(engine);
    if (work.profile)
        *work.profile = engine->profile;
    return backend_leave(engine->backend) && ok;
}

static void let_go(Call *call)
{
    if (--call->users > 0)
        return;
    calls_left_running -= call->is_left_running;
    permit_destroy(&call->done);
    free(call);
}

static void *serve(void *argument)
{
    Engine *engine = argument;
    Worker *worker = &engine->worker;
    for (permit_take(&worker->posted); worker->call; permit_take(&worker->posted)) {
        Call *call = worker->call;
        const char *message;
        if (!perform(engine, call->work)) {
            call->error = error_take(&message);
            snprintf(call->message, sizeof call->message, "%s", message);
        }
        worker->call = NULL;
        permit_give(&engine->turn);
        permit_give(&call->done);
        let_go(call);
    }
    return NULL;
}

static bool start(Engine *engine)
{
    pthread_attr_t attributes;
    must(pthread_attr_init(&attributes));
    must(pthread_attr_setstacksize(&attributes, STACK_BYTES));
    int status = pthread_create(&engine->worker.thread, &attributes, serve, engine);
    must(pthread_attr_destroy(&attributes));
    engine->worker.is_started = status == 0;
    return status == 0 || error_set(ERROR_DEVICE, "cannot start a thread: %s", strerror(status));
}

// The engine's turn goes to the worker with the call.
static Call *post(Engine *engine, Work work)
{
    if (!engine->worker.is_started && !start(engine))
        return NULL;
    Call *call = malloc(sizeof *call + work.job_bytes);
    if (!error_check_allocation(call))
        return NULL;
    *call = (Call){work, PERMIT_INITIALIZER(false), .users = 2};
    call->work.job = memcpy(call->job, work.job, work.job_bytes);
    call->work.profile = work.profile ? &call->profile : NULL;
    engine->worker.call = call;
    permit_give(&engine->worker.posted);
    return call;
}

// False if the call is still running some time after Ctrl-C.
static bool wait_for(Call *call)
{
    while (!call->is_interrupted) {
        if (permit_take_within(&call->done, LISTEN_MS))
            return true;
        call->is_interrupted = caller_was_interrupted();
    }
    return permit_take_within(&call->done, STOP_MS);
}

#ifdef __GLIBC__
// A driver's own exit handler may wait for the kernel, so end the process before it runs.
static void exit_if_lost(int status, void *unused)
{
    (void)unused;
    if (engine_is_lost()) {
        (void)fflush(NULL); // nobody is left to tell of a failure
        _exit(status);
    }
}
#endif

static bool leave_running(Call *call)
{
    calls_left_running++;
    call->is_left_running = true;
#ifdef __GLIBC__
    must(on_exit(exit_if_lost, NULL)); // the latest handler runs first
#endif
    return error_set(ERROR_LOST, "%s", LOST_MESSAGE);
}

static bool collect(Call *call, Work work)
{
    if (!wait_for(call))
        return leave_running(call);
    memcpy(work.job, call->job, work.job_bytes);
    if (work.profile)
        *work.profile = call->profile;
    if (call->is_interrupted)
        return error_set(ERROR_INTERRUPTED, "the call has ended");
    return call->error == ERROR_NONE || error_set(call->error, "%s", call->message);
}

bool engine_run(Engine *engine, Work work)
{
    if (!engine_take_turn(engine, UNTIL_CTRL_C))
        return false;
    bool needs_worker = !work.is_short && caller_hears_signals();
    Call *call = needs_worker ? post(engine, work) : NULL;
    if (call) {
        bool ok = collect(call, work);
        let_go(call);
        return ok;
    }
    bool ok = !needs_worker && perform(engine, work);
    permit_give(&engine->turn);
    return ok;
}

void worker_stop(Worker *worker)
{
    if (worker->is_started) {
        permit_give(&worker->posted);
        must(pthread_join(worker->thread, NULL));
    }
}
