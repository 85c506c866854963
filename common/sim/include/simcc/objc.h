// How a C program sends a message on the simulator. A real objc_msgSend cannot know what type its
// caller took it for; here the type comes along, and must be the method's.
#ifndef SIMCC_OBJC_H
#define SIMCC_OBJC_H

#include <stdint.h>

struct objc_object;
struct objc_selector;
struct MTLSize;

#ifdef __x86_64__
typedef signed char SimccBool;
#else
typedef _Bool SimccBool;
#endif
typedef struct objc_object *SimccId;
typedef unsigned long SimccU;
typedef void (*SimccMethod)(void);

// clang-format off
#define SIMCC_TAKES(Result, ...)                                                                   \
    Result (*)(SimccId, struct objc_selector *, __VA_ARGS__): #Result " (" #__VA_ARGS__ ")"
#define SIMCC_GIVES(Result) Result (*)(SimccId, struct objc_selector *): #Result " ()"

// uint64_t is NSUInteger's twin on macOS, and the very same type on Linux.
#define SIMCC_SIGNATURE(method) _Generic((method),                                                 \
    SIMCC_GIVES(void), SIMCC_GIVES(SimccId), SIMCC_GIVES(SimccBool), SIMCC_GIVES(SimccU),          \
    SIMCC_GIVES(long), SIMCC_GIVES(double), SIMCC_GIVES(void *), SIMCC_GIVES(const char *),        \
    unsigned long long (*)(SimccId, struct objc_selector *): "SimccU ()",                          \
    SIMCC_TAKES(SimccBool, struct objc_selector *),                                                \
    SIMCC_TAKES(SimccId, const char *),                                                            \
    SIMCC_TAKES(SimccId, SimccU),                                                                  \
    SIMCC_TAKES(SimccId, SimccId),                                                                 \
    SIMCC_TAKES(SimccId, SimccU, SimccU),                                                          \
    SIMCC_TAKES(SimccId, SimccId, SimccId *),                                                      \
    SIMCC_TAKES(SimccId, SimccId, SimccId, SimccId *),                                             \
    SIMCC_TAKES(SimccId, const void *, SimccU, SimccU),                                            \
    SIMCC_TAKES(SimccId, void *, SimccU, SimccU, SimccId),                                         \
    SIMCC_TAKES(void, SimccId),                                                                    \
    SIMCC_TAKES(void, SimccBool),                                                                  \
    SIMCC_TAKES(void, SimccU),                                                                     \
    SIMCC_TAKES(void, long),                                                                       \
    SIMCC_TAKES(void, SimccU, SimccU),                                                             \
    SIMCC_TAKES(void, SimccId, SimccU, SimccU),                                                    \
    SIMCC_TAKES(void, const void *, SimccU, SimccU),                                               \
    SIMCC_TAKES(void, struct MTLSize, struct MTLSize),                                             \
    SIMCC_TAKES(void, SimccId, SimccU, SimccId, SimccU, SimccU),                                   \
    default: "a type that no method has")
// clang-format on

SimccMethod simcc_find_method(SimccId receiver, struct objc_selector *selector,
                              const char *signature);

#define SIMCC_METHOD(Type, receiver, selector)                                                     \
    ((Type)simcc_find_method(receiver, selector, SIMCC_SIGNATURE((Type)0)))

#endif
