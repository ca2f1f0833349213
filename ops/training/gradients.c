/* The backward kernels of one operation, by the kind of its rule. */
#include "ops/training/tape.h"

/* The gradient of a norm or a softmax takes about twice the arithmetic of its forward pass. That of
 * attention is four products for the two. */
enum { NORM_FLOPS_RATIO = 2, ATTENTION_RATIO = 2, QUOTIENT_KERNELS = 4, WARP_THREADS = 32 };

typedef struct {
    gcost_tensor *input, *gradient;
} contribution;

typedef struct {
    gcost_tape *tape;
    const gcost_operation *forward;
    gcost_tensors upstream; /* the results' gradients; at least one */
    gcost_tensors held;     /* until its last kernel has run */
    GCOST_LIST(contribution) contributions;
} backward;

static bool wants_gradient(gcost_tensor *tensor)
{
    return gcost_variable_of(tensor)->needs_gradient;
}

static void work_for(gcost_tape *tape, gcost_tensor *input)
{
    tape->task =
        gcost_variable_of(input)->varies ? GCOST_TASK_INPUT_GRADIENT : GCOST_TASK_WEIGHT_GRADIENT;
}

/* A tensor of the shape of `like`, on the way to the gradient of `input`. */
static gcost_tensor *new_gradient(gcost_tape *tape, gcost_tensor *input, const gcost_tensor *like,
                                  gcost_dtype dtype)
{
    gcost_tensor *gradient = gcost_tensor_like(tape, like, dtype);
    gradient->name = gcost_arena_printf(tape->arena, "%s.grad", input->name);
    if (!gcost_variable_of(input)->varies && gcost_same_size(input, like))
        gradient->purpose = GCOST_AS_GRADIENT;
    return gradient;
}

static gcost_tensor *gradient_like(gcost_tape *tape, gcost_tensor *input)
{
    return new_gradient(tape, input, input, input->dtype);
}

static gcost_tensor *view_as(gcost_tape *tape, gcost_tensor *gradient, const gcost_tensor *like)
{
    gcost_tensor *view = gcost_view_like(tape, like, gradient);
    view->name = gradient->name;
    gcost_variable_of(view)->contiguous = gcost_variable_of(gradient)->contiguous;
    gcost_variable_of(view)->permuted = gcost_variable_of(gradient)->permuted;
    return view;
}

static gcost_tensor *emit_sum(gcost_tape *tape, gcost_tensors terms, gcost_tensor *out)
{
    gcost_operation sum = gcost_plain_operation(tape, GCOST_WORK_REDUCE, terms, out, 0);
    const gcost_dim count = gcost_elements(out), all = gcost_elements(terms.at[0]);
    const bool along_last = /* a thread sums a short row by itself, as it does an outer axis */
        gcost_div(all, count).size >= WARP_THREADS &&
        !gcost_dims_equal(gcost_dim_at(terms.at[0]->shape, -1), gcost_dim_at(out->shape, -1));
    sum.work.rows = (gcost_rows){count, gcost_div(all, count), along_last ? gcost_exact(1) : count};
    sum.work.other_flops = sum.work.read;
    return gcost_emit_node(tape, sum);
}

/* As autograd's engine does: undoes broadcasting and promotion, and adds to what is there. */
static void deliver(gcost_tape *tape, gcost_tensor *input, gcost_tensor *gradient)
{
    gcost_variable *variable = gcost_variable_of(input);
    work_for(tape, input);
    if (!gcost_same_size(gradient, input) &&
        gcost_elements(gradient).size > gcost_elements(input).size)
        gradient = emit_sum(tape, GCOST_TENSORS(gradient),
                            new_gradient(tape, input, input, gradient->dtype));
    else if (gradient->shape != input->shape)
        gradient = view_as(tape, gradient, input);
    if (gradient->dtype != input->dtype && gradient->dtype && input->dtype)
        gradient =
            gcost_emit_node(tape, gcost_cast_operation(tape, gradient, gradient_like(tape, input)));
    if (variable->gradient) {
        gcost_operation sum = gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE,
                                                    GCOST_TENSORS(variable->gradient, gradient),
                                                    gradient_like(tape, input), 1);
        sum.work.traits = GCOST_SUM;
        gradient = gcost_emit_node(tape, sum);
    }
    variable->gradient = gradient;
}

