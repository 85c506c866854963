// Ending the program with one message and the exit status that scripts rely on.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum { EXIT_WRONG = 1, EXIT_USAGE = 2, EXIT_NO_DEVICE = 77 };

__attribute__((noreturn, format(printf, 2, 3))) void fail(int status, const char *format, ...);

#ifdef __cplusplus
}
#endif
