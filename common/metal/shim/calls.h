// What every function of the shim shares: an autorelease pool, and a way to fail.
#pragma once

#include "metal/metal.h"
#include "metal/shim/messages.h"

typedef void *Pool;

static inline void pop_pool(Pool *pool)
{
    objc_autoreleasePoolPop(*pool);
}

// Objective-C's @autoreleasepool, to the end of the enclosing block.
#define AUTORELEASE_POOL                                                                           \
    Pool pool __attribute__((cleanup(pop_pool), unused)) = objc_autoreleasePoolPush()

// Sets what metal_error() says, and returns false.
__attribute__((format(printf, 2, 3))) bool metal_fail(MetalErrorKind kind, const char *format, ...);

// An NSError's text. It lasts as long as the pool.
const char *metal_text_of(id error);

// Whether the command buffer can still take commands. If not, it fails.
bool metal_is_open(MetalCommandBuffer *commands);
