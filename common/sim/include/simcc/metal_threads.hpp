// MSL's barriers, SIMD-group functions and atomics.
#pragma once
#pragma GCC system_header

#include "metal_maths.hpp"

namespace simcc
{
SIMCC_INLINE unsigned active_lanes()
{
    return simcc_warp(SIMCC_ACTIVE_LANES, ~0u, 0, 0, 32);
}

template <class Value>
SIMCC_INLINE Value shuffle(SimccWarpOperation operation, unsigned lanes, Value value, int operand)
{
    return from_bits<Value>(simcc_warp(operation, lanes, from_bits<long long>(value), operand, 32));
}
} // namespace simcc

namespace metal
{
enum class mem_flags {
    mem_none = 0,
    mem_device = SIMCC_FENCE_GLOBAL,
    mem_threadgroup = SIMCC_FENCE_SHARED
};
SIMCC_INLINE constexpr mem_flags operator|(mem_flags a, mem_flags b)
{
    return mem_flags(int(a) | int(b));
}

SIMCC_INLINE void threadgroup_barrier(mem_flags flags)
{
    simcc_barrier_for(unsigned(flags));
}
SIMCC_INLINE void simdgroup_barrier(mem_flags)
{
    simcc_warp(SIMCC_WARP_BARRIER, ~0u, 0, 0, 32);
}

#define SIMCC_SHUFFLE(name, operation)                                                             \
    template <class Value> SIMCC_INLINE Value name(Value value, ushort operand)                    \
    {                                                                                              \
        return simcc::shuffle(operation, simcc::active_lanes(), value, operand);                   \
    }
SIMCC_SHUFFLE(simd_broadcast, SIMCC_SHUFFLE_INDEX)
SIMCC_SHUFFLE(simd_shuffle, SIMCC_SHUFFLE_INDEX)
SIMCC_SHUFFLE(simd_shuffle_up, SIMCC_SHUFFLE_UP)
SIMCC_SHUFFLE(simd_shuffle_down, SIMCC_SHUFFLE_DOWN)
SIMCC_SHUFFLE(simd_shuffle_xor, SIMCC_SHUFFLE_XOR)

#define SIMCC_REDUCTION(name, expression)                                                          \
    template <class Value> SIMCC_INLINE Value name(Value value)                                    \
    {                                                                                              \
        unsigned lanes = simcc::active_lanes();                                                    \
        Value a = simcc::shuffle(SIMCC_SHUFFLE_INDEX, lanes, value, __builtin_ctz(lanes));         \
        for (unsigned rest = lanes; rest &= rest - 1;) {                                           \
            Value b = simcc::shuffle(SIMCC_SHUFFLE_INDEX, lanes, value, __builtin_ctz(rest));      \
            a = expression;                                                                        \
        }                                                                                          \
        return a;                                                                                  \
    }
SIMCC_REDUCTION(simd_sum, a + b)
SIMCC_REDUCTION(simd_min, min(a, b))
SIMCC_REDUCTION(simd_max, max(a, b))

SIMCC_INLINE bool simd_any(bool vote)
{
    return simcc_warp(SIMCC_BALLOT, simcc::active_lanes(), vote, 0, 32) != 0;
}
SIMCC_INLINE bool simd_all(bool vote)
{
    return !simd_any(!vote);
}

// MSL 2.3 has no atomic floats, and no order but this one.
enum memory_order { memory_order_relaxed };
template <class Value> struct atomic {
    static_assert(std::is_integral<Value>::value && sizeof(Value) == 4,
                  "MSL 2.3 has atomics of int and uint only");
    Value simcc_value;
};
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;

template <class Value>
SIMCC_INLINE Value simcc_update(SimccAtomicOperation operation,
                                const volatile atomic<Value> *object, Value value,
                                Value expected = 0)
{
    simcc_atomic(operation, std::is_signed<Value>::value ? SIMCC_SIGNED : SIMCC_UNSIGNED,
                 sizeof value, (void *)object, &value, &expected);
    return value;
}

#define SIMCC_ATOMIC(name, operation)                                                              \
    template <class Value>                                                                         \
    SIMCC_INLINE Value atomic_##name##_explicit(                                                   \
        volatile atomic<Value> *object, typename simcc::Same<Value>::type value, memory_order)     \
    {                                                                                              \
        return simcc_update(SIMCC_ATOMIC_##operation, object, value);                              \
    }
SIMCC_ATOMIC(store, EXCHANGE)
SIMCC_ATOMIC(exchange, EXCHANGE)
SIMCC_ATOMIC(fetch_add, ADD)
SIMCC_ATOMIC(fetch_sub, SUBTRACT)
SIMCC_ATOMIC(fetch_min, MIN)
SIMCC_ATOMIC(fetch_max, MAX)
SIMCC_ATOMIC(fetch_and, AND)
SIMCC_ATOMIC(fetch_or, OR)
SIMCC_ATOMIC(fetch_xor, XOR)

template <class Value>
SIMCC_INLINE Value atomic_load_explicit(const volatile atomic<Value> *object, memory_order)
{
    return simcc_update(SIMCC_ATOMIC_OR, object, Value(0));
}

template <class Value>
SIMCC_INLINE bool atomic_compare_exchange_weak_explicit(volatile atomic<Value> *object,
                                                        Value *expected,
                                                        typename simcc::Same<Value>::type value,
                                                        memory_order, memory_order)
{
    Value wanted = *expected;
    *expected = simcc_update(SIMCC_ATOMIC_COMPARE_EXCHANGE, object, value, wanted);
    return *expected == wanted;
}
} // namespace metal
