/* Maps the kernels of an optimized graph back to the user's nodes. Few nodes keep their names
 * through fusion, but the tensors between kernels do. So each kernel is anchored at a node, by its
 * own name or an output's, and then takes the nodes above that as far as a surviving tensor. */
#include "runner/frameworks/ort.h"

#include <string.h>

/* What the runtime adds to a tensor's name when it changes the layout or the precision. */
#define BLOCKED_SUFFIX "_nchwc"
#define CAST_PREFIX "InsertedPrecisionFreeCast_"

typedef struct {
    gcost_arena *arena;
    gcost_map by_name, by_output, surviving;
    const gcost_node **sole_reader; /* by tensor id */
    bool *taken;                    /* by node id */
} tracing;

static void take(tracing *t, gcost_timed_kernel *kernel, const gcost_node *node)
{
    if (node && !t->taken[node->id] && gcost_push(t->arena, &kernel->nodes, node->id))
        t->taken[node->id] = true;
}

static const char *original_name(const gcost_value *value)
{
    const char *name = value ? value->name : "";
    return strncmp(name, CAST_PREFIX, strlen(CAST_PREFIX)) == 0 ? name + strlen(CAST_PREFIX) : name;
}

static void index_graph(tracing *t, const gcost_graph *graph)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        gcost_node *node = graph->nodes.at[i];
        if (node->parent && !node->parent->call->body) /* a loop or a branch is one kernel */
            t->taken[i] = true;
        (void)gcost_map_put(t->arena, &t->by_name, node->call->name, node);
        for (size_t j = 0; !t->taken[i] && j < node->out_count; j++)
            if (*node->out[j]->name)
                (void)gcost_map_put(t->arena, &t->by_output, node->out[j]->name, node);
        for (size_t j = 0; j < node->in_count; j++)
            if (node->in[j] && node->in[j]->readers == 1 && node->in[j]->id < graph->tensors.count)
                t->sole_reader[node->in[j]->id] = node;
    }
}

static bool has_attribute(const gcost_call *call, const char *name)
{
    for (size_t i = 0; i < call->attribute_count; i++)
        if (strcmp(call->attributes[i].name, name) == 0)
            return true;
    return false;
}

static bool has_trait(const gcost_node *node, unsigned trait)
{
    return node && node->work_count && node->work[0].traits & trait;
}

static const gcost_node *next_of(const tracing *t, const gcost_node *node)
{
    return node->out_count ? t->sole_reader[node->out[0]->id] : NULL;
}

/* A kernel in the blocked layout is named for the tensor that it made when it was converted. After
 * that it may have absorbed an addition, which is its fourth input, and then an activation. */
static void anchor_blocked(tracing *t, gcost_timed_kernel *kernel, const gcost_call *call)
{
    const char *suffix = strstr(call->name, BLOCKED_SUFFIX);
    size_t length = suffix ? (size_t)(suffix - call->name) : 0;
    const size_t skipped =
        strncmp(call->name, CAST_PREFIX, strlen(CAST_PREFIX)) ? 0 : strlen(CAST_PREFIX);
    if (length <= skipped)
        return;
    const gcost_node *node =
        gcost_map_get_text(&t->by_output, call->name + skipped, length - skipped);
    if (!node && length > skipped + 3) /* "_bn": batch norm, as a depthwise convolution */
        node = gcost_map_get_text(&t->by_output, call->name + skipped, length - skipped - 3);
    if (!node)
        return;
    take(t, kernel, node);
    if (call->in_count > 3 && has_trait(next_of(t, node), GCOST_SUM))
        take(t, kernel, node = next_of(t, node));
    if (has_attribute(call, "activation") && !has_trait(node, GCOST_ACTIVATION) &&
        has_trait(next_of(t, node), GCOST_ACTIVATION))
        take(t, kernel, next_of(t, node));
}

/* A node that is rebuilt for another layout gets a serial number after its name. */
static void anchor_rebuilt(tracing *t, gcost_timed_kernel *kernel, const gcost_call *call)
{
    const char *serial = strstr(call->name, "_token_");
    const gcost_node *node =
        serial ? gcost_map_get_text(&t->by_name, call->name, (size_t)(serial - call->name)) : NULL;
    if (node && strstr(call->op->name, node->call->op->name))
        take(t, kernel, node);
}

/* The runtime makes a Gemm of a MatMul and its bias, and reshapes on either side of it. */
static bool only_reshapes_product(const gcost_graph *graph, const gcost_timed_kernel *kernel)
{
    return strcmp(kernel->op, "Reshape") == 0 &&
           gcost_node_macs(graph->nodes.at[kernel->nodes.at[0]]).size > 0;
}

