#include "engine/transfer.h"

enum { SLOT_BYTES = 4 << 20 };

bool transfer_await(Engine *engine, const Matrix matrices[], int count)
{
    bool all_is_done = false;
    for (int i = 0; i < count; i++) {
        Matrix matrix = matrices[i];
        bool is_ours = matrix.stream == NO_STREAM;
        if (!matrix.on_device || matrix_bytes(matrix) == 0 ||
            (is_ours && (all_is_done || !engine->has_lent)))
            continue;
        matrix.stream = is_ours ? ANY_STREAM : matrix.stream;
        if (!backend_adopt(engine->backend, matrix))
            return false;
        all_is_done |= matrix.stream == ANY_STREAM;
    }
    return true;
}

static const Block *find_pinned(const Engine *engine, Matrix matrix)
{
    return pool_find(&engine->pools[PINNED_POOL], matrix);
}

bool transfer_find_in_place(const Engine *engine, Matrix matrix, Operand *operand)
{
    size_t bytes = matrix_bytes(matrix), alignment = engine->info.shared_alignment;
    if (bytes == 0)
        return false;
    if (matrix.on_device) {
        size_t ld = matrix.rows > 1 ? matrix.row_stride / matrix.item_bytes : matrix.columns;
        *operand = (Operand){{matrix.data, 0, bytes}, ld};
        return matrix_has_dense_rows(matrix);
    }
    const Block *block = alignment ? find_pinned(engine, matrix) : NULL;
    if (!block || (uintptr_t)matrix.data % alignment != 0)
        return false;
    Span span = {block->memory.handle, matrix.data - block->memory.host, bytes};
    *operand = (Operand){span, matrix.columns};
    return true;
}

static bool stage(Engine *engine, Matrix to, Matrix from)
{
    if (!engine_goes_on(engine))
        return false;
    team_copy(&engine->team, to, from);
    engine->profile.staged_bytes += matrix_bytes(to);
    return true;
}

// A matrix crosses the bus in chunks that fit a slot: whole rows, or parts of one very long row.
typedef struct {
    Matrix part;
    Span span; // the same elements on the device
    int slot;
} Chunk;

static bool find_chunk(Matrix matrix, Span whole, ptrdiff_t index, Chunk *chunk)
{
    ptrdiff_t items = SLOT_BYTES / matrix.item_bytes;
    ptrdiff_t columns = matrix.columns < items ? matrix.columns : items, rows = items / columns;
    ptrdiff_t across = (matrix.columns + columns - 1) / columns;
    ptrdiff_t row = index / across * rows, column = index % across * columns;
    if (row >= matrix.rows)
        return false;
    chunk->part = matrix_part(matrix, row, rows, column, columns);
    size_t offset = (row * matrix.columns + column) * matrix.item_bytes;
    chunk->span = (Span){whole.handle, whole.offset + offset, matrix_bytes(chunk->part)};
    return true;
}

// Waits until the device has done with a slot. If that was a download, the host then delivers it.
static bool empty_slot(Engine *engine, int index)
{
    Slot *slot = &engine->slots[index];
    Matrix to = slot->delivery;
    slot->delivery.data = NULL;
    return backend_wait(engine->backend, index) &&
           (!to.data || stage(engine, to, matrix_dense(slot->memory.host, to)));
}

// The slots take turns.
static bool claim_slot(Engine *engine, Chunk *chunk)
{
    chunk->slot = engine->next_slot;
    engine->next_slot = (chunk->slot + 1) % SLOT_COUNT;
    Memory *memory = &engine->slots[chunk->slot].memory;
    return memory->handle ? empty_slot(engine, chunk->slot)
                          : backend_allocate(engine->backend, ON_HOST, SLOT_BYTES, memory);
}

// While one chunk crosses the bus, the host fills the next slot.
static bool stage_in(Engine *engine, Span to, Matrix from)
{
    Chunk chunk;
    for (ptrdiff_t i = 0; find_chunk(from, to, i, &chunk); i++) {
        if (!claim_slot(engine, &chunk))
            return false;
        char *slot = engine->slots[chunk.slot].memory.host;
        if (!stage(engine, matrix_dense(slot, chunk.part), chunk.part) ||
            !backend_upload(engine->backend, chunk.span, slot) ||
            !backend_mark(engine->backend, UPLOADS, chunk.slot))
            return false;
    }
    return true;
}

// A chunk stays in its slot until the slot is needed again, so the host seldom waits for the bus.
static bool stage_out(Engine *engine, Matrix to, Span from)
{
    Chunk chunk;
    for (ptrdiff_t i = 0; find_chunk(to, from, i, &chunk); i++) {
        if (!claim_slot(engine, &chunk))
            return false;
        Slot *slot = &engine->slots[chunk.slot];
        slot->delivery = chunk.part;
        if (!backend_download(engine->backend, slot->memory.host, chunk.span) ||
            !backend_mark(engine->backend, DOWNLOADS, chunk.slot))
            return false;
    }
    return true;
}

bool transfer_finish(Engine *engine, bool ok)
{
    for (int turn = 0; turn < SLOT_COUNT; turn++) {
        int index = (engine->next_slot + turn) % SLOT_COUNT;
        Matrix *delivery = &engine->slots[index].delivery;
        ok = ok && (!delivery->data || empty_slot(engine, index));
        delivery->data = NULL; // after an error too: the next call must not write to this array
    }
    return backend_finish(engine->backend) && ok;
}

// Floats, from one layout on the device to another.
static bool restride(Backend *backend, Matrix to, Matrix from)
{
    Layout layout = {sizeof(float), to.rows * to.columns, .axis_count = 2};
    layout.axes[0] = (Axis){to.rows, to.row_stride, from.row_stride};
    layout.axes[1] = (Axis){to.columns, to.column_stride, from.column_stride};
    return backend_restride(backend, to.data, from.data, &layout);
}

bool transfer_in(Engine *engine, const Memory *scratch, Matrix from)
{
    Backend *backend = engine->backend;
    Span to = {scratch->handle, 0, matrix_bytes(from)};
    if (to.bytes == 0)
        return true;
    if (from.on_device)
        return restride(backend, matrix_dense(to.handle, from), from);
    if (scratch->host)
        return stage(engine, matrix_dense(scratch->host, from), from);
    return find_pinned(engine, from) ? backend_upload(backend, to, from.data)
                                     : stage_in(engine, to, from);
}

bool transfer_out(Engine *engine, Matrix to, const Memory *scratch)
{
    Backend *backend = engine->backend;
    Span from = {scratch->handle, 0, matrix_bytes(to)};
    if (from.bytes == 0)
        return true;
    if (to.on_device)
        return restride(backend, to, matrix_dense(from.handle, to));
    if (scratch->host)
        return backend_finish(backend) && stage(engine, to, matrix_dense(scratch->host, to));
    return find_pinned(engine, to) ? backend_download(backend, to.data, from)
                                   : stage_out(engine, to, from);
}
