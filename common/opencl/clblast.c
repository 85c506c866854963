// An optional peer: the best-known SGEMM for OpenCL. Opt-in, as it takes seconds to compile.
#include "core/fail.h"
#include "opencl/sgemm.h"

#include <clblast_c.h>

static void launch(const Sgemm *p)
{
    CLBlastStatusCode status = CLBlastSgemm(
        CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, p->m, p->n, p->k, p->alpha,
        p->a, 0, p->lda, p->b, 0, p->ldb, p->beta, p->c, 0, p->ldc, &p->opencl->queue, NULL);
    if (status == CLBlastInvalidDimension)
        fail(EXIT_USAGE, "CLBlast takes no side of 0. Choose another --size.");
    if (status != CLBlastSuccess)
        fail(EXIT_WRONG, "CLBlastSgemm failed with status %d of clblast_c.h.", status);
}

const SgemmStep device_library = {{"clblast", "CLBlast as installed", STEP_OPT_IN}, launch};
