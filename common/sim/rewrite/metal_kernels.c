// A kernel stays an ordinary function. Its attributes become a table, which the stand-in for Metal
// reads to call it:
//     kernel void fill(device int *x [[buffer(2)]]) { BODY }
//     void fill(int *x) { BODY }
//     SimccMetalKernel simcc_kernel_fill = {"fill", {parameter<0>(fill, "x", buffer, 2)}, ...};
#include "rewrite/passes.h"

#include "include/simcc/metal.h"

#define SPELLED(name) #name " "
static const char positions[] = SIMCC_POSITIONS(SPELLED);

typedef struct {
    Text table;
    int count, unnumbered_buffers, numbered_buffers;
    int position_type; // the first that may be a vector
} Parameters;

// The first word inside [[ ]], or 0.
static int find_attribute(const Source *source, int at, int end)
{
    for (; at < end; at = skip(source, at))
        if (token_is(source, at, "[") && token_is(source, at + 1, "["))
            return at + 2;
    return 0;
}

static void remove_attribute(Source *source, int attribute)
{
    remove_tokens(source, attribute - 2, skip(source, attribute - 2));
}

static int width_of(const Source *source, int type)
{
    const Token *word = token(source, type);
    char last = word->text[word->length - 1];
    return token_is(source, type, "uint32_t") || last < '2' || last > '4' ? 1 : last - '0';
}

static void check_position(Source *source, int attribute, int name, Parameters *parameters)
{
    int type = name - 1 - token_is(source, name - 1, "const");
    bool is_scalar = token_is(source, type, "uint ushort uint32_t uint16_t unsigned") ||
                     token_is(source, type - 1, "unsigned");
    bool may_be_vector = !token_is(source, attribute,
                                   "thread_index_in_threadgroup thread_index_in_simdgroup "
                                   "simdgroup_index_in_threadgroup simdgroups_per_threadgroup "
                                   "threads_per_simdgroup");
    if (!is_scalar && !(may_be_vector && token_is(source, type, "uint2 uint3 ushort2 ushort3")))
        complain(source, name, "[[%.*s]] needs the type uint%s", SPELLING(source, attribute),
                 may_be_vector ? ", uint2 or uint3" : "");
    else if (may_be_vector && !parameters->position_type)
        parameters->position_type = type;
    else if (may_be_vector && width_of(source, type) != width_of(source, parameters->position_type))
        complain(source, name,
                 "a kernel's positions and sizes must all be scalars or all equally wide vectors");
}

static void add_parameter(Source *source, int first, int end, Parameters *parameters)
{
    int attribute = find_attribute(source, first, end);
    int name = declarator_name(source, first, attribute ? attribute - 2 : end, false);
    int space = find_outside_brackets(source, first, end, "device constant threadgroup");
    bool is_group = space < end && token_is(source, space, "threadgroup");
    const char *memory = is_group ? "threadgroup" : "buffer";
    Text role = {0};
    if (!name) {
        complain(source, first, "a kernel's parameter needs a type and a name");
    } else if (attribute && token_is(source, attribute, positions)) {
        check_position(source, attribute, name, parameters);
        sim_text_add(&role, "SIMCC_%.*s, 0", SPELLING(source, attribute));
    } else if (attribute && !token_is(source, attribute, "buffer threadgroup")) {
        complain(source, attribute, "metal-sim does not know the attribute [[%.*s]]",
                 SPELLING(source, attribute));
    } else if (space == end || find_outside_brackets(source, first, end, "* & (") == end ||
               (attribute && !token_is(source, attribute, memory))) {
        complain(source, name,
                 "%.*s must be a pointer or a reference, to `device` or `constant` memory for "
                 "[[buffer(n)]] or to `threadgroup` memory for [[threadgroup(n)]]",
                 SPELLING(source, name));
    } else if (attribute) {
        parameters->numbered_buffers += !is_group;
        sim_text_add(&role, "SIMCC_%s, ", memory);
        spell(source, attribute + 1, skip(source, attribute + 1), &role);
    } else if (is_group || parameters->numbered_buffers) {
        complain(source, name, "metal-sim needs [[%s(n)]] on %.*s", memory, SPELLING(source, name));
    } else {
        sim_text_add(&role, "SIMCC_buffer, %d", parameters->unnumbered_buffers++);
    }
    if (attribute)
        remove_attribute(source, attribute);
    sim_text_add(&parameters->table, "::simcc::parameter<%d, %s>(%.*s, \"%.*s\"), ",
                 parameters->count++, sim_text_string(&role), SPELLING(source, source->kernel_name),
                 SPELLING(source, name));
    sim_text_free(&role);
}

static void take_thread_limit(Source *source, const Declaration *kernel, Text *limit)
{
    for (int at = kernel->first; (at = find_attribute(source, at, kernel->name));) {
        int end = token(source, at - 1)->partner;
        int bound = find_outside_brackets(source, at, end, "max_total_threads_per_threadgroup");
        if (bound < end)
            spell(source, bound + 1, skip(source, bound + 1), limit);
        remove_attribute(source, at);
        at = skip(source, at - 2);
    }
}

void rewrite_metal_kernel(Source *source, const Declaration *kernel)
{
    int name = kernel->name, end = token(source, kernel->parameters)->partner;
    if (!find_specifier(source, kernel, "void"))
        complain(source, name, "a kernel must return void");
    if (find_specifier(source, kernel, "template"))
        complain(source, name, "metal-sim does not run template kernels; use #define for sizes");
    Parameters parameters = {0};
    for (int at = kernel->parameters + 1, next; at < end; at = next + 1) {
        next = declarator_end(source, at, end);
        add_parameter(source, at, next, &parameters);
    }
    if (parameters.count > SIMCC_MOST_PARAMETERS)
        complain(source, name, "this kernel has too many parameters");
    Text limit = {0};
    take_thread_limit(source, kernel, &limit);
    insert_before(source, kernel->first, "size_t simcc_bytes_%d; ", name);
    insert_after(source, token(source, kernel->body)->partner,
                 " constexpr SimccParameter simcc_parameters_%d[] = {%s{}};"
                 " static_assert(::simcc::are_valid(simcc_parameters_%d),"
                 " \"the indices of %.*s must be at most 30, and not the same\");"
                 " extern \"C\" __attribute__((visibility(\"default\")))"
                 " const SimccMetalKernel simcc_kernel_%.*s = {\"%.*s\", simcc_parameters_%d, %s,"
                 " &simcc_bytes_%d, ::simcc::run<decltype(%.*s), %.*s>};",
                 name, sim_text_string(&parameters.table), name, SPELLING(source, name),
                 SPELLING(source, name), SPELLING(source, name), name,
                 limit.length ? limit.data : "0", name, SPELLING(source, name),
                 SPELLING(source, name));
    sim_text_free(&parameters.table);
    sim_text_free(&limit);
}