static void contribute(backward *pass, gcost_tensor *input, gcost_tensor *gradient)
{
    gcost_scratch_push(pass->tape, &pass->contributions, (contribution){input, gradient});
}

static gcost_tensor *latest_form(gcost_tensor *tensor)
{
    gcost_tensor *again = gcost_variable_of(tensor)->recomputed;
    return again ? again : tensor;
}

static gcost_tensor *as_saved(gcost_tensor *tensor)
{
    gcost_tensor *source = gcost_variable_of(tensor)->made_from;
    return latest_form(source ? source : tensor);
}

/* A saved tensor as a kernel reads it. A copy that the forward kernel made is made again. */
static gcost_tensor *recall(backward *pass, gcost_tensor *tensor)
{
    gcost_tape *tape = pass->tape;
    if (!gcost_variable_of(tensor)->made_from)
        return latest_form(tensor);
    gcost_tensor *copy = gcost_tensor_like(tape, tensor, tensor->dtype);
    copy->purpose = tensor->purpose;
    gcost_operation copying = gcost_cast_operation(tape, as_saved(tensor), copy);
    copying.work = *tensor->producer->work;
    return gcost_emit_node(tape, copying);
}

/* The results' gradients, and all that was saved. */
static gcost_tensors all_operands(backward *pass)
{
    gcost_tensors operands = {0};
    for (size_t i = 0; i < pass->upstream.count; i++)
        gcost_scratch_push(pass->tape, &operands, pass->upstream.at[i]);
    for (size_t i = 0; i < pass->forward->saved.count; i++)
        gcost_scratch_push(pass->tape, &operands, as_saved(pass->forward->saved.at[i]));
    return operands;
}

/* An expression of several kernels keeps its temporaries until it ends. */
static gcost_tensor *emit_maps(backward *pass, gcost_tensor *input, const gcost_tensor *like,
                               gcost_tensors operands, int kernels)
{
    gcost_tape *tape = pass->tape;
    gcost_tensor *result = NULL;
    for (int i = 0; i < kernels; i++) {
        gcost_tensor *previous = result;
        result = new_gradient(tape, input, like, pass->upstream.at[0]->dtype);
        gcost_emit_node(tape,
                        gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE,
                                              i ? GCOST_TENSORS(previous) : operands, result, 1));
        if (i + 1 < kernels)
            gcost_scratch_push(tape, &pass->held, result);
    }
    return result;
}

/* The forward kernel's class and geometry, with other operands. */
static gcost_operation mirrored(const backward *pass, gcost_tensors operands, gcost_tensor *out)
{
    const gcost_work *forward = &pass->forward->work;
    gcost_operation operation = gcost_plain_operation(pass->tape, forward->kind, operands, out, 0);
    const gcost_work plain = operation.work;
    operation.work = *forward;
    operation.work.traits &= ~(unsigned)(GCOST_BIASED | GCOST_ACTIVATION | GCOST_CAST);
    operation.work.read = plain.read;
    operation.work.written = plain.written;
    return operation;
}

static gcost_tensor *emit_scatter(backward *pass, gcost_tensor *input)
{
    gcost_tape *tape = pass->tape;
    const bool copies = pass->forward->work.kind == GCOST_WORK_VIEW;
    gcost_tensor *zeros = new_gradient(tape, input, input, pass->upstream.at[0]->dtype);
    gcost_emit_node(
        tape, gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE, (gcost_tensors){0}, zeros, 0));
    gcost_operation scatter =
        gcost_plain_operation(tape, copies ? GCOST_WORK_COPY : GCOST_WORK_GATHER, pass->upstream,
                              gcost_view_like(tape, zeros, zeros), 0);
    scatter.work.written = scatter.work.read;
    scatter.overwritten = zeros;
    return gcost_emit_node(tape, scatter);
}

static gcost_tensor *emit_spread(backward *pass, gcost_tensor *input)
{
    const gcost_operation *forward = pass->forward;
    const gcost_work_class kind = forward->work.kind;
    if (forward->rule.kernels > 1 || kind == GCOST_WORK_REDUCE || kind == GCOST_WORK_ELEMENTWISE)
        return emit_maps(pass, input, input, all_operands(pass), forward->rule.kernels);
    gcost_tensor *gradient = new_gradient(pass->tape, input, input, pass->upstream.at[0]->dtype);
    return gcost_emit_node(pass->tape, mirrored(pass, all_operands(pass), gradient));
}

