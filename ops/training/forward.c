/* Copies the model's nodes into the step, in the types that it is trained in. Each work record
 * becomes a node, so that a fused operator has the gradients of its parts. */
#include "ops/resolver/resolver.h"
#include "ops/training/tape.h"

#include <string.h>

gcost_dtype gcost_converted_type(const gcost_tape *tape, gcost_dtype dtype)
{
    return tape->held && dtype == tape->usual ? tape->held : dtype;
}

static gcost_tensor *copy_of(gcost_tape *tape, const gcost_tensor *original, gcost_dtype dtype)
{
    gcost_tensor *copy = gcost_tensor_like(tape, original, dtype);
    copy->strides = original->strides;
    copy->origin = original->origin;
    copy->values = original->values;
    copy->form = original->form;
    copy->sparse = original->sparse;
    copy->stored = original->stored;
    copy->format = original->base ? NULL : original->format;
    gcost_variable_of(copy)->varies = original->origin & GCOST_FROM_DATA;
    return copy;
}

static gcost_operation view_operation(gcost_tape *tape, gcost_tensor *source)
{
    gcost_operation view = {.rule = {GCOST_RESHAPES}};
    gcost_scratch_push(tape, &view.in, (gcost_argument_of_work){source});
    return view;
}

/* A view that reads its elements as another type, as view_as_real() does, keeps that type. */
static void add_view(gcost_tape *tape, gcost_operation *operation, gcost_tensor *original,
                     const gcost_tensor *original_source)
{
    gcost_tensor *source = operation->in.at[0].tensor;
    const bool same_type = !original_source || original_source->dtype == original->dtype;
    gcost_tensor *view = copy_of(tape, original, same_type ? source->dtype : original->dtype);
    view->base = gcost_storage_of(source);
    view->stored = NULL;
    tape->tensor_of[original->id] = view;
    gcost_scratch_push(tape, &operation->out, view);
}

static gcost_tensor *record_view(gcost_tape *tape, gcost_tensor *source, gcost_tensor *original)
{
    gcost_operation view = view_operation(tape, source);
    add_view(tape, &view, original, gcost_tracking(original)->source);
    return gcost_record(tape, view);
}

gcost_tensor *gcost_fetch_variable(gcost_tape *tape, gcost_tensor *original)
{
    gcost_tensor *tensor = tape->tensor_of[original->id];
    gcost_tensor *source = gcost_tracking(original)->source;
    if (!tensor && source && source->kind == GCOST_TENSOR)
        return record_view(tape, gcost_fetch_variable(tape, source), original);
    if (!tensor)
        return tape->tensor_of[original->id] =
                   copy_of(tape, original, gcost_converted_type(tape, original->dtype));
    /* After a write through another view, it depends on what was written. */
    gcost_tensor *latest = gcost_variable_of(gcost_storage_of(tensor))->latest;
    if (latest && gcost_variable_of(latest)->needs_gradient &&
        (tensor->base ? gcost_variable_of(tensor)->version : 0) <
            gcost_variable_of(latest)->version)
        return record_view(tape, latest, original);
    return tensor;
}

static void note_write(gcost_tape *tape, gcost_tensor *written)
{
    gcost_variable *storage = gcost_variable_of(written->base);
    gcost_variable_of(written)->version = ++storage->version;
    if (!gcost_same_size(written, &storage->tensor) && gcost_variable_of(written)->needs_gradient) {
        gcost_operation whole =
            view_operation(tape, storage->latest ? storage->latest : &storage->tensor);
        gcost_scratch_push(tape, &whole.in, (gcost_argument_of_work){written});
        gcost_scratch_push(tape, &whole.out, gcost_view_like(tape, written->base, written));
        storage->latest = gcost_record_with(tape, (gcost_gradient_rule){GCOST_JOINS}, whole);
    } else if (gcost_same_size(written, &storage->tensor)) {
        storage->latest = written;
    }
}

/* The tensors that a node makes and that something needs, with those in its lists. */
static gcost_tensors results_of(gcost_tape *tape, const gcost_node *node)
{
    gcost_tensors results = {0};
    for (size_t i = 0; i < node->out_count; i++) {
        gcost_tensor *out = node->out[i];
        if (out->kind == GCOST_TENSOR && (i == 0 || gcost_tracking(out)->needed))
            gcost_scratch_push(tape, &results, out);
        for (size_t j = 0; j < out->item_count && out->items[j]->producer == node; j++)
            if (out->items[j]->kind == GCOST_TENSOR)
                gcost_scratch_push(tape, &results, out->items[j]);
    }
    return results;
}

