// Metal's interface is Objective-C, where every call is a message sent by objc_msgSend. That
// function must be cast to the method's exact type: on arm64 a variadic call would put the
// arguments in the wrong place. So every message comes from this one table.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct objc_object *id;
typedef struct objc_selector *SEL;
typedef long NSInteger;
typedef unsigned long NSUInteger;
#ifdef __x86_64__
typedef signed char BOOL;
#else
typedef bool BOOL;
#endif
typedef struct MTLSize {
    NSUInteger width, height, depth;
} MTLSize;

id objc_getClass(const char *name);
SEL sel_registerName(const char *name);
void objc_msgSend(void);
void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *pool);
id MTLCreateSystemDefaultDevice(void);
id MTLCopyAllDevices(void);

#ifdef METAL_SIM // the simulator is also told the type, so that it can check it
#include <simcc/objc.h>
#define METHOD(Type, receiver, selector) SIMCC_METHOD(Type, receiver, selector)
#else
#define METHOD(Type, receiver, selector) ((Type)objc_msgSend)
#endif

// ASK sends a message that has no arguments, SEND one that has some.
#define SELECTOR(name) sel_registerName(name##_selector)
#define ASK(receiver, name)                                                                        \
    METHOD(name##_type, (id)(receiver), SELECTOR(name))((id)(receiver), SELECTOR(name))
#define SEND(receiver, name, ...)                                                                  \
    METHOD(name##_type, (id)(receiver), SELECTOR(name))((id)(receiver), SELECTOR(name), __VA_ARGS__)

#define MESSAGE(name, selector, Result, ...)                                                       \
    typedef Result (*name##_type)(__VA_ARGS__);                                                    \
    static const char name##_selector[] = selector

// We own what `new` messages return. Any other object lasts until its autorelease pool is popped.
// clang-format off
MESSAGE(retain,             "retain",                        id,           id, SEL);
MESSAGE(release,            "release",                       void,         id, SEL);
MESSAGE(responds_to,        "respondsToSelector:",           BOOL,         id, SEL, SEL);
MESSAGE(string_with_utf8,   "stringWithUTF8String:",         id,           id, SEL, const char *);
MESSAGE(utf8_string,        "UTF8String",                    const char *, id, SEL);
MESSAGE(array_count,        "count",                         NSUInteger,   id, SEL);
MESSAGE(object_at,          "objectAtIndex:",                id,           id, SEL, NSUInteger);
MESSAGE(description,        "localizedDescription",          id,           id, SEL);
MESSAGE(error_code,         "code",                          NSInteger,    id, SEL);

MESSAGE(device_name,        "name",                          id,           id, SEL);
MESSAGE(has_unified_memory, "hasUnifiedMemory",              BOOL,         id, SEL);
MESSAGE(max_buffer,         "maxBufferLength",               NSUInteger,   id, SEL);
MESSAGE(max_group_memory,   "maxThreadgroupMemoryLength",    NSUInteger,   id, SEL);
MESSAGE(working_set,        "recommendedMaxWorkingSetSize",  uint64_t,     id, SEL);
MESSAGE(new_queue,          "newCommandQueue",               id,           id, SEL);

MESSAGE(new_buffer,         "newBufferWithLength:options:",
        id, id, SEL, NSUInteger, NSUInteger);
MESSAGE(new_buffer_copy,    "newBufferWithBytes:length:options:",
        id, id, SEL, const void *, NSUInteger, NSUInteger);
MESSAGE(new_buffer_no_copy, "newBufferWithBytesNoCopy:length:options:deallocator:",
        id, id, SEL, void *, NSUInteger, NSUInteger, id);
MESSAGE(buffer_contents,    "contents",                      void *,       id, SEL);
MESSAGE(buffer_length,      "length",                        NSUInteger,   id, SEL);

MESSAGE(new_object,         "new",                           id,           id, SEL);
MESSAGE(set_language,       "setLanguageVersion:",           void,         id, SEL, NSUInteger);
MESSAGE(set_fast_math,      "setFastMathEnabled:",           void,         id, SEL, BOOL);
MESSAGE(set_math_mode,      "setMathMode:",                  void,         id, SEL, NSInteger);
MESSAGE(set_math_functions, "setMathFloatingPointFunctions:", void,        id, SEL, NSInteger);
MESSAGE(new_library,        "newLibraryWithSource:options:error:",
        id, id, SEL, id, id, id *);
MESSAGE(new_function,       "newFunctionWithName:",          id,           id, SEL, id);
MESSAGE(new_pipeline,       "newComputePipelineStateWithFunction:error:",
        id, id, SEL, id, id *);
MESSAGE(max_threads,        "maxTotalThreadsPerThreadgroup", NSUInteger,   id, SEL);
MESSAGE(execution_width,    "threadExecutionWidth",          NSUInteger,   id, SEL);
MESSAGE(static_memory,      "staticThreadgroupMemoryLength", NSUInteger,   id, SEL);

MESSAGE(command_buffer,     "commandBuffer",                 id,           id, SEL);
MESSAGE(compute_encoder,    "computeCommandEncoder",         id,           id, SEL);
MESSAGE(blit_encoder,       "blitCommandEncoder",            id,           id, SEL);
MESSAGE(commit,             "commit",                        void,         id, SEL);
MESSAGE(wait_until_done,    "waitUntilCompleted",            void,         id, SEL);
MESSAGE(work_status,        "status",                        NSUInteger,   id, SEL);
MESSAGE(work_error,         "error",                         id,           id, SEL);
MESSAGE(gpu_start_time,     "GPUStartTime",                  double,       id, SEL);
MESSAGE(gpu_end_time,       "GPUEndTime",                    double,       id, SEL);

MESSAGE(set_pipeline,       "setComputePipelineState:",      void,         id, SEL, id);
MESSAGE(set_buffer,         "setBuffer:offset:atIndex:",
        void, id, SEL, id, NSUInteger, NSUInteger);
MESSAGE(set_bytes,          "setBytes:length:atIndex:",
        void, id, SEL, const void *, NSUInteger, NSUInteger);
MESSAGE(set_group_memory,   "setThreadgroupMemoryLength:atIndex:",
        void, id, SEL, NSUInteger, NSUInteger);
MESSAGE(dispatch_groups,    "dispatchThreadgroups:threadsPerThreadgroup:",
        void, id, SEL, MTLSize, MTLSize);
MESSAGE(dispatch_threads,   "dispatchThreads:threadsPerThreadgroup:",
        void, id, SEL, MTLSize, MTLSize);
MESSAGE(copy_buffer,        "copyFromBuffer:sourceOffset:toBuffer:destinationOffset:size:",
        void, id, SEL, id, NSUInteger, id, NSUInteger, NSUInteger);
MESSAGE(end_encoding,       "endEncoding",                   void,         id, SEL);
// clang-format on