/* A product's gradient is contiguous. Once it has been permuted, a reshape has to copy it. */
static gcost_tensor *undo_view(backward *pass, gcost_tensor *input)
{
    gcost_tape *tape = pass->tape;
    const gcost_operation *forward = pass->forward;
    gcost_tensor *gradient = pass->upstream.at[0];
    const gcost_variable *layout = gcost_variable_of(gradient);
    if (forward->result_count > 1) {
        gcost_operation join = gcost_plain_operation(tape, GCOST_WORK_COPY, pass->upstream,
                                                     gradient_like(tape, input), 0);
        join.work.traits = GCOST_CONCAT;
        return gcost_emit_node(tape, join);
    }
    if (!gcost_same_size(gradient, input))
        return gcost_elements(gradient).size < gcost_elements(input).size
                   ? emit_scatter(pass, input)
                   : gradient;
    const bool reshapes = forward->rule.kind == GCOST_RESHAPES &&
                          !gcost_shapes_equal(input->shape, forward->out.at[0]->shape);
    if (reshapes && layout->permuted && gcost_variable_of(input)->varies) {
        gcost_operation copy = gcost_cast_operation(tape, gradient, gradient_like(tape, input));
        copy.work.traits |= GCOST_PERMUTE;
        gcost_variable_of(copy.out.at[0])->contiguous = true;
        return gcost_emit_node(tape, copy);
    }
    gcost_tensor *view = view_as(tape, gradient, input);
    if (forward->rule.kind == GCOST_PERMUTES && layout->contiguous) {
        gcost_variable_of(view)->contiguous = false;
        gcost_variable_of(view)->permuted = true;
    }
    return view;
}

/* The gradient of one argument, by a rule that treats each apart. */
static gcost_tensor *gradient_of(backward *pass, size_t argument)
{
    const gcost_operation *forward = pass->forward;
    gcost_tensor *input = forward->in.at[argument].tensor, *upstream = pass->upstream.at[0];
    const gcost_tensor *result = forward->out.at[0];
    result = gcost_elements(input).size > gcost_elements(result).size ? input : result;
    switch (forward->rule.kind) {
    case GCOST_RESHAPES:
    case GCOST_PERMUTES:
        return undo_view(pass, input);
    case GCOST_JOINS:
        return view_as(pass->tape, upstream, input);
    case GCOST_SUBTRACTS:
        return argument ? emit_maps(pass, input, result, pass->upstream, 1) : upstream;
    case GCOST_MULTIPLIES:
        if (forward->in.count != 2)
            return emit_maps(pass, input, result, pass->upstream, 1);
        return emit_maps(
            pass, input, result,
            GCOST_TENSORS(upstream,
                          as_saved(forward->saved.at[forward->saved.count > 1 ? !argument : 0])),
            1);
    case GCOST_DIVIDES:
        return emit_maps(pass, input, result, all_operands(pass), argument ? QUOTIENT_KERNELS : 1);
    case GCOST_MAPS:
        return emit_maps(pass, input, result, all_operands(pass), forward->rule.kernels);
    case GCOST_SPREADS:
        return emit_spread(pass, input);
    case GCOST_SCATTERS:
        return emit_scatter(pass, input);
    default: /* what padding fills has its input as a part */
        return gcost_dim_is(forward->work.read, 0) ? view_as(pass->tape, upstream, input)
                                                   : upstream;
    }
}

/* The gradient of each factor is a product of as many MACs as the forward one. */
static void differentiate_factor(backward *pass, const int factors[2], int side)
{
    gcost_tape *tape = pass->tape;
    const gcost_operation *forward = pass->forward;
    gcost_tensor *input = forward->in.at[factors[side]].tensor, *upstream = pass->upstream.at[0];
    work_for(tape, input);
    const gcost_argument_of_work *other =
        factors[!side] < 0 ? NULL : &forward->in.at[factors[!side]];
    gcost_tensor *saved = other ? recall(pass, other->tensor) : NULL;
    gcost_operation product =
        mirrored(pass, saved ? GCOST_TENSORS(upstream, saved) : GCOST_TENSORS(upstream),
                 gradient_like(tape, input));
    product.work.other_flops = gcost_exact(0);
    if (other) {
        product.in.at[1] = (gcost_argument_of_work){saved, other->role, other->as_read};
        product.work.weights = other->as_read ? other->as_read->values : gcost_elements(saved);
        product.work.read = gcost_add(gcost_elements(upstream), product.work.weights);
    }
    if (forward->work.kind == GCOST_WORK_MATMUL) {
        const gcost_matmul was = forward->work.matmul;
        product.work.matmul.k = side ? was.m : was.n;
        *(side ? &product.work.matmul.m : &product.work.matmul.n) = was.k;
        product.out.at[0]->strides = NULL;
        gcost_variable_of(product.out.at[0])->contiguous = true;
    }
    contribute(pass, input, gcost_emit_node(tape, product));
}

