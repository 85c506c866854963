// What a C++ compiler would accept and Apple's refuses, as far as the tokens can tell.
#include "rewrite/passes.h"

static const struct {
    const char *words, *reason;
} banned[] = {
    {"double", "MSL has no double"},
    {"goto new delete try throw catch virtual dynamic_cast typeid", "MSL does not have it"},
    {"std printf malloc memcpy memset", "MSL has no C or C++ library"},
    {"vertex fragment main", "MSL reserves this name"},
    {"half half2 half3 half4", "MSL reserves this name, for a type that metal-sim lacks"},
};

static const char built_in_types[] =
    "void bool char uchar short ushort int uint long ulong unsigned float size_t float2 float3 "
    "float4 int2 int3 int4 uint2 uint3 uint4 packed_float2 packed_float3 packed_float4 atomic_int "
    "atomic_uint int32_t uint32_t int64_t uint64_t auto";

static bool is_type(const Source *source, int at)
{
    if (token_is(source, at, built_in_types))
        return true;
    for (int other = at - 1; is_word(source, at) && !token(source, other)->in_library && other > 0;
         other--)
        if (token_is(source, other - 1, "struct class typename using") &&
            tokens_match(source, other, at))
            return true;
    return false;
}

static bool has_address_space(const Source *source, int last)
{
    for (int at = last; is_word(source, at); at--)
        if (is_address_space(source, at))
            return true;
    return false;
}

static void check_pointer(Source *source, int mark)
{
    int type = mark - 1;
    while (token_is(source, type, "const volatile"))
        type--;
    if (is_type(source, type) && !token_is(source, type - 1, ". -> ::") &&
        !has_address_space(source, mark - 1) &&
        !(token_is(source, type, "auto") && token_is(source, mark + 2, "= :")))
        complain(source, mark,
                 "a %s needs an address space: device, constant, threadgroup or thread",
                 token_is(source, mark, "*") ? "pointer" : "reference");
}

// OpenCL's (float4)(a, b, c, d) is a comma expression here, which keeps d alone.
static bool is_opencl_vector(const Source *source, int at)
{
    int end = token(source, at + 2)->partner;
    return token_is(source, at, "float2 float3 float4 int2 int3 int4 uint2 uint3 uint4") &&
           token_is(source, at - 1, "(") && token_is(source, at + 1, ")") &&
           token_is(source, at + 2, "(") && find_outside_brackets(source, at + 3, end, ",") < end;
}

static bool opens_lambda(const Source *source, int at)
{
    return token_is(source, at, "[") && !token_is(source, at + 1, "[") &&
           token_is(source, at - 1, "= ( , return");
}

static void check_token(Source *source, int at)
{
    for (size_t i = 0; i < SIM_COUNT(banned); i++)
        if (token_is(source, at, banned[i].words))
            complain(source, at, "`%.*s`: %s", SPELLING(source, at), banned[i].reason);
    if (token_is(source, at, "long") && token_is(source, at + 1, "long"))
        complain(source, at, "MSL has no long long; its long has 64 bits");
    if ((is_address_space(source, at) || token_is(source, at, "kernel")) &&
        token_is(source, at + 1, "= , ; ) [ . + - / % <"))
        complain(source, at, "`%.*s`: MSL reserves this name", SPELLING(source, at));
    if (token_is(source, at, "* &"))
        check_pointer(source, at);
    if (is_opencl_vector(source, at))
        complain(source, at, "write %.*s(a, b, ...): with a cast, the commas keep the last value",
                 SPELLING(source, at));
    if (opens_lambda(source, at))
        complain(source, at, "MSL 2.3 has no lambdas");
    if (token_is(source, at, "struct class") && token_is(source, at + 2, ":") &&
        !token_is(source, at - 1, "enum"))
        complain(source, at, "MSL has no inheritance");
    if (token_is(source, at, "static") && token(source, at)->in_device_code)
        complain(source, at, "MSL has no static variables inside a function");
}

static void check_recursion(Source *source, int parameters, int body)
{
    int name = parameters - 1, overloads = 0;
    for (int at = 1; at < source->end; at++)
        overloads += !token(source, at)->in_device_code && tokens_match(source, at, name);
    for (int at = body; overloads == 1 && at < token(source, body)->partner; at++)
        if (tokens_match(source, at, name) && token_is(source, at + 1, "(") &&
            !token_is(source, at - 1, ". -> ::"))
            complain(source, at, "MSL 2.3 has no recursion");
}

// Returns the last token of the declaration.
static int check_at_program_scope(Source *source, int first)
{
    int end = find_outside_brackets(source, first, source->end, "; { }");
    if (token_is(source, first, "namespace") || token_is(source, end, "}") || end == first)
        return end;
    if (token(source, end)->in_device_code) {
        check_recursion(source, token(source, end - 1)->partner, end);
        return token(source, end)->partner;
    }
    Declaration found = parse_declaration(source, first);
    if (!found.parameters &&
        !token_is(source, first, "struct class union enum typedef using template static_assert")) {
        if (!find_specifier(source, &found, "constant"))
            complain(source, first, "a variable at program scope must be `constant`");
        else if (!find_specifier(source, &found, "= {"))
            complain(source, first, "a `constant` variable needs an initializer");
    }
    return find_outside_brackets(source, first, source->end, ";");
}

void reject_what_apple_refuses(Source *source)
{
    for (int at = 1; at < source->end; at++)
        if (!token(source, at)->in_library)
            check_token(source, at);
    for (int at = 1; at < source->end; at++)
        if (!token(source, at)->in_library)
            at = check_at_program_scope(source, at);
}
