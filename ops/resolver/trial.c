#include "ops/resolver/trial.h"

/* A model that mixes no positions by then costs no more to ask, however large it is. */
enum { MOST_CALLS = 4096, MOST_NODES_IN_A_STEP = 256 };

static void add_mixer(gcost_trial *trial, const gcost_node *node, gcost_work_class kind,
                      gcost_dim length, gcost_dim count, const gcost_window *window)
{
    if (gcost_is_exact(length) && gcost_is_exact(count))
        (void)gcost_push(&trial->arena, &trial->mixers,
                         (gcost_mixer){node->call, kind, length.size, count.size, window});
}

/* What a loop carries from trip to trip is neither made by a node nor an input. */
static bool is_carried(const gcost_graph *graph, const gcost_tensor *tensor)
{
    return !tensor->producer && tensor->id >= graph->inputs.count && tensor->kind == GCOST_TENSOR &&
           (tensor->origin & GCOST_FROM_DATA);
}

/* Whether it reads what came of `earlier` or, if that is NULL, of its loop's last trip. */
static bool depends_on(const gcost_graph *graph, const gcost_node *node, const gcost_node *earlier)
{
    bool reached[MOST_NODES_IN_A_STEP] = {earlier != NULL};
    const size_t first = earlier ? earlier->id : node->parent->first_descendant;
    const size_t last = node->id - first;
    for (size_t i = 0; i <= last && last < MOST_NODES_IN_A_STEP; i++) {
        const gcost_node *between = graph->nodes.at[first + i];
        for (size_t j = 0; j < between->in_count + between->reads.count; j++) {
            const gcost_tensor *in =
                j < between->in_count ? between->in[j] : between->reads.at[j - between->in_count];
            const size_t source = in && in->producer ? in->producer->id - first : SIZE_MAX;
            reached[i] = reached[i] || (source < i && reached[source]) ||
                         (in && !earlier && is_carried(graph, in));
        }
    }
    return last < MOST_NODES_IN_A_STEP && reached[last];
}

/* A recurrence that is written out by hand applies a weight to what came of applying it. */
static bool applies_weight_again(gcost_trial *trial, const gcost_node *node)
{
    for (size_t i = 0; i < node->reads.count; i++) {
        const gcost_stored *weight = gcost_storage_of(node->reads.at[i])->stored;
        if (!weight || weight->shape->rank < 2)
            continue;
        const gcost_node *earlier = trial->appliers[weight->id];
        trial->appliers[weight->id] = node;
        return earlier != node && (earlier || node->parent) &&
               depends_on(trial->resolver->graph, node, earlier);
    }
    return false;
}

/* Attention that is not fused is a softmax, and then a product that sums over its rows. */
static void look_at(gcost_trial *trial, const gcost_node *node, const gcost_work *work)
{
    if (work->kind == GCOST_WORK_RECURRENT)
        add_mixer(trial, node, work->kind, work->recurrent.steps, work->recurrent.batch, NULL);
    else if (work->kind == GCOST_WORK_ATTENTION)
        add_mixer(trial, node, work->kind, work->attention.keys,
                  gcost_mul(work->attention.batch, work->attention.heads), NULL);
    else if (work->kind == GCOST_WORK_MATMUL &&
             gcost_dims_equal(trial->softmax_length, work->matmul.k))
        add_mixer(trial, node, GCOST_WORK_ATTENTION, work->matmul.k, work->matmul.batch, NULL);
    else if (work->kind == GCOST_WORK_MATMUL && applies_weight_again(trial, node))
        add_mixer(trial, node, work->kind, gcost_exact(1), work->matmul.m, NULL);
    const gcost_window *window = work->kind == GCOST_WORK_CONV ? work->window : NULL;
    for (int i = 0; window && i < window->axes; i++)
        if (window->axis[i].kernel > 1)
            add_mixer(trial, node, work->kind, window->axis[i].in, window->batch, window);
    if (work->kind == GCOST_WORK_NORM && (work->traits & GCOST_SOFTMAX))
        trial->softmax_length = work->rows.length;
    else if (gcost_is_contraction(work->kind))
        trial->softmax_length = gcost_unknown();
}

static bool begin(gcost_trial *trial, gcost_error *err)
{
    const gcost_bindings *given = trial->bindings;
    const gcost_bindings rest = {
        .values = given->values, .assumptions = given->assumptions, .dtypes = given->dtypes};
    const gcost_model *model = trial->asker->graph->model;
    trial->resolver = gcost_new_resolver(model, trial->asker, &trial->arena);
    trial->appliers = gcost_new_array(&trial->arena, const gcost_node *, model->stored.count);
    if (trial->arena.failed)
        return false;
    trial->resolver->trial_shapes = trial->shapes;
    return gcost_begin_assumptions(trial->resolver, &rest, err) == GCOST_OK &&
           gcost_bind_inputs(trial->resolver, &rest, err) == GCOST_OK;
}

const gcost_mixer *gcost_trial_mixer(gcost_trial *trial, size_t index)
{
    const gcost_block *block = &trial->asker->graph->model->main;
    gcost_error ignored = {""};
    if (!trial->resolver && !trial->stopped)
        trial->stopped = !block->calls.count || !begin(trial, &ignored);
    while (index >= trial->mixers.count && !trial->stopped) {
        trial->stopped = gcost_run_call(trial->resolver, block->calls.at[trial->calls_run++],
                                        &ignored) != GCOST_OK ||
                         trial->calls_run == block->calls.count || trial->calls_run == MOST_CALLS;
        const gcost_graph *graph = trial->resolver->graph;
        for (; trial->nodes_seen < graph->nodes.count; trial->nodes_seen++) {
            const gcost_node *node = graph->nodes.at[trial->nodes_seen];
            for (size_t i = 0; i < node->work_count; i++)
                look_at(trial, node, &node->work[i]);
        }
    }
    return index < trial->mixers.count ? &trial->mixers.at[index] : NULL;
}
