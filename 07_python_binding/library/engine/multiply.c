// A product from host memory to host memory. B goes first, then A in panels of rows, each of which
// is enough for the same rows of C. So the host, both directions of the bus and the GPU all work:
//
//     host       B B B B A0 A1 A2 A3
//     uploads      B B B B  A0 A1 A2 A3
//     kernels                  C0 C1 C2 C3
//     downloads                   C0 C1 C2 C3
#include "core/size.h"
#include "engine/transfer.h"

enum { A, B, C, MATRIX_COUNT };
enum { WORKSPACE, ALL_OF_B, FIRST_PANEL }; // places in the engine's scratch memory

enum { MAX_PANELS = 8, PANEL_STEP = 256 }; // a panel is a whole number of the kernel's tiles

typedef struct {
    Engine *engine;
    const Multiplication *q;
    Matrix matrices[MATRIX_COUNT];
    Operand operands[MATRIX_COUNT]; // of those that are in place
    bool in_place[MATRIX_COUNT];
    ptrdiff_t panel_rows;
    size_t tensor_bytes; // the workspace of the tensor method; 0 for the ordinary method
    bool in_range;       // false once the tensor method has refused a panel
} Job;

static bool is_hidden(const Job *job, int which)
{
    return job->engine->info.hides_addresses && job->matrices[which].on_device;
}

static bool overlaps_an_input(const Job *job, int which)
{
    const Matrix *matrices = job->matrices;
    bool overlaps = false;
    for (int i = A; i < which; i++)
        overlaps |= is_hidden(job, i) || is_hidden(job, which)
                        ? matrices[which].data == matrices[i].data
                        : matrix_may_overlap(matrices[which], matrices[i]);
    return overlaps;
}

static ptrdiff_t rows_per_panel(const Job *job)
{
    Matrix a = job->matrices[A], c = job->matrices[C];
    size_t moved = (a.on_device ? 0 : matrix_bytes(a)) + (c.on_device ? 0 : matrix_bytes(c));
    size_t least = job->engine->info.panel_bytes, panels = least ? moved / least : 1;
    if (panels > MAX_PANELS)
        panels = MAX_PANELS;
    // A panel of C must not come back over rows that are still to be read.
    // The tensor method may refuse a later panel, and then the old C is read again.
    bool can_be_cut = job->q->count == 1 && !is_hidden(job, A) && !is_hidden(job, C) &&
                      !overlaps_an_input(job, C) && !(job->tensor_bytes && job->q->beta != 0);
    if (panels < 2 || !can_be_cut || job->engine->is_profiled)
        return MAX_SIDE;
    return (c.rows + panels * PANEL_STEP - 1) / (panels * PANEL_STEP) * PANEL_STEP;
}

static int panel_count(const Job *job)
{
    return (job->matrices[C].rows + job->panel_rows - 1) / job->panel_rows;
}

// Some rows of A or C, or all of B.
static Matrix rows_of(const Job *job, int which, int panel)
{
    Matrix whole = job->matrices[which];
    ptrdiff_t rows = job->panel_rows;
    return which == B ? whole : matrix_part(whole, panel * rows, rows, 0, whole.columns);
}

// Each panel has scratch memory of its own, since OpenCL lets only one queue at a time use a
// buffer.
static int scratch_index(int which, int panel)
{
    return which == B ? ALL_OF_B : FIRST_PANEL + 2 * panel + (which == C);
}

static bool place_matrices(Job *job)
{
    for (int i = A; i <= C; i++) {
        Matrix matrix = job->matrices[i];
        // C must not overwrite an input, and OpenCL forbids two buffers over the same host memory.
        bool may_alias = i == B && matrix.on_device;
        job->in_place[i] = transfer_find_in_place(job->engine, matrix, &job->operands[i]) &&
                           (may_alias || !overlaps_an_input(job, i));
    }
    size_t bytes[FIRST_PANEL + 2 * MAX_PANELS] = {[WORKSPACE] = job->tensor_bytes};
    for (int panel = 0; panel < panel_count(job); panel++)
        for (int i = A; i <= C; i++)
            bytes[scratch_index(i, panel)] =
                job->in_place[i] ? 0 : matrix_bytes(rows_of(job, i, panel));
    return engine_reserve(job->engine, FIRST_PANEL + 2 * panel_count(job), bytes);
}

static const Memory *scratch_of(const Job *job, int which, int panel)
{
    return &job->engine->scratch[scratch_index(which, panel)];
}

// Where the kernel finds a panel.
static Operand operand_of(const Job *job, int which, int panel)
{
    Matrix rows = rows_of(job, which, panel);
    Operand operand = {{scratch_of(job, which, panel)->handle}, rows.columns};
    if (job->in_place[which]) {
        operand = job->operands[which];
        operand.span.offset += rows.data - job->matrices[which].data;
    }
    operand.span.bytes = matrix_bytes(rows);
    return operand;
}

