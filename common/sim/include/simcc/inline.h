#ifndef SIMCC_INLINE
// Inlined even at -O0, so that a finding names the caller's line.
#define SIMCC_INLINE inline __attribute__((always_inline))
#endif