/* Nodes are traced to the last of their kernels. One that feeds it takes them over if it does the
 * work, and shares one that the runtime expands, such as HardSwish. */
static void trace_feeders(tracing *t, const gcost_graph *graph, const gcost_call *const *calls,
                          gcost_timed_kernels *kernels)
{
    gcost_map reader = {0};
    for (size_t k = kernels->count; k--;) {
        const gcost_call *call = calls[k];
        const char *made = call && call->out_count ? original_name(call->out[0]) : "";
        gcost_timed_kernel *kernel = &kernels->at[k], *next = gcost_map_get(&reader, made);
        const bool feeds = *made && next && next->nodes.count && !kernel->nodes.count;
        if (feeds && only_reshapes_product(graph, next)) {
            kernel->nodes = next->nodes;
            next->nodes.count = 0;
        } else if (feeds && strstr(made, "_inlfunc_")) {
            (void)gcost_push(t->arena, &kernel->nodes, next->nodes.at[0]);
        }
        for (size_t j = 0; call && j < call->in_count; j++)
            (void)gcost_map_put(t->arena, &reader, original_name(call->in[j]), kernel);
    }
}

static bool is_added_by_runtime(const gcost_call *call)
{
    return strncmp(call->op->name, "Reorder", strlen("Reorder")) == 0 ||
           strncmp(call->name, CAST_PREFIX, strlen(CAST_PREFIX)) == 0;
}

static void take_ancestors(tracing *t, const gcost_graph *graph, gcost_timed_kernel *kernel)
{
    for (size_t i = 0; i < kernel->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[kernel->nodes.at[i]];
        for (size_t j = 0; j < node->in_count; j++) {
            const gcost_tensor *in = node->in[j];
            if (in && in->origin & GCOST_FROM_DATA && !gcost_map_get(&t->surviving, in->name))
                take(t, kernel, in->producer);
        }
    }
}

/* The chief node has the most MACs or, of equals, runs first. The rest follow as they run. */
static void order_nodes(const gcost_graph *graph, gcost_timed_kernel *kernel)
{
    size_t *ids = kernel->nodes.at;
    for (size_t i = 1; i < kernel->nodes.count; i++) {
        const size_t id = ids[i];
        const int64_t macs = gcost_node_macs(graph->nodes.at[id]).size;
        size_t j = i;
        for (; j > 0; j--) {
            const int64_t other = gcost_node_macs(graph->nodes.at[ids[j - 1]]).size;
            if (other > macs || (other == macs && ids[j - 1] < id))
                break;
            ids[j] = ids[j - 1];
        }
        ids[j] = id;
    }
}

gcost_status ort_trace_fusion(const gcost_graph *graph, const gcost_call *const *calls,
                              gcost_timed_kernels *kernels, gcost_arena *arena, gcost_error *err)
{
    tracing t = {arena,
                 .sole_reader = gcost_new_array(arena, const gcost_node *, graph->tensors.count),
                 .taken = gcost_new_array(arena, bool, graph->nodes.count)};
    GCOST_TRY(gcost_arena_status(arena, err));
    index_graph(&t, graph);
    for (size_t k = 0; k < kernels->count; k++) {
        take(&t, &kernels->at[k],
             gcost_map_get(&t.by_name, calls[k] && !is_added_by_runtime(calls[k])
                                           ? calls[k]->name
                                           : kernels->at[k].name));
        for (size_t j = 0; calls[k] && j < calls[k]->out_count; j++)
            (void)gcost_map_put(arena, &t.surviving, original_name(calls[k]->out[j]), &t);
    }
    for (size_t k = 0; k < kernels->count; k++)
        if (calls[k]) {
            anchor_blocked(&t, &kernels->at[k], calls[k]);
            anchor_rebuilt(&t, &kernels->at[k], calls[k]);
        }
    for (size_t k = 0; k < kernels->count; k++)
        for (size_t j = 0; calls[k] && !is_added_by_runtime(calls[k]) && j < calls[k]->out_count;
             j++)
            take(&t, &kernels->at[k], gcost_map_get(&t.by_output, original_name(calls[k]->out[j])));
    for (size_t k = 0; k < kernels->count; k++) {
        take_ancestors(&t, graph, &kernels->at[k]);
        order_nodes(graph, &kernels->at[k]);
    }
    trace_feeders(&t, graph, calls, kernels);
    return gcost_arena_status(arena, err);
}
