#include "support/basics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void sim_fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(NULL);
    flockfile(stderr); // for good, so that only one host thread gives its reason
    fputs("simcc: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(EXIT_FAILURE); // exit handlers would run on top of whatever went wrong
}

static void *require_memory(void *memory)
{
    if (!memory)
        sim_fatal("out of memory; use a smaller size, or build with --fast, which needs less");
    return memory;
}

void *sim_allocate(size_t count, size_t size)
{
    return require_memory(calloc(count ? count : 1, size));
}

void *sim_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    size_t larger = needed + *capacity + 8;
    char *grown = require_memory(realloc(items, larger * item_size));
    memset(grown + *capacity * item_size, 0, (larger - *capacity) * item_size);
    *capacity = larger;
    return grown;
}

bool sim_is_switched_on(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}
