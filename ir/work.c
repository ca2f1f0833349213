#include "ir/work.h"

gcost_dim gcost_window_inputs(const gcost_window *window)
{
    gcost_dim product = gcost_exact(1);
    for (int i = 0; i < window->axes; i++)
        product = gcost_mul(product, window->axis[i].in);
    return product;
}

gcost_dim gcost_window_outputs(const gcost_window *window)
{
    gcost_dim product = gcost_exact(1);
    for (int i = 0; i < window->axes; i++)
        product = gcost_mul(product, window->axis[i].out);
    return product;
}

gcost_dim gcost_window_taps(const gcost_window *window)
{
    gcost_dim product = gcost_exact(1);
    for (int i = 0; i < window->axes; i++)
        product = gcost_times(product, window->axis[i].kernel);
    return product;
}

gcost_work gcost_matmul_work(gcost_matmul matmul)
{
    const gcost_dim written = gcost_mul3(matmul.batch, matmul.m, matmul.n);
    const gcost_dim second = gcost_mul3(matmul.batch, matmul.k, matmul.n);
    return (gcost_work){.kind = GCOST_WORK_MATMUL,
                        .macs = gcost_mul(written, matmul.k),
                        .other_flops = gcost_exact(0),
                        .read = gcost_add(gcost_mul3(matmul.batch, matmul.m, matmul.k), second),
                        .weights = second,
                        .written = written,
                        .matmul = matmul};
}
