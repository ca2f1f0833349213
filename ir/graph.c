#include "ir/graph.h"

gcost_dim gcost_node_macs(const gcost_node *node)
{
    gcost_dim macs = node->known ? gcost_exact(0) : gcost_unknown();
    for (size_t i = 0; i < node->work_count; i++)
        macs = gcost_add(macs, node->work[i].macs);
    return macs;
}

gcost_dim gcost_node_flops(const gcost_node *node)
{
    gcost_dim flops = gcost_times(gcost_node_macs(node), 2);
    for (size_t i = 0; i < node->work_count; i++)
        flops = gcost_add(flops, node->work[i].other_flops);
    return flops;
}