static void differentiate_product(backward *pass)
{
    const gcost_operation *forward = pass->forward;
    int factors[2];
    gcost_find_factors(forward, factors);
    for (int i = 0; i < (int)forward->in.count; i++) {
        gcost_tensor *input = forward->in.at[i].tensor;
        if (!wants_gradient(input) || forward->in.at[i].role == GCOST_ROLE_INDEX)
            continue;
        if (i == factors[0] || i == factors[1])
            differentiate_factor(pass, factors, i == factors[1]);
        else
            contribute(pass, input, pass->upstream.at[0]);
    }
}

typedef enum { ACTIVATIONS = 1, WEIGHTS = 2, BOTH = 3 } input_sort;

/* One kernel that writes the gradients of all such inputs. It has no outputs if none is wanted. */
static gcost_operation joint_kernel(backward *pass, input_sort sort)
{
    const gcost_operation *forward = pass->forward;
    gcost_operation kernel = {0};
    for (size_t i = 0; i < forward->in.count; i++) {
        gcost_tensor *input = forward->in.at[i].tensor;
        if (!wants_gradient(input) ||
            !(sort & (gcost_variable_of(input)->varies ? ACTIVATIONS : WEIGHTS)))
            continue;
        gcost_tensor *gradient = gradient_like(pass->tape, input);
        contribute(pass, input, gradient);
        if (!kernel.out.count) {
            work_for(pass->tape, input);
            kernel = mirrored(pass, all_operands(pass), gradient);
            continue;
        }
        gcost_scratch_push(pass->tape, &kernel.out, gradient);
        kernel.work.written = gcost_add(kernel.work.written, gcost_elements(gradient));
    }
    return kernel;
}

static void emit_any(gcost_tape *tape, gcost_operation kernel)
{
    if (kernel.out.count)
        gcost_emit_node(tape, kernel);
}

static void differentiate_attention(backward *pass)
{
    gcost_operation kernel = joint_kernel(pass, BOTH);
    kernel.work.macs = gcost_times(kernel.work.macs, ATTENTION_RATIO);
    kernel.work.other_flops = gcost_times(kernel.work.other_flops, ATTENTION_RATIO);
    emit_any(pass->tape, kernel);
}

/* Batch norm has one kernel for all of its gradients. Other norms sum their weights' in a second.
 */
static void differentiate_norm(backward *pass)
{
    const bool joint = pass->forward->rule.kind == GCOST_NORMALIZES_BATCH ||
                       !gcost_variable_of(pass->forward->out.at[0])->varies;
    gcost_operation kernel = joint_kernel(pass, joint ? BOTH : ACTIVATIONS);
    kernel.work.other_flops = gcost_times(kernel.work.other_flops, NORM_FLOPS_RATIO);
    emit_any(pass->tape, kernel);
    if (joint)
        return;
    kernel = joint_kernel(pass, WEIGHTS);
    const gcost_rows rows = pass->forward->work.rows;
    kernel.work.kind = GCOST_WORK_REDUCE;
    kernel.work.traits = 0;
    kernel.work.rows = (gcost_rows){rows.length, rows.count, rows.length};
    kernel.work.other_flops = kernel.work.read;
    emit_any(pass->tape, kernel);
}