static void add_results(gcost_tape *tape, gcost_operation *operation, gcost_tensors results,
                        gcost_dtype dtype)
{
    for (size_t i = 0; i < results.count; i++) {
        gcost_tensor *original = results.at[i];
        const bool like_first = original->dtype == results.at[0]->dtype;
        gcost_tensor *out = copy_of(
            tape, original, like_first ? dtype : gcost_converted_type(tape, original->dtype));
        out->stored = NULL;
        tape->tensor_of[original->id] = out;
        gcost_scratch_push(tape, &operation->out, out);
    }
}

static void add_tensors(gcost_tape *tape, gcost_operation *operation, gcost_tensor *original)
{
    for (size_t i = 0; i <= original->item_count; i++) {
        gcost_tensor *tensor = i ? original->items[i - 1] : original;
        if (tensor->kind == GCOST_TENSOR)
            gcost_scratch_push(tape, &operation->in,
                               (gcost_argument_of_work){gcost_fetch_variable(tape, tensor)});
    }
}

/* An unknown operator, or a loop or a branch whose results are not simply its children's. */
static void record_opaque(gcost_tape *tape, const gcost_node *node, gcost_tensors results)
{
    gcost_operation operation = {.rule = {GCOST_NO_GRADIENT_RULE, GCOST_SAVES_INPUTS},
                                 .unknown = !node->known};
    for (size_t i = 0; i < node->reads.count; i++)
        add_tensors(tape, &operation, node->reads.at[i]);
    for (size_t i = 0; node->known && i < node->in_count; i++)
        if (node->in[i] && !strchr("cst", gcost_reading_of(node, i)))
            add_tensors(tape, &operation, node->in[i]);
    add_results(tape, &operation, results, gcost_converted_type(tape, results.at[0]->dtype));
    gcost_record(tape, operation);
}

static double dropout_rate(const gcost_node *node)
{
    const gcost_tensor *rate = gcost_argument(node, 1, "p");
    if (!rate)
        return gcost_attr_float(node, "p", gcost_attr_float(node, "ratio", 0.5));
    const gcost_scalar value = gcost_value_at(rate, 0);
    return gcost_scalar_is_exact(value) ? gcost_as_real(value) : 1;
}

static void record_dropout(gcost_tape *tape, const gcost_node *node, bool by_channel)
{
    gcost_tensor *in = gcost_fetch_variable(tape, node->in[0]);
    tape->tensor_of[node->out[0]->id] =
        dropout_rate(node) > 0
            ? gcost_record_dropout(tape, in, gcost_tensor_like(tape, node->out[0], in->dtype),
                                   by_channel)
            : record_view(tape, in, node->out[0]);
}

/* The views of one tensor, as a split makes, are one operation. */
static void record_views(gcost_tape *tape, const gcost_node *node, gcost_tensors results,
                         gcost_gradient_rule rule)
{
    gcost_tensors own = {0};
    for (size_t i = 0; i < results.count;) {
        gcost_tensor *source = gcost_tracking(results.at[i])->source;
        if (!source || source->kind != GCOST_TENSOR) {
            gcost_scratch_push(tape, &own, results.at[i]);
            i++;
            continue;
        }
        gcost_operation view = view_operation(tape, gcost_fetch_variable(tape, source));
        for (; i < results.count && gcost_tracking(results.at[i])->source == source; i++)
            add_view(tape, &view, results.at[i], source);
        gcost_record_with(tape, rule, view);
    }
    if (own.count)
        record_opaque(tape, node, own);
}

static bool is_quantized(const gcost_argument_of_work *argument)
{
    const int bits = gcost_dtype_bits(argument->tensor->dtype);
    return argument->role == GCOST_ROLE_WEIGHT &&
           (gcost_storage_of(argument->tensor)->format || (bits > 0 && bits <= 8) ||
            (argument->as_read && argument->as_read->format &&
             !gcost_is_wide_float(argument->tensor->dtype)));
}

/* As bitsandbytes does: the weight is expanded for its product, and again for the gradient. */
static void dequantize(gcost_tape *tape, gcost_argument_of_work *weight, gcost_dtype dtype)
{
    gcost_tensor *packed = weight->tensor;
    const gcost_dim values = weight->as_read ? weight->as_read->values : gcost_elements(packed);
    gcost_tensor *whole = gcost_step_tensor(tape, packed->name, dtype, &GCOST_SHAPE(values));
    whole->purpose = GCOST_AS_WEIGHT_COPY;
    gcost_variable_of(whole)->made_from = packed;
    gcost_operation expansion =
        gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE, GCOST_TENSORS(packed), whole, 1);
    expansion.in.at[0].as_read = weight->as_read;
    expansion.work.read = values;
    *weight = (gcost_argument_of_work){gcost_record(tape, expansion), GCOST_ROLE_WEIGHT};
}

