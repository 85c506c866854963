#include "naive.cl.h"
#include "opencl/check.h"
#include "opencl/sgemm.h"

static void uncoalesced(const Sgemm *p)
{
    Extent group = {32, 8}, grid = {ceil_div(p->m, 32), ceil_div(p->n, 8)};
    cl_kernel kernel = opencl_kernel(naive_cl, "", "sgemm_uncoalesced");
    OPENCL_CHECK(sgemm_enqueue(p, kernel, NULL, grid, group));
}

static void coalesced(const Sgemm *p)
{
    Extent group = {32, 8}, grid = {ceil_div(p->n, 32), ceil_div(p->m, 8)};
    cl_kernel kernel = opencl_kernel(naive_cl, "", "sgemm_coalesced");
    OPENCL_CHECK(sgemm_enqueue(p, kernel, NULL, grid, group));
}

const SgemmStep sgemm_steps[] = {
    {{"uncoalesced", "a work-item per element, dimension 0 picks the row"}, uncoalesced},
    {{"coalesced", "a work-item per element, dimension 0 picks the column"}, coalesced},
    {{0}},
};