/* The state's gradient goes back through every step, whether or not the input's is needed. */
static void differentiate_recurrence(backward *pass)
{
    gcost_tape *tape = pass->tape;
    const gcost_operation *forward = pass->forward;
    const gcost_recurrent *layer = &forward->work.recurrent;
    gcost_operation kernel = joint_kernel(pass, ACTIVATIONS);
    if (!kernel.out.count) {
        gcost_tensor *result = forward->out.at[0];
        kernel = mirrored(pass, all_operands(pass), gradient_like(tape, result));
        tape->task = GCOST_TASK_INPUT_GRADIENT;
    }
    const gcost_dim positions = gcost_mul(layer->steps, layer->batch);
    const gcost_dim units =
        gcost_times(layer->hidden_size, (int64_t)layer->gates * layer->directions);
    bool first_state = false;
    for (size_t i = 0; i < forward->in.count; i++)
        first_state |=
            forward->in.at[i].role == GCOST_ROLE_STATE && wants_gradient(forward->in.at[i].tensor);
    gcost_dim needless = gcost_exact(0);
    if (!wants_gradient(forward->in.at[0].tensor))
        needless = gcost_mul3(positions, units, layer->input_size);
    if (!first_state)
        needless =
            gcost_add(needless, gcost_mul3(layer->batch, units,
                                           gcost_dim_is(layer->projection, 0) ? layer->hidden_size
                                                                              : layer->projection));
    if (gcost_is_exact(needless) && needless.size <= kernel.work.macs.size)
        kernel.work.macs = gcost_sub(kernel.work.macs, needless);
    gcost_emit_node(tape, kernel);
    kernel = joint_kernel(pass, WEIGHTS);
    kernel.work.kind = GCOST_WORK_MATMUL; /* of all steps at once */
    kernel.work.matmul =
        (gcost_matmul){gcost_exact(1), units, gcost_div(forward->work.weights, units), positions};
    kernel.work.other_flops = gcost_exact(0);
    emit_any(tape, kernel);
}

/* Neither its work nor what it holds is known. */
static void differentiate_unknown(backward *pass)
{
    gcost_tape *tape = pass->tape;
    const gcost_operation *forward = pass->forward;
    gcost_operation kernel = joint_kernel(pass, BOTH);
    const gcost_shape unknown = gcost_shape_of_rank(GCOST_NO_RANK);
    gcost_scratch_push(tape, &kernel.out, gcost_step_tensor(tape, "", GCOST_NO_DTYPE, &unknown));
    kernel.out.at[kernel.out.count - 1]->readers = 1;
    kernel.work = (gcost_work){.kind = GCOST_WORK_VIEW};
    kernel.unknown = true;
    const gcost_node *node = gcost_emit_node(tape, kernel)->producer;
    if (!forward->unknown)
        gcost_step_push(tape, &tape->graph->gaps, (gcost_gap){GCOST_GAP_GRADIENT, node});
}

static void emit_kernels(backward *pass)
{
    const gcost_operation *forward = pass->forward;
    switch (forward->rule.kind) {
    case GCOST_NO_GRADIENT_RULE:
        differentiate_unknown(pass);
        return;
    case GCOST_CONTRACTS_FACTORS:
        differentiate_product(pass);
        return;
    case GCOST_ATTENDS:
        differentiate_attention(pass);
        return;
    case GCOST_RECURS:
        differentiate_recurrence(pass);
        return;
    case GCOST_NORMALIZES:
    case GCOST_NORMALIZES_BATCH:
    case GCOST_NORMALIZES_RMS:
        differentiate_norm(pass);
        return;
    default:
        break;
    }
    for (size_t i = 0; i < forward->in.count; i++) {
        gcost_tensor *input = forward->in.at[i].tensor;
        if (!wants_gradient(input))
            continue;
        work_for(pass->tape, input);
        contribute(pass, input, gradient_of(pass, i));
    }
}

void gcost_differentiate(gcost_tape *tape, const gcost_operation *operation)
{
    backward pass = {tape, operation};
    for (size_t i = 0; i < operation->result_count; i++)
        if (gcost_variable_of(operation->out.at[i])->gradient)
            gcost_scratch_push(tape, &pass.upstream,
                               gcost_variable_of(operation->out.at[i])->gradient);
    if (!pass.upstream.count && operation->rule.kind != GCOST_NO_GRADIENT_RULE)
        return;
    const size_t before = tape->graph->nodes.count;
    emit_kernels(&pass);
    const gcost_tensors operands = all_operands(&pass);
    for (size_t i = 0; tape->graph->nodes.count > before && i < operands.count; i++)
        gcost_hold(tape, operands.at[i]);
    for (size_t i = 0; i < pass.held.count; i++)
        gcost_hold(tape, pass.held.at[i]);
    for (size_t i = 0; i < pass.contributions.count; i++)
        deliver(tape, pass.contributions.at[i].input, pass.contributions.at[i].gradient);
}
