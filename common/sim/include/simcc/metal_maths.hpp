// MSL's maths, for scalars and vectors.
#pragma once
#pragma GCC system_header

#include "metal_vectors.hpp"

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define MAXFLOAT __FLT_MAX__
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define INT_MAX __INT_MAX__
#define INT_MIN (-__INT_MAX__ - 1)
#define UINT_MAX 0xffffffffu
#define M_PI_F 3.14159265358979323846f
#define M_E_F 2.71828182845904523536f

namespace metal
{
using simcc::Vector;
template <class Element, int width> using vec = Vector<Element, width>;

// Mixed arguments, as in min(int, uint), are refused here as they are by Apple's overloads.
#define SIMCC_OF_1(Result, name, Type, expression)                                                 \
    SIMCC_INLINE Result name(Type a)                                                               \
    {                                                                                              \
        return expression;                                                                         \
    }                                                                                              \
    template <int width> SIMCC_INLINE vec<Result, width> name(vec<Type, width> a)                  \
    {                                                                                              \
        SIMCC_EACH_LANE(Result, name(a[i]))                                                        \
    }
#define SIMCC_LIKE_A(Type) typename simcc::Same<vec<Type, width>>::type
#define SIMCC_OF_2(name, Type, expression)                                                         \
    SIMCC_INLINE Type name(Type a, Type b)                                                         \
    {                                                                                              \
        return expression;                                                                         \
    }                                                                                              \
    template <int width>                                                                           \
    SIMCC_INLINE vec<Type, width> name(vec<Type, width> a, SIMCC_LIKE_A(Type) b)                   \
    {                                                                                              \
        SIMCC_EACH_LANE(Type, name(a[i], b[i]))                                                    \
    }
#define SIMCC_OF_3(name, Type, expression)                                                         \
    SIMCC_INLINE Type name(Type a, Type b, Type c)                                                 \
    {                                                                                              \
        return expression;                                                                         \
    }                                                                                              \
    template <int width>                                                                           \
    SIMCC_INLINE vec<Type, width> name(vec<Type, width> a, SIMCC_LIKE_A(Type) b,                   \
                                       SIMCC_LIKE_A(Type) c)                                       \
    {                                                                                              \
        SIMCC_EACH_LANE(Type, name(a[i], b[i], c[i]))                                              \
    }
#define SIMCC_AS_IN_C_1(name) SIMCC_OF_1(float, name, float, __builtin_##name##f(a))
#define SIMCC_AS_IN_C_2(name) SIMCC_OF_2(name, float, __builtin_##name##f(a, b))
#define SIMCC_INTEGER(Type)                                                                        \
    SIMCC_OF_1(Type, abs, Type, a < 0 ? -a : a)                                                    \
    SIMCC_OF_2(min, Type, b < a ? b : a)                                                           \
    SIMCC_OF_2(max, Type, a < b ? b : a)                                                           \
    SIMCC_OF_3(clamp, Type, min(max(a, b), c))

// clang-format off
SIMCC_AS_IN_C_1(sqrt) SIMCC_AS_IN_C_1(fabs) SIMCC_AS_IN_C_1(floor) SIMCC_AS_IN_C_1(ceil)
SIMCC_AS_IN_C_1(round) SIMCC_AS_IN_C_1(rint) SIMCC_AS_IN_C_1(trunc) SIMCC_AS_IN_C_1(exp)
SIMCC_AS_IN_C_1(exp2) SIMCC_AS_IN_C_1(log) SIMCC_AS_IN_C_1(log2) SIMCC_AS_IN_C_1(log10)
SIMCC_AS_IN_C_1(sin) SIMCC_AS_IN_C_1(cos) SIMCC_AS_IN_C_1(tan) SIMCC_AS_IN_C_1(asin)
SIMCC_AS_IN_C_1(acos) SIMCC_AS_IN_C_1(atan) SIMCC_AS_IN_C_1(sinh) SIMCC_AS_IN_C_1(cosh)
SIMCC_AS_IN_C_1(tanh)
SIMCC_AS_IN_C_2(pow) SIMCC_AS_IN_C_2(fmin) SIMCC_AS_IN_C_2(fmax) SIMCC_AS_IN_C_2(fmod)
SIMCC_AS_IN_C_2(atan2) SIMCC_AS_IN_C_2(copysign)
SIMCC_INTEGER(short) SIMCC_INTEGER(ushort) SIMCC_INTEGER(int) SIMCC_INTEGER(uint)
SIMCC_INTEGER(long) SIMCC_INTEGER(ulong)
SIMCC_OF_1(float, abs, float, fabs(a))
SIMCC_OF_1(float, rsqrt, float, 1 / sqrt(a))
SIMCC_OF_1(bool, isnan, float, __builtin_isnan(a))
SIMCC_OF_1(bool, isinf, float, __builtin_isinf(a))
SIMCC_OF_1(bool, isfinite, float, __builtin_isfinite(a))
SIMCC_OF_1(uint, popcount, uint, __builtin_popcount(a))
SIMCC_OF_2(min, float, fmin(a, b))
SIMCC_OF_2(max, float, fmax(a, b))
SIMCC_OF_3(clamp, float, fmin(fmax(a, b), c))
SIMCC_OF_3(fma, float, __builtin_fmaf(a, b, c))
SIMCC_OF_3(mix, float, a + (b - a) * c)

template <int width> SIMCC_INLINE float dot(vec<float, width> a, vec<float, width> b)
// clang-format on
{
    float sum = 0;
    for (int i = 0; i < width; i++)
        sum += a[i] * b[i];
    return sum;
}

template <int width> SIMCC_INLINE bool any(vec<bool, width> a)
{
    bool found = false;
    for (int i = 0; i < width; i++)
        found |= a[i];
    return found;
}

template <int width> SIMCC_INLINE bool all(vec<bool, width> a)
{
    return !any(a == false);
}

template <class Value> SIMCC_INLINE Value select(Value a, Value b, bool takes_b)
{
    return takes_b ? b : a;
}

namespace precise = metal;
namespace fast = metal;
} // namespace metal
