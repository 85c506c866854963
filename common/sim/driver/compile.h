// The commands that simcc gives to the host compiler. Each returns whether it succeeded.
#ifndef SIM_COMPILE_H
#define SIM_COMPILE_H

#include "driver/options.h"

typedef struct {
    const Options *options;
    const char *compiler;
    const char *home; // holds the headers and the runtime library
    bool is_clang;
} Toolchain;

Toolchain find_toolchain(const Options *options);

// `scratch` names a file that may be overwritten. With -E the result goes to `object`, if given.
bool compile(const Toolchain *tools, const char *source, const char *scratch, const char *object);
bool link_program(const Toolchain *tools, const Words *objects, const char *program);

#endif