static gcost_dtype cast_factors(gcost_tape *tape, gcost_operation *operation, gcost_dtype result)
{
    gcost_dtype dtype = gcost_converted_type(tape, operation->work.dtype);
    if (!gcost_is_wide_float(dtype))
        return gcost_converted_type(tape, result);
    if (tape->asked->types.autocast && dtype != GCOST_FLOAT64 && !operation->overwritten)
        dtype = tape->asked->types.autocast;
    for (size_t i = 0; i < operation->in.count; i++) {
        gcost_argument_of_work *argument = &operation->in.at[i];
        if (is_quantized(argument))
            dequantize(tape, argument, dtype);
        else if (!operation->overwritten)
            argument->tensor = gcost_autocast(tape, argument->tensor);
    }
    const bool follows = result == operation->work.dtype;
    operation->work.dtype = dtype;
    return follows ? dtype : gcost_converted_type(tape, result);
}

/* A norm answers in its input's type, and the rest in the widest that they read. */
static gcost_dtype promoted(const gcost_operation *operation, gcost_dtype otherwise)
{
    const bool normalizes =
        operation->work.kind == GCOST_WORK_NORM || operation->work.traits & GCOST_AFFINE;
    gcost_dtype widest = GCOST_NO_DTYPE;
    for (size_t i = 0; i < operation->in.count && !(normalizes && i); i++) {
        const gcost_tensor *in = operation->in.at[i].tensor;
        if (gcost_is_wide_float(in->dtype) && in->shape->rank &&
            gcost_dtype_bits(in->dtype) > gcost_dtype_bits(widest))
            widest = in->dtype;
    }
    return widest ? widest : otherwise;
}

/* Casts the arguments as autocast does, and gives the result's type. */
static gcost_dtype choose_types(gcost_tape *tape, gcost_operation *operation, gcost_dtype result)
{
    gcost_work *work = &operation->work;
    if (gcost_is_contraction(work->kind))
        return cast_factors(tape, operation, result);
    gcost_dtype dtype = gcost_converted_type(tape, result);
    if (operation->overwritten) {
        dtype = operation->overwritten->dtype;
    } else if (tape->asked->types.autocast && gcost_is_wide_float(dtype) &&
               dtype != GCOST_FLOAT64 && !(work->traits & GCOST_CAST)) {
        const bool widens = tape->asked->types.on_gpu && work->traits & GCOST_WIDENED;
        const bool as_it_reads = work->traits & GCOST_SOFTMAX || work->kind == GCOST_WORK_REDUCE;
        for (size_t i = 0; widens && !as_it_reads && i < operation->in.count; i++)
            operation->in.at[i].tensor =
                gcost_record_cast(tape, operation->in.at[i].tensor, GCOST_FLOAT32);
        dtype = widens ? GCOST_FLOAT32 : promoted(operation, dtype);
    }
    work->dtype = work->dtype == result ? dtype : gcost_converted_type(tape, work->dtype);
    return dtype;
}

/* The copy that a kernel makes of an operand. A matrix product is made outside its kernel, and
 * saves the copy. Any other saves the operand. */
static void stage(gcost_tape *tape, const gcost_node *node, const gcost_work *staging,
                  gcost_operation *next)
{
    const uint32_t read = staging->operands[0].read;
    for (size_t i = 0; i < next->in.count; i++) {
        gcost_argument_of_work *argument = &next->in.at[i];
        if (!argument->as_read || argument->as_read->read != read)
            continue;
        if (tape->graph->channels_last && !node->reads.at[read]->producer)
            return; /* the model's input comes in that format */
        gcost_tensor *in = argument->tensor;
        const bool broadcast = gcost_dims_conflict(staging->written, gcost_elements(in));
        gcost_tensor *copy = gcost_step_tensor(
            tape, in->name, in->dtype, broadcast ? &GCOST_SHAPE(staging->written) : in->shape);
        if (next->work.kind != GCOST_WORK_MATMUL)
            gcost_variable_of(copy)->made_from = in;
        gcost_operation copying = gcost_cast_operation(tape, in, copy);
        copying.work.traits = staging->traits & GCOST_PERMUTE;
        *argument = (gcost_argument_of_work){gcost_record(tape, copying), argument->role};
        return;
    }
}

