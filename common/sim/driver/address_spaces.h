// MSL's address spaces are types, and the host's compiler never sees them. clang's C++ for OpenCL
// has the same four, so it type-checks a .metal file too.
#ifndef SIM_ADDRESS_SPACES_H
#define SIM_ADDRESS_SPACES_H

#include "driver/compile.h"

// Prints each mismatch. Without clang nothing is checked, and the result is true.
bool address_spaces_agree(const Toolchain *tools, const char *source);

#endif
