#include "metal/shim/calls.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local MetalErrorKind last_kind;
static _Thread_local char last_text[8192]; // a compiler's first errors are the ones that matter

const char *metal_error(void)
{
    return last_text;
}

MetalErrorKind metal_error_kind(void)
{
    return last_kind;
}

bool metal_fail(MetalErrorKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_text, sizeof last_text, format, arguments);
    va_end(arguments);
    last_kind = kind;
    return false;
}

const char *metal_text_of(id error)
{
    id string = error ? ASK(error, description) : NULL;
    const char *text = string ? ASK(string, utf8_string) : NULL;
    return text ? text : "Metal gave no reason";
}

void metal_release(void *object)
{
    AUTORELEASE_POOL;
    if (object)
        ASK(object, release);
}
