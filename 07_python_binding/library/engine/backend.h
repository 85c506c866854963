// What the engine needs of a device. The folders cuda/, opencl/ and metal/ each implement it.
// One thread at a time uses a Backend, between backend_enter and backend_leave.
#pragma once

#include "engine/error.h"
#include "engine/layout.h"
#include "engine/matrix.h"

typedef struct Backend Backend;
typedef struct TensorCores TensorCores;

typedef struct {
    char name[256];
    char driver[256];
    const char *kind; // "gpu", "cpu" or "simulated"
    size_t memory_bytes;
    size_t shared_alignment; // not 0 where kernels can work on host memory, at such addresses
    bool pins_own_pages;     // its host memory is ordinary, so a forked child gets a copy
    size_t panel_bytes;      // the least copy that is worth a launch; 0 if the two cannot overlap
    bool hides_addresses;    // its own memory is known only by handles, which cannot be added to
    const TensorCores *tensor_cores; // or NULL
} DeviceInfo;

// With none, the error is ERROR_NO_DEVICE and says what to install.
bool backend_count(int *count);
bool backend_describe(int index, DeviceInfo *info);

// Leaves *backend for backend_close even when it fails.
bool backend_open(int index, Backend **backend);
bool backend_close(Backend *backend);
bool backend_enter(Backend *backend);
bool backend_leave(Backend *backend);

// Host memory is pinned, or shared. A device that shares memory is never asked for its own.
typedef enum { ON_HOST, ON_DEVICE } Side;

typedef struct {
    void *handle; // what the API calls it
    char *host;   // NULL on the device
    size_t bytes;
} Memory;

typedef struct {
    void *handle;
    size_t offset, bytes;
} Span;

bool backend_allocate(Backend *backend, Side side, size_t bytes, Memory *memory);
bool backend_free(Backend *backend, Memory memory);

// Everything below only queues work, unless it says that it waits.
typedef enum { UPLOADS, KERNELS, DOWNLOADS, QUEUE_COUNT } Queue;

bool backend_upload(Backend *backend, Span to, const void *from);
bool backend_download(Backend *backend, void *to, Span from);

// A mark is a place in a queue. One that was never set counts as reached.
enum { SLOT_COUNT = 4, MARK_HANDOVER = SLOT_COUNT, MARK_START, MARK_STOP, MARK_COUNT };

bool backend_mark(Backend *backend, Queue queue, int mark);
bool backend_wait(Backend *backend, int mark);
bool backend_elapsed_ms(Backend *backend, int from_mark, int to_mark, double *ms);
bool backend_finish(Backend *backend); // waits for all the queues

// What is put into `later` from now on runs after all that is in `earlier`.
bool backend_order(Backend *backend, Queue earlier, Queue later);

typedef struct {
    Span span;
    size_t ld, stride; // the floats from one row to the next, and from one matrix to the next
} Operand;

typedef struct {
    int m, n, k;
    float alpha, beta;
    Operand a, b, c;
    long count; // of products in the stack
} Product;

bool backend_multiply(Backend *backend, const Product *product);

// Chapter 09's method, for one product.
struct TensorCores {
    // *workspace_bytes is 0 for a shape on which the method would be slower.
    bool (*plan)(int m, int n, int k, size_t *workspace_bytes);
    // Waits for a pass over the inputs. If they are out of the method's range, it leaves c alone.
    bool (*multiply)(Backend *backend, const Product *product, void *workspace, bool *in_range);
};

// An array that another library uses: checks that it is on this device, and waits for its stream.
bool backend_adopt(Backend *backend, Matrix matrix);

// Both are on the device: addresses, or the handles of a device that hides them.
bool backend_restride(Backend *backend, void *to, void *from, const Layout *layout);

// Kernels that are compiled while the program runs. The caller frees the binary.
typedef struct Program Program;

typedef struct {
    char *data;
    size_t bytes;
} Binary;

enum { MAX_OPTIONS = 64, MAX_ARGUMENTS = 64, MAX_VALUE_BYTES = 64 };

typedef struct {
    const char *text, *name;
    const char *options[MAX_OPTIONS];
    int option_count;
} Source;

typedef struct {
    Span array;
    size_t value_bytes; // 0 for an array
    char value[MAX_VALUE_BYTES];
} Argument;

typedef struct {
    int dimensions;
    size_t threads[3], block[3]; // a block of zeros leaves the choice to the backend
    int argument_count;
    Argument arguments[MAX_ARGUMENTS];
} Launch;

bool backend_compile(Backend *backend, const Source *source, Binary *binary);
bool backend_load(Backend *backend, Binary binary, const char *name, Program **program);
bool backend_unload(Backend *backend, Program *program);
bool backend_launch(Backend *backend, Program *program, const Launch *launch);
