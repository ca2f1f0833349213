/* Makes a step's tensors and nodes. */
#include "ops/training/tape.h"

#include <string.h>

void *gcost_tape_array(gcost_tape *tape, gcost_arena *arena, size_t count, size_t size)
{
    void *memory = gcost_arena_array(arena, count ? count : 1, size);
    if (!memory)
        longjmp(*tape->out_of_memory, 1);
    return memory;
}

#define step_array(tape, type, count)                                                              \
    ((type *)gcost_tape_array(tape, (tape)->arena, count, sizeof(type)))

static const void *shared(gcost_tape *tape, const void *data, size_t bytes)
{
    const void *copy = gcost_intern(tape->arena, &tape->interner, data, bytes);
    if (!copy)
        longjmp(*tape->out_of_memory, 1);
    return copy;
}

bool gcost_is_wide_float(gcost_dtype dtype)
{
    return gcost_dtype_is_float(dtype) && gcost_dtype_bits(dtype) >= 16;
}

/* What an unknown operator gives may be a float. */
bool gcost_can_have_gradient(const gcost_tensor *tensor)
{
    return gcost_is_wide_float(tensor->dtype) || gcost_dtype_is_complex(tensor->dtype) ||
           !tensor->dtype;
}

bool gcost_same_size(const gcost_tensor *a, const gcost_tensor *b)
{
    const gcost_dim first = gcost_elements(a), second = gcost_elements(b);
    return !gcost_is_known(first) || !gcost_is_known(second) || first.size == second.size;
}

static gcost_tensor *new_tensor(gcost_tape *tape, const char *name, gcost_dtype dtype,
                                const gcost_shape *shape)
{
    gcost_variable *variable = step_array(tape, gcost_variable, 1);
    variable->tensor = (gcost_tensor){.name = name,
                                      .shape = shape,
                                      .dtype = dtype,
                                      .origin = GCOST_FROM_DATA,
                                      .id = (uint32_t)tape->graph->tensors.count};
    variable->scope = tape->graph->model->scopes.at[0];
    gcost_step_push(tape, &tape->graph->tensors, &variable->tensor);
    return &variable->tensor;
}

gcost_tensor *gcost_step_tensor(gcost_tape *tape, const char *name, gcost_dtype dtype,
                                const gcost_shape *shape)
{
    return new_tensor(tape, name, dtype, shared(tape, shape, sizeof *shape));
}

gcost_tensor *gcost_tensor_like(gcost_tape *tape, const gcost_tensor *like, gcost_dtype dtype)
{
    gcost_tensor *tensor = new_tensor(tape, like->name, dtype, like->shape);
    tensor->strides = !like->base || gcost_same_size(like, like->base) ? like->strides : NULL;
    return tensor;
}

gcost_tensor *gcost_view_like(gcost_tape *tape, const gcost_tensor *like, gcost_tensor *storage)
{
    gcost_tensor *view = gcost_tensor_like(tape, like, storage->dtype);
    view->base = gcost_storage_of(storage);
    return view;
}

gcost_tensor *gcost_resident_tensor(gcost_tape *tape, const char *name, gcost_dtype dtype,
                                    gcost_dim elements, gcost_purpose purpose)
{
    gcost_tensor *tensor = gcost_step_tensor(tape, name, dtype, &GCOST_SHAPE(elements));
    tensor->purpose = purpose;
    gcost_step_push(tape, &tape->step->resident, tensor);
    return tensor;
}

gcost_operation gcost_plain_operation(gcost_tape *tape, gcost_work_class kind, gcost_tensors in,
                                      gcost_tensor *out, int flops)
{
    gcost_operation operation = {.work = {.kind = kind,
                                          .dtype = out->dtype,
                                          .macs = gcost_exact(0),
                                          .read = gcost_exact(0),
                                          .weights = gcost_exact(0),
                                          .written = gcost_elements(out)}};
    operation.work.other_flops = gcost_times(operation.work.written, flops);
    for (size_t i = 0; i < in.count; i++) {
        operation.work.read = gcost_add(operation.work.read, gcost_elements(in.at[i]));
        gcost_scratch_push(tape, &operation.in, (gcost_argument_of_work){in.at[i]});
    }
    gcost_scratch_push(tape, &operation.out, out);
    operation.rule = gcost_rule_of_class(&operation.work);
    return operation;
}

gcost_operation gcost_cast_operation(gcost_tape *tape, gcost_tensor *in, gcost_tensor *out)
{
    const bool casts = in->dtype != out->dtype;
    gcost_operation operation = gcost_plain_operation(
        tape, casts ? GCOST_WORK_ELEMENTWISE : GCOST_WORK_COPY, GCOST_TENSORS(in), out, 0);
    operation.work.traits = casts ? GCOST_CAST : 0;
    operation.rule = (gcost_gradient_rule){GCOST_PASSES};
    return operation;
}

