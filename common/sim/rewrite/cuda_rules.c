// Compile errors of simcc's own: features that it lacks, and calls that nvcc would refuse.
#include "rewrite/passes.h"
#include "support/matching.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *feature, *prefixes[8];
} unsupported[] = {
    {"texture references, which CUDA 12 removed", {"cudaBindTexture", "cudaBindSurface"}},
    {"mipmaps and gathers",
     {"cudaMipmap", "cudaMallocMipmap", "tex2DLod", "tex2DGrad", "tex2Dgather"}},
    {"graphics interoperation", {"cudaGraphics", "cudaGLSet"}},
    {"changes to a graph",
     {"cudaGraphExecUpdate", "cudaGraphExecKernelNode", "cudaGraphKernelNodeSet",
      "cudaGraphAddDependencies", "cudaGraphClone", "cudaGraphConditional",
      "cudaGraphAddMemAlloc"}},
    {"thread block clusters", {"__cluster_dims__"}},
    {"launch attributes",
     {"cudaLaunchAttributeA", "cudaLaunchAttributeC", "cudaLaunchAttributeM",
      "cudaLaunchAttributePri", "cudaGridDependency", "cudaTriggerProgrammatic"}},
    {"memory pools other than the default",
     {"cudaMemPoolCreate", "cudaMemPoolProps", "cudaMallocFromPool"}},
    {"this part of the driver API",
     {"cuMemCreate", "cuMemAddress", "CUmemAllocation", "CUmemGeneric", "CUarray", "CUtex",
      "CUlink"}},
    {"where managed memory lies", {"cudaMemRangeGetAttribute"}},
    {"cuBLAS on complex numbers", {"cublasZ", "cublasCg", "cublasCa", "cublasCd", "cublasCs"}},
    {"cuBLAS's factorisations", {"cublasSgetr", "cublasDgetr", "cublasSgeqrf", "cublasDgeqrf"}},
    {"quasi-random numbers", {"CURAND_RNG_QUASI", "curandStateSobol", "curandStateScrambled"}},
    {"packed integer arithmetic",
     {"__dp2a", "__vadd", "__vsub", "__vabs", "__vmax", "__vmin", "__vcmp"}},
};

static bool has_prefix(const Token *word, const char *prefix)
{
    return prefix && (size_t)word->length >= strlen(prefix) &&
           memcmp(word->text, prefix, strlen(prefix)) == 0;
}

// An empty asm statement is only a hint to the compiler.
static bool is_ptx(const Source *source, int at)
{
    int opening = at + 1 + token_is(source, at + 1, "volatile __volatile__");
    return token(source, at)->in_device_code && token_is(source, at, "asm __asm__ __asm") &&
           !token_is(source, opening + 1, "\"\"");
}

// Such as __fadd_rz.
static bool rounds_in_a_direction(const Token *word)
{
    const int suffix = sizeof "_rz" - 1;
    return word->length > 3 + suffix && (has_prefix(word, "__f") || has_prefix(word, "__d")) &&
           sim_is_listed(word->text + word->length - suffix, suffix, "_rz _ru _rd") &&
           sim_is_listed(word->text + 3, word->length - 3 - suffix,
                         "add sub mul div rcp sqrt ma maf");
}

static const char *feature_at(const Source *source, int at)
{
    if (is_ptx(source, at))
        return "inline PTX";
    if (rounds_in_a_direction(token(source, at)))
        return "directed rounding";
    if (token_is(source, at, "texture surface") && token_is(source, at + 1, "<") &&
        token_is(source, at - 1, "; } static"))
        return unsupported[0].feature;
    for (size_t i = 0; i < SIM_COUNT(unsupported); i++)
        for (size_t p = 0; p < SIM_COUNT(unsupported[i].prefixes); p++)
            if (has_prefix(token(source, at), unsupported[i].prefixes[p]))
                return unsupported[i].feature;
    return NULL;
}

// `float *tex2D_data` declares a name of the program's own.
static bool is_own_name(const Source *source, int at)
{
    for (int use = 1; use < source->end; use++)
        if (tokens_match(source, use, at) && !token(source, use)->in_library &&
            !is_ptx(source, use) &&
            token_is(source, use - 1, "* int float double void bool struct class char auto"))
            return !token_is(source, use + 1, "( <") || !token(source, use)->in_device_code;
    return false;
}

void reject_unsupported(Source *source)
{
    for (int at = 1; at < source->end; at++) {
        if (!is_word(source, at) || token(source, at)->in_library)
            continue;
        const char *feature = feature_at(source, at);
        if (feature && !is_own_name(source, at)) {
            complain(source, at, "simcc does not simulate %s (%.*s); this needs nvcc and a GPU",
                     feature, SPELLING(source, at));
            return;
        }
    }
}

// The forms without a mask assume that a warp's lanes keep in step, as they did before sm_70.
void reject_removed(Source *source)
{
    static const char maskless[] = "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all";
    for (int at = 1; source->architecture >= 700 && at < source->end; at++) {
        if (token(source, at)->in_library || !token_is(source, at, maskless))
            continue;
        if (!token(source, at)->in_device_code)
            return; // the program defines its own
        if (token_is(source, at + 1, "("))
            complain(source, at,
                     "%.*s does not exist on sm_70 and later; write %.*s_sync(mask, ...), where "
                     "the mask is 0xffffffff if the whole warp makes the call",
                     SPELLING(source, at), SPELLING(source, at));
    }
}