static Product product_of(const Job *job, int panel)
{
    const Multiplication *q = job->q;
    long m = rows_of(job, C, panel).rows / q->count, k = q->a.columns;
    Operand a = operand_of(job, A, panel), b = operand_of(job, B, 0), c = operand_of(job, C, panel);
    a.stride = q->a.rows == q->c.rows ? m * a.ld : 0;
    b.stride = k * b.ld;
    c.stride = m * c.ld;
    return (Product){m, q->c.columns, k, q->alpha, q->beta, a, b, c, q->count};
}

static bool send(const Job *job, int which, int panel)
{
    return job->in_place[which] ||
           transfer_in(job->engine, scratch_of(job, which, panel), rows_of(job, which, panel));
}

static bool fetch(const Job *job, int panel)
{
    return job->in_place[C] ||
           transfer_out(job->engine, rows_of(job, C, panel), scratch_of(job, C, panel));
}

static bool send_inputs(const Job *job, int panel)
{
    if (job->in_place[A] && job->in_place[B] && job->in_place[C])
        return true;
    return (panel > 0 || send(job, B, 0)) && send(job, A, panel) &&
           (job->q->beta == 0 || send(job, C, panel)) &&
           backend_order(job->engine->backend, UPLOADS, KERNELS);
}

static bool multiply_panel(Job *job, int panel)
{
    Engine *engine = job->engine;
    Product product = product_of(job, panel);
    if (!job->tensor_bytes)
        return backend_multiply(engine->backend, &product);
    return engine->info.tensor_cores->multiply(engine->backend, &product,
                                               engine->scratch[WORKSPACE].handle, &job->in_range);
}

static bool multiply_in_panels(Job *job, size_t tensor_bytes)
{
    Engine *engine = job->engine;
    job->tensor_bytes = tensor_bytes;
    job->in_range = true;
    job->panel_rows = rows_per_panel(job);
    bool ok = place_matrices(job);
    for (int panel = 0; panel < panel_count(job) && ok; panel++) {
        ok = send_inputs(job, panel) && profile_kernel_starts(engine) &&
             multiply_panel(job, panel) && profile_kernel_ends(engine) && engine_goes_on(engine);
        if (!job->in_range) // the scratch memory is about to be used again
            return transfer_finish(engine, ok);
        // A fetch may wait for its panel. So it comes one panel late, when the GPU has more to do.
        ok = ok && (panel == 0 || fetch(job, panel - 1)) &&
             (job->in_place[C] || backend_order(engine->backend, KERNELS, DOWNLOADS));
    }
    return ok && fetch(job, panel_count(job) - 1);
}

// If any panel is out of range, it is not done: all of a result comes from one method.
static bool try_tensor_cores(Job *job, bool *is_done)
{
    const Multiplication *q = job->q;
    size_t bytes = 0;
    if (q->count == 1 && q->b.rows > 0 &&
        !job->engine->info.tensor_cores->plan(q->c.rows, q->c.columns, q->b.rows, &bytes))
        return false;
    bool ok = bytes == 0 || multiply_in_panels(job, bytes);
    *is_done = bytes > 0 && job->in_range;
    return ok;
}

static bool check_side(Matrix matrix)
{
    return (matrix.rows <= MAX_SIDE && matrix.columns <= MAX_SIDE) ||
           error_set(ERROR_MEMORY, "a matrix of %td x %td is too large: a side is at most %d",
                     matrix.rows, matrix.columns, MAX_SIDE);
}

static bool multiply(Engine *engine, void *multiplication)
{
    const Multiplication *q = multiplication;
    if (q->tries_tensor_cores && !engine->info.tensor_cores)
        return error_set(ERROR_ARGUMENT,
                         "method='tensor' needs NVIDIA's tensor cores, which only the backends "
                         "cuda and cuda-sim can use. Leave method out, or choose one of those");
    if (q->c.rows == 0 || q->c.columns == 0)
        return true;
    Job job = {engine, q, {q->a, q->b, q->c}};
    bool is_done = false;
    return check_side(q->a) && check_side(q->b) && check_side(q->c) &&
           transfer_await(engine, job.matrices, MATRIX_COUNT) &&
           (!q->tries_tensor_cores || try_tensor_cores(&job, &is_done)) &&
           (is_done || multiply_in_panels(&job, 0));
}

bool engine_multiply(Engine *engine, Multiplication q, Profile *profile)
{
    double flops = 2.0 * q.c.rows * q.c.columns * q.a.columns;
    double bytes = (double)matrix_bytes(q.a) + matrix_bytes(q.b) + matrix_bytes(q.c);
    bool is_short = engine_is_short(engine, flops, bytes);
    return engine_run(engine, (Work){multiply, &q, sizeof q, profile, is_short});
}