gcost_operation gcost_product_operation(gcost_tape *tape, gcost_matmul product, gcost_tensor *left,
                                        gcost_tensor *right, gcost_tensor *out)
{
    gcost_operation operation =
        gcost_plain_operation(tape, GCOST_WORK_MATMUL, GCOST_TENSORS(left, right), out, 0);
    operation.work.matmul = product;
    operation.work.macs = gcost_mul(gcost_mul3(product.batch, product.m, product.n), product.k);
    operation.work.weights = gcost_elements(right);
    if (gcost_variable_of(right)->parameter)
        operation.in.at[1].role = GCOST_ROLE_WEIGHT;
    return operation;
}

static const gcost_work *work_of(gcost_tape *tape, const gcost_operation *operation)
{
    const size_t count = operation->in.count;
    gcost_work_operand *operands = gcost_scratch_array(tape, gcost_work_operand, count);
    for (size_t i = 0; i < count; i++) {
        const gcost_argument_of_work *in = &operation->in.at[i];
        operands[i] =
            in->as_read ? *in->as_read : (gcost_work_operand){.values = gcost_elements(in->tensor)};
        if (gcost_is_wide_float(in->tensor->dtype)) /* it was dequantized as it was loaded */
            operands[i].format = NULL;
        operands[i].read = (uint32_t)i;
        operands[i].role = (uint16_t)in->role;
    }
    gcost_work work = operation->work;
    work.task = tape->task;
    work.operands = count ? shared(tape, operands, count * sizeof *operands) : NULL;
    work.operand_count = (uint32_t)count;
    return shared(tape, &work, sizeof work);
}

/* The model's call, with the node's own number of results. */
static const gcost_call *call_with_outputs(gcost_tape *tape, size_t count)
{
    static gcost_value result = {.name = ""};
    const gcost_call *served = tape->place.call;
    if (count == 1 && served->out_count == 1 && served->out[0])
        return served;
    gcost_call *call = step_array(tape, gcost_call, 1);
    *call = *served;
    call->out = step_array(tape, gcost_value *, count);
    call->out_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        call->out[i] = &result;
    return call;
}

gcost_tensor *gcost_emit_node(gcost_tape *tape, gcost_operation operation)
{
    const size_t in_count = operation.in.count, out_count = operation.out.count;
    const bool works = operation.work.kind != GCOST_WORK_VIEW;
    gcost_tensor **operands = step_array(tape, gcost_tensor *, in_count + out_count);
    gcost_training_node *training = step_array(tape, gcost_training_node, 1);
    gcost_node *node = step_array(tape, gcost_node, 1);
    *training = (gcost_training_node){
        .task = tape->task, .group = tape->place.group, .repeated = tape->place.repeated};
    *node = (gcost_node){.call = call_with_outputs(tape, out_count),
                         .in = operands,
                         .out = operands + in_count,
                         .in_count = (uint32_t)in_count,
                         .out_count = (uint32_t)out_count,
                         .reads = {operands, works || operation.unknown ? in_count : 0},
                         .work = works ? work_of(tape, &operation) : NULL,
                         .work_count = works,
                         .in_place = operation.overwritten != NULL,
                         .known = !operation.unknown,
                         .live = true,
                         .id = (uint32_t)tape->graph->nodes.count,
                         .first_descendant = (uint32_t)tape->graph->nodes.count,
                         .counts = tape->place.counts,
                         .runs = tape->place.runs,
                         .training = training};
    for (size_t i = 0; i < in_count; i++) {
        node->in[i] = operation.in.at[i].tensor;
        node->in[i]->readers++;
    }
    for (size_t i = 0; i < out_count; i++) {
        node->out[i] = operation.out.at[i];
        node->out[i]->producer = node;
    }
    gcost_step_push(tape, &tape->graph->nodes, node);
    if (operation.overwritten) {
        node->out[0]->base = gcost_storage_of(operation.overwritten);
        gcost_hold(tape, operation.overwritten);
    }
    return node->out[0];
}

void gcost_hold(gcost_tape *tape, gcost_tensor *tensor)
{
    const size_t count = tape->graph->nodes.count;
    if (count && !gcost_storage_of(tensor)->stored)
        gcost_step_push(tape, &tape->graph->nodes.at[count - 1]->training->holds, tensor);
}

gcost_place_in_model gcost_new_place(gcost_tape *tape, const char *name, const gcost_operator *op,
                                     const gcost_scope *scope, uint32_t group)
{
    gcost_call *call = step_array(tape, gcost_call, 1);
    *call = (gcost_call){.name = name, .op = op, .scope = scope};
    return (gcost_place_in_model){.call = call,
                                  .group = group,
                                  .runs = gcost_exact(tape->asked->accumulation),
                                  .counts = GCOST_COUNTS_ALL};
}
