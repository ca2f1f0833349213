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