/* A cast to the type that is held already, or a weight's transpose that an exporter wrote out. */
static bool is_needless(const gcost_tape *tape, const gcost_operation *operation)
{
    if (operation->in.count != 1 || operation->out.count != 1 || operation->overwritten)
        return false;
    gcost_tensor *in = operation->in.at[0].tensor;
    const gcost_variable *variable = gcost_variable_of(in);
    if (operation->work.traits & GCOST_CAST)
        return in->dtype == operation->out.at[0]->dtype;
    return gcost_format_of(tape->graph->model)->spells_out && variable->parameter &&
           operation->work.kind == GCOST_WORK_COPY && gcost_same_size(in, operation->out.at[0]);
}

static gcost_tensor *record_kernel(gcost_tape *tape, const gcost_node *node,
                                   gcost_operation operation)
{
    gcost_tensor *first = operation.in.count ? operation.in.at[0].tensor : NULL;
    if (!first)
        return gcost_record(tape, operation);
    if (is_needless(tape, &operation)) {
        operation.out.at[0]->dtype = first->dtype;
        operation.out.at[0]->base = gcost_storage_of(first);
        operation.work = (gcost_work){.kind = GCOST_WORK_VIEW};
        operation.rule = (gcost_gradient_rule){GCOST_RESHAPES};
    }
    switch (operation.rule.kind) {
    case GCOST_ATTENDS:
        return gcost_record_attention(tape, node, operation);
    case GCOST_NORMALIZES_BATCH:
        return gcost_record_batch_norm(tape, operation);
    case GCOST_NORMALIZES_RMS:
        return gcost_record_rms_norm(tape, operation);
    default:
        return gcost_record(tape, operation);
    }
}

static gcost_operation operation_of(gcost_tape *tape, const gcost_node *node,
                                    const gcost_work *work, gcost_tensor *previous)
{
    gcost_operation operation = {.rule = gcost_rule_of_class(work), .work = *work};
    if (previous)
        gcost_scratch_push(tape, &operation.in, (gcost_argument_of_work){previous});
    for (size_t i = 0; i < work->operand_count; i++) {
        const gcost_work_operand *operand = &work->operands[i];
        if (tape->graph->model->description &&
            (operand->role == GCOST_ROLE_CACHE || operand->role == GCOST_ROLE_STATE))
            continue;
        gcost_tensor *in = gcost_fetch_variable(tape, node->reads.at[operand->read]);
        gcost_scratch_push(tape, &operation.in,
                           (gcost_argument_of_work){in, operand->role, operand});
    }
    return operation;
}

/* Nothing is cached in training, so attention reads the keys and values that were to be written. */
static void skip_cache_write(gcost_tape *tape, const gcost_node *node, gcost_operation *attention)
{
    const gcost_operation write = operation_of(tape, node, node->work, NULL);
    gcost_arguments all = {0};
    for (size_t i = 0; i < attention->in.count; i++) {
        gcost_scratch_push(tape, &all, attention->in.at[i]);
        for (size_t j = 0; i == 0 && j < write.in.count; j++)
            gcost_scratch_push(tape, &all, write.in.at[j]);
    }
    attention->in = all;
}

/* Each token is copied for each of its experts. */
static void gather_tokens(gcost_tape *tape, gcost_operation *product)
{
    const gcost_shape rows = GCOST_SHAPE(product->work.matmul.m, product->work.matmul.k);
    gcost_tensor *tokens = product->in.at[0].tensor;
    if (gcost_dims_conflict(gcost_shape_elements(&rows), gcost_elements(tokens)))
        product->in.at[0] = (gcost_argument_of_work){gcost_record(
            tape, gcost_cast_operation(
                      tape, tokens, gcost_step_tensor(tape, tokens->name, tokens->dtype, &rows)))};
}

/* The backward pass of a loop needs each trip's tensors, which the graph does not have. */
static bool is_repeated(const gcost_node *node)
{
    return !gcost_dim_is(node->runs, 1);
}

