/* The loss, where the backward pass starts. */
#include "ops/training/tape.h"

static const gcost_operator loss_operator = {
    .domain = "", .name = "loss", .label = "loss", .id = SIZE_MAX};

/* A head may have a few rows fewer than its embedding, or more where it is padded. */
static const double vocabulary_slack = 0.05;

/* The largest matrix that the model looks its inputs up in, or NULL. */
static const gcost_shape *token_table(const gcost_graph *graph)
{
    const gcost_shape *largest = NULL;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (!node->live || !node->work_count || node->work->kind != GCOST_WORK_GATHER ||
            !(node->out[0]->origin & GCOST_FROM_DATA))
            continue;
        for (size_t j = 0; j < node->reads.count; j++) {
            const gcost_shape *shape = node->reads.at[j]->shape;
            if (node->reads.at[j]->stored && shape->rank == 2 &&
                (!largest || shape->dim[0].size > largest->dim[0].size))
                largest = shape;
        }
    }
    return largest;
}

static bool has_width(const gcost_tensor *tensor, gcost_dim width)
{
    return tensor->kind == GCOST_TENSOR && tensor->shape->rank > 1 &&
           gcost_dims_equal(gcost_dim_at(tensor->shape, -1), width);
}

static bool scores_tokens(const gcost_matmul *product, const gcost_shape *table)
{
    const double ratio = (double)product->n.size / (double)table->dim[0].size;
    return ratio >= 1 - vocabulary_slack && ratio <= 1 + vocabulary_slack &&
           gcost_dim_is(product->batch, 1) && product->n.size != table->dim[1].size;
}

/* A language model's last product with a weight gives a score for each token that it embeds. */
void gcost_find_head(gcost_tape *tape)
{
    const gcost_graph *graph = tape->model;
    const gcost_shape *table = token_table(graph);
    for (size_t i = graph->nodes.count; i-- > 0 && !tape->head;) {
        const gcost_node *node = graph->nodes.at[i];
        const gcost_work *work = node->work_count ? &node->work[node->work_count - 1] : NULL;
        if (!node->live || !work || work->kind != GCOST_WORK_MATMUL)
            continue;
        if (graph->model->description ? work->traits & GCOST_LOGITS
                                      : table && scores_tokens(&work->matmul, table))
            tape->head = node;
    }
}

static bool is_scalar(const gcost_tensor *tensor)
{
    return tensor->shape->rank == 0;
}

/* The model's outputs that depend on what is trained. */
static gcost_tensors find_outputs(gcost_tape *tape)
{
    gcost_tensors found = {0};
    for (size_t i = 0; i < tape->model->outputs.count; i++) {
        gcost_tensor *output = tape->model->outputs.at[i];
        for (size_t j = 0; j <= output->item_count; j++) {
            gcost_tensor *original = j ? output->items[j - 1] : output;
            gcost_tensor *tensor =
                original->kind == GCOST_TENSOR ? gcost_fetch_variable(tape, original) : NULL;
            if (tensor && gcost_variable_of(tensor)->needs_gradient)
                gcost_scratch_push(tape, &found, tensor);
        }
    }
    return found;
}

static gcost_tensor *find_logits(const gcost_tape *tape, const gcost_tensors *outputs)
{
    const gcost_node *head = tape->head;
    for (size_t i = 0; head && i < outputs->count; i++)
        if (has_width(outputs->at[i], head->work[head->work_count - 1].matmul.n))
            return outputs->at[i];
    return NULL;
}

static void seed(gcost_tape *tape, gcost_tensor *loss)
{
    gcost_variable_of(loss)->gradient = gcost_tensor_like(tape, loss, loss->dtype);
}

static gcost_tensor *new_loss(gcost_tape *tape, gcost_dtype dtype)
{
    return gcost_step_tensor(tape, "loss", dtype, &gcost_scalar_shape);
}

static gcost_tensor *record_sum(gcost_tape *tape, gcost_tensor *output)
{
    gcost_operation sum = gcost_plain_operation(tape, GCOST_WORK_REDUCE, GCOST_TENSORS(output),
                                                new_loss(tape, output->dtype), 0);
    sum.work.rows = (gcost_rows){gcost_exact(1), sum.work.read, gcost_exact(1)};
    sum.work.other_flops = sum.work.read;
    return gcost_record_with(tape, (gcost_gradient_rule){GCOST_JOINS}, sum);
}

static gcost_status fail_without_outputs(const gcost_tape *tape, gcost_error *err)
{
    for (size_t i = 0; i < tape->operations.count; i++) {
        const gcost_operation *operation = tape->operations.at[i];
        if (operation->needs_gradient && operation->rule.kind == GCOST_NO_GRADIENT_RULE)
            return gcost_fail(err, GCOST_UNSUPPORTED,
                              "it cannot be trained: the operator %s has no gradient (node '%s')",
                              operation->place.call->op->label, operation->place.call->name);
    }
    return gcost_fail(err, GCOST_UNSUPPORTED,
                      "no floating-point output depends on a parameter that is trained, so there "
                      "is no loss");
}

gcost_status gcost_add_loss(gcost_tape *tape, gcost_error *err)
{
    tape->place = gcost_new_place(tape, "loss", &loss_operator, tape->graph->model->scopes.at[0],
                                  (uint32_t)tape->step->group_count - 1);
    const gcost_tensors outputs = find_outputs(tape);
    if (!outputs.count)
        return fail_without_outputs(tape, err);
    gcost_tensor *logits = find_logits(tape, &outputs);
    bool has_own = false;
    for (size_t i = 0; i < outputs.count; i++)
        has_own |= is_scalar(outputs.at[i]);
    gcost_loss loss = tape->asked->loss;
    if (loss == GCOST_USUAL_LOSS)
        loss = has_own ? GCOST_OWN_LOSS : logits ? GCOST_CROSS_ENTROPY : GCOST_SUM_LOSS;
    if (loss == GCOST_OWN_LOSS && !has_own)
        return gcost_fail(err, GCOST_BAD_OPTION, "--loss own: the model returns no scalar");
    if (loss == GCOST_CROSS_ENTROPY) {
        logits = logits ? logits : outputs.at[0];
        tape->step->classes = is_scalar(logits) ? 1 : gcost_dim_at(logits->shape, -1).size;
        seed(tape, gcost_record_cross_entropy(tape, logits, new_loss(tape, GCOST_FLOAT32)));
    }
    for (size_t i = 0; loss != GCOST_CROSS_ENTROPY && i < outputs.count; i++)
        if (loss == GCOST_SUM_LOSS || is_scalar(outputs.at[i]))
            seed(tape, loss == GCOST_SUM_LOSS ? record_sum(tape, outputs.at[i]) : outputs.at[i]);
    for (size_t i = 0; i < outputs.count; i++)
        gcost_hold(tape, outputs.at[i]);
    for (size_t i = 0; i < tape->cached_casts.count; i++)
        gcost_hold(tape, tape->cached_casts.at[i]);
    tape->step->loss = loss;
    return GCOST_OK;
}
