// CUDA's vector types, with CUDA's alignments.
#ifndef SIMCC_VECTORS_H
#define SIMCC_VECTORS_H

#define SIMCC_VECTOR(name, alignment, Element, parameters, ...)                                    \
    typedef struct __attribute__((aligned(alignment))) name {                                      \
        Element __VA_ARGS__;                                                                       \
    } name;                                                                                        \
    static SIMCC_INLINE name make_##name parameters                                                \
    {                                                                                              \
        name made = {__VA_ARGS__};                                                                 \
        return made;                                                                               \
    }
#define SIMCC_VECTORS(name, Element)                                                               \
    SIMCC_VECTOR(name##1, sizeof(Element), Element, (Element x), x)                                \
    SIMCC_VECTOR(name##2, 2 * sizeof(Element), Element, (Element x, Element y), x, y)              \
    SIMCC_VECTOR(name##3, sizeof(Element), Element, (Element x, Element y, Element z), x, y, z)    \
    SIMCC_VECTOR(name##4, sizeof(Element) < 4 ? 4 * sizeof(Element) : 16, Element,                 \
                 (Element x, Element y, Element z, Element w), x, y, z, w)

SIMCC_VECTORS(char, signed char)
SIMCC_VECTORS(uchar, unsigned char)
SIMCC_VECTORS(short, short)
SIMCC_VECTORS(ushort, unsigned short)
SIMCC_VECTORS(int, int)
SIMCC_VECTORS(uint, unsigned)
SIMCC_VECTORS(long, long)
SIMCC_VECTORS(ulong, unsigned long)
SIMCC_VECTORS(longlong, long long)
SIMCC_VECTORS(ulonglong, unsigned long long)
SIMCC_VECTORS(float, float)
SIMCC_VECTORS(double, double)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width), y(height), z(depth)
    {
    }
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z)
    {
    }
    constexpr operator uint3() const
    {
        return uint3{x, y, z};
    }
#endif
} dim3;

#endif