/* `rule` is that of the operator, if the node is one kernel. */
static void record_kernels(gcost_tape *tape, const gcost_node *node, gcost_tensors results,
                           const gcost_gradient_rule *rule)
{
    const gcost_work *staging = node->work, *end = node->work + node->work_count;
    gcost_tensor *result = NULL;
    for (const gcost_work *work = node->work; work < end; work++) {
        staging += (work->traits & GCOST_CACHE_WRITE) != 0;
        if (work->traits & (GCOST_STAGING | GCOST_CACHE_WRITE))
            continue;
        const bool last = work + 1 == end;
        gcost_operation operation = operation_of(tape, node, work, result);
        if (node->work->traits & GCOST_CACHE_WRITE && !result)
            skip_cache_write(tape, node, &operation);
        if (work->traits & GCOST_GROUPED && tape->graph->model->description && operation.in.count)
            gather_tokens(tape, &operation);
        gcost_tensor *input = operation.in.count ? operation.in.at[0].tensor : NULL;
        operation.rule = rule ? *rule : operation.rule;
        if (is_repeated(node))
            operation.rule = (gcost_gradient_rule){GCOST_NO_GRADIENT_RULE, GCOST_SAVES_INPUTS};
        if (last && node->in_place)
            operation.overwritten = gcost_fetch_variable(tape, node->in[0]);
        else if (last && result && work->kind == GCOST_WORK_COPY &&
                 gcost_dim_is(work[-1].other_flops, 0) && gcost_same_size(result, results.at[0]))
            operation.overwritten = result; /* as padding fills a tensor, and then copies into it */
        const gcost_dtype dtype =
            choose_types(tape, &operation, last ? results.at[0]->dtype : work->dtype);
        for (; staging < work; staging++)
            stage(tape, node, staging, &operation);
        staging++;
        if (last)
            add_results(tape, &operation, results, dtype);
        else
            gcost_scratch_push(
                tape, &operation.out,
                gcost_step_tensor(tape, results.at[0]->name, dtype, &GCOST_SHAPE(work->written)));
        result = record_kernel(tape, node, operation);
        if (operation.overwritten)
            note_write(tape, result);
        if (work->kind == GCOST_WORK_MATMUL && node != tape->head && !(work->traits & GCOST_ROUTER))
            result = gcost_adapt(tape, &operation, input);
    }
    tape->tensor_of[results.at[0]->id] = result;
}

static void record_node(gcost_tape *tape, const gcost_node *node)
{
    static const gcost_work no_work = {.kind = GCOST_WORK_VIEW};
    gcost_tensors results = results_of(tape, node);
    const gcost_work *last = node->work_count ? &node->work[node->work_count - 1] : &no_work;
    if (!results.count && (!node->known || last->kind != GCOST_WORK_VIEW))
        gcost_scratch_push(tape, &results, node->out[0]);
    if (!results.count || tape->tensor_of[results.at[0]->id])
        return; /* arithmetic on sizes; or a weight that the file fills in */
    size_t kernels = 0;
    for (size_t i = 0; i < node->work_count; i++)
        kernels += !(node->work[i].traits & GCOST_STAGING);
    const gcost_gradient_rule rule = gcost_rule_of_operator(node->call->op, last);
    const bool has_input = node->in_count && node->in[0] && node->in[0]->kind == GCOST_TENSOR;
    if (!node->known)
        record_opaque(tape, node, results);
    else if ((rule.kind == GCOST_DROPS || rule.kind == GCOST_DROPS_CHANNELS) && has_input)
        record_dropout(tape, node, rule.kind == GCOST_DROPS_CHANNELS);
    else if (rule.kind == GCOST_CLASSIFIES && has_input)
        tape->tensor_of[results.at[0]->id] =
            gcost_record_cross_entropy(tape, gcost_fetch_variable(tape, node->in[0]),
                                       gcost_tensor_like(tape, results.at[0], GCOST_FLOAT32));
    else if (last->kind == GCOST_WORK_VIEW)
        record_views(tape, node, results, rule);
    else
        record_kernels(tape, node, results,
                       kernels == 1 || rule.kind == GCOST_NO_GRADIENT_RULE ? &rule : NULL);
}

void gcost_run_forward(gcost_tape *tape)
{
    const gcost_graph *model = tape->model;
    tape->task = GCOST_TASK_FORWARD;
    for (size_t i = 0; i < model->inputs.count; i++) {
        gcost_tensor *input = model->inputs.at[i];
        for (size_t j = 0; j <= input->item_count; j++) {
            gcost_tensor *tensor = j ? input->items[j - 1] : input;
            if (tensor->kind == GCOST_TENSOR && !gcost_tracking(tensor)->source)
                gcost_step_push(tape, &tape->step->resident, gcost_fetch_variable(tape, tensor));
        }
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        const gcost_node *node = model->nodes.at[i];
        if (!node->live || gcost_dim_is(node->runs, 0))
            continue;
        const size_t before = tape->graph->nodes.count;
        tape->place = (gcost_place_in_model){
            node->call,        2 * node->id,
            tape->block_of[i], gcost_times(node->runs, tape->asked->accumulation),
            node->counts,      is_repeated(node)};
        if (!gcost_record_layer(tape, node) && !gcost_record_idiom(tape, node))
            record_node(tape, node);
        if (tape->graph->nodes.count > before)
            tape->node_of[i] = tape->graph->nodes.at[before];
    }
    gcost_leave_modules(tape);
}
