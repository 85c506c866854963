// simcc puts this before every .metal file: MSL's built-in types, and what kernels turn into.
#pragma once
#pragma GCC system_header

#include "device.hpp"
#include "metal.h"
#include "metal_vectors.hpp"
#include "unit.h"

#define __METAL_VERSION__ 230

namespace simcc
{
// Adds a threadgroup variable to its kernel's total as the library is loaded.
template <size_t *total, size_t bytes, int variable> struct Reserve {
    static const bool is_done;
};
template <size_t *total, size_t bytes, int variable>
const bool Reserve<total, bytes, variable>::is_done = *total += (bytes + 15) / 16 * 16;

// How a parameter of each kind is made from the address that the stand-in gives for it.
template <class Scalar> struct Binding {
    static constexpr size_t size = 0, alignment = 0;
    static SIMCC_INLINE Scalar from(void *numbers)
    {
        return *static_cast<unsigned *>(numbers);
    }
};
template <class Element, int width> struct Binding<Vector<Element, width>> : Binding<Element> {
    static SIMCC_INLINE Vector<Element, width> from(void *numbers)
    {
        Vector<Element, width> vector;
        for (int i = 0; i < width; i++)
            vector[i] = static_cast<unsigned *>(numbers)[i];
        return vector;
    }
};
template <class Value> struct Binding<Value *> {
    using Sized = std::conditional_t<std::is_void<Value>::value, char, Value>;
    static constexpr size_t size = sizeof(Sized), alignment = alignof(Sized);
    static SIMCC_INLINE Value *from(void *memory)
    {
        return static_cast<Value *>(memory);
    }
};
template <class Value> struct Binding<Value &> : Binding<Value *> {
    static SIMCC_INLINE Value &from(void *memory)
    {
        return *static_cast<Value *>(memory);
    }
};

template <int at, class First, class... Rest> struct Nth : Nth<at - 1, Rest...> {};
template <class First, class... Rest> struct Nth<0, First, Rest...> : Same<First> {};

template <int at, SimccAttribute attribute, unsigned index, class... Parameters>
constexpr SimccParameter parameter(void (&)(Parameters...), const char *name)
{
    using Type = typename Nth<at, Parameters...>::type;
    return {name,
            attribute,
            index,
            Binding<Type>::size,
            Binding<Type>::alignment,
            std::is_reference<Type>::value};
}

constexpr bool are_valid(const SimccParameter *parameters)
{
    bool valid = true;
    for (const SimccParameter *a = parameters; a->name; a++) {
        valid = valid && a->index <= 30;
        for (const SimccParameter *b = parameters; b < a && a->attribute >= SIMCC_buffer; b++)
            valid = valid && (a->attribute != b->attribute || a->index != b->index);
    }
    return valid;
}

template <int... at> struct Indices {};
template <int count, int... at> struct IndicesUpTo : IndicesUpTo<count - 1, count - 1, at...> {};
template <int... at> struct IndicesUpTo<0, at...> : Indices<at...> {};

template <class... Parameters, int... at>
SIMCC_INLINE void call(void (&kernel)(Parameters...), void *const *values, Indices<at...>)
{
    kernel(Binding<Parameters>::from(values[at])...);
}
template <class... Parameters>
IndicesUpTo<sizeof...(Parameters)> indices_of(void (&)(Parameters...));

template <class Kernel, Kernel &kernel> void run(void *const *values)
{
    call(kernel, values, decltype(indices_of(kernel))());
}
} // namespace simcc
