// An engine's memory: the scratch that calls reuse, and the blocks that it hands to Python.
#include "engine/state.h"

static bool free_each(Engine *engine, Memory memories[], int count)
{
    bool ok = true;
    for (int i = 0; i < count; i++) {
        ok &= !memories[i].handle || backend_free(engine->backend, memories[i]);
        memories[i] = (Memory){0};
    }
    return ok;
}

bool engine_free_spare(Engine *engine)
{
    bool ok = free_each(engine, engine->scratch, MAX_ARGUMENTS);
    for (int i = 0; i < SLOT_COUNT; i++)
        ok &= free_each(engine, &engine->slots[i].memory, 1);
    for (PoolKind kind = 0; kind < POOL_COUNT; kind++)
        ok &= pool_trim(&engine->pools[kind]);
    return ok;
}

// After a failure: what earlier calls left behind may be in the way, so try once more without it.
static bool make_room(Engine *engine)
{
    const char *message;
    error_take(&message);
    return engine_free_spare(engine);
}

static bool grow_scratch(Engine *engine, int count, const size_t bytes[])
{
    Side side = engine->info.shared_alignment ? ON_HOST : ON_DEVICE;
    for (int i = 0; i < count; i++) {
        Memory *memory = &engine->scratch[i];
        if (memory->handle && memory->bytes >= bytes[i])
            continue;
        if (!free_each(engine, memory, 1) ||
            !backend_allocate(engine->backend, side, bytes[i] ? bytes[i] : 1, memory))
            return false;
    }
    return true;
}

bool engine_reserve(Engine *engine, int count, const size_t bytes[])
{
    double needed = 0;
    for (int i = 0; i < count; i++)
        needed += (double)bytes[i];
    if (needed > (double)engine->info.memory_bytes)
        return error_set(ERROR_MEMORY, "the arrays need %.1f GB, and %s has %.1f GB", needed / 1e9,
                         engine->info.name, (double)engine->info.memory_bytes / 1e9);
    bool ok = grow_scratch(engine, count, bytes) ||
              (make_room(engine) && grow_scratch(engine, count, bytes));
    if (!ok)
        free_each(engine, engine->scratch, MAX_ARGUMENTS);
    return ok;
}

// A result may be passed to a forked child, which would share a driver's pages with its parent.
static PoolKind pool_for(const Engine *engine, Purpose purpose)
{
    if (purpose == FOR_DEVICE_ARRAY && !engine->info.shared_alignment)
        return DEVICE_POOL;
    return purpose == FOR_RESULT && !engine->info.pins_own_pages ? ORDINARY_POOL : PINNED_POOL;
}

bool engine_allocate(Engine *engine, size_t bytes, Purpose purpose, Block **block)
{
    *block = NULL;
    if (!engine_enter(engine, UNTIL_CTRL_C))
        return false;
    Pool *pool = &engine->pools[pool_for(engine, purpose)];
    bool ok = (purpose == FOR_RESULT && !pool_can_spare(pool, bytes)) ||
              pool_take(pool, bytes, block) || (make_room(engine) && pool_take(pool, bytes, block));
    return engine_leave(engine, ok);
}

bool engine_free(Engine *engine, Block *block)
{
    Pool *pool = block->pool;
    pool_give_back(block); // if the engine is busy or lost, it will find the block later
    return engine_enter(engine, BRIEFLY) && engine_leave(engine, pool_free_excess(pool));
}
