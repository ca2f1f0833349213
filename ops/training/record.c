/* Puts the forward pass's operations on the tape: which results need a gradient, what is saved for
 * the backward pass, and what Python keeps alive. */
#include "ops/training/tape.h"

enum { GRU_GATES = 3 };

static int common_depth(const gcost_scope *a, const gcost_scope *b)
{
    while (a != b) {
        if (a->depth > b->depth)
            a = a->parent;
        else
            b = b->parent;
    }
    return a->depth;
}

static void enter_module(gcost_tape *tape, const gcost_scope *scope)
{
    const int staying = common_depth(tape->scope, scope);
    for (int depth = tape->scope->depth; depth > staying; depth--) {
        gcost_tensors *inputs = &tape->module_inputs[depth];
        for (size_t i = 0; i < inputs->count; i++)
            gcost_hold(tape, inputs->at[i]);
        inputs->count = 0;
    }
    tape->scope = scope;
}

void gcost_leave_modules(gcost_tape *tape)
{
    enter_module(tape, tape->graph->model->scopes.at[0]);
}

/* A module's caller holds the arguments until it returns. */
static void keep_argument(gcost_tape *tape, gcost_tensor *tensor)
{
    const int depth = common_depth(gcost_variable_of(tensor)->scope, tape->scope) + 1;
    if (depth <= tape->scope->depth && tensor->producer)
        gcost_scratch_push(tape, &tape->module_inputs[depth], tensor);
}

void gcost_find_factors(const gcost_operation *operation, int factors[2])
{
    int activations[2] = {-1, -1}, weight = -1;
    for (int i = (int)operation->in.count; i-- > 0;) {
        if (operation->in.at[i].role == GCOST_ROLE_WEIGHT) {
            activations[1] = weight < 0 ? activations[1] : weight;
            weight = i;
        } else if (operation->in.at[i].role == GCOST_ROLE_ACTIVATION) {
            activations[1] = activations[0] < 0 ? activations[1] : activations[0];
            activations[0] = i;
        }
    }
    const int one = activations[0] < 0 ? activations[1] : activations[0];
    const int other = weight < 0 ? activations[1] : weight;
    const bool swapped = other >= 0 && other < one;
    factors[0] = swapped ? other : one;
    factors[1] = swapped ? one : other;
}

static bool wants_gradient(const gcost_operation *operation, int argument)
{
    if (argument < 0 || (size_t)argument >= operation->in.count)
        return false;
    return gcost_variable_of(operation->in.at[argument].tensor)->needs_gradient;
}

static bool saves_argument(const gcost_operation *operation, int argument)
{
    const gcost_gradient_rule *rule = &operation->rule;
    int factors[2] = {0, 1};
    switch (rule->kind) {
    case GCOST_RESHAPES:
    case GCOST_PERMUTES:
    case GCOST_PASSES:
    case GCOST_SUBTRACTS:
    case GCOST_JOINS:
        return false;
    case GCOST_MULTIPLIES:
        return wants_gradient(operation, !argument);
    case GCOST_DIVIDES:
        return argument > 0 || wants_gradient(operation, 1);
    case GCOST_CONTRACTS_FACTORS:
        gcost_find_factors(operation, factors);
        if (argument != factors[0] && argument != factors[1])
            return operation->in.at[argument].role == GCOST_ROLE_INDEX;
        return rule->saves || wants_gradient(operation, factors[argument == factors[0]]);
    default:
        break;
    }
    if (!gcost_can_have_gradient(operation->in.at[argument].tensor))
        return true;
    if (operation->overwritten && rule->saves & GCOST_SAVES_RESULT_IN_PLACE)
        return false;
    return rule->saves & GCOST_SAVES_INPUTS;
}

static void save_arguments(gcost_tape *tape, gcost_operation *operation)
{
    for (size_t i = 0; i < operation->in.count; i++) {
        gcost_tensor *tensor = operation->in.at[i].tensor;
        if (!saves_argument(operation, (int)i))
            continue;
        if (operation->overwritten &&
            tensor == operation->overwritten) /* autograd clones it first */
            tensor = gcost_record_with(
                tape, (gcost_gradient_rule){GCOST_DETACHES},
                gcost_cast_operation(tape, tensor, gcost_tensor_like(tape, tensor, tensor->dtype)));
        gcost_scratch_push(tape, &operation->saved, tensor);
    }
}

static void add_by_product(gcost_tape *tape, gcost_operation *operation, gcost_dtype dtype,
                           gcost_dim elements)
{
    gcost_scratch_push(
        tape, &operation->out,
        gcost_step_tensor(tape, operation->out.at[0]->name, dtype, &GCOST_SHAPE(elements)));
}

static bool returns_indices(const gcost_operation *operation)
{
    for (size_t i = 1; i < operation->out.count; i++)
        if (operation->out.at[i]->dtype == GCOST_INT64)
            return true;
    return false;
}

/* What a kernel writes beside its results, whether or not a gradient is needed. */
static void add_by_products(gcost_tape *tape, gcost_operation *operation)
{
    const gcost_work *work = &operation->work;
    const gcost_tensor *result = operation->out.at[0];
    if (operation->rule.saves & GCOST_SAVES_INDICES && !returns_indices(operation))
        add_by_product(tape, operation, GCOST_INT64, gcost_elements(result));
    if (operation->rule.saves & GCOST_SAVES_MASK)
        add_by_product(tape, operation, GCOST_BOOL, gcost_elements(result));
    if (work->kind == GCOST_WORK_NORM && !(work->traits & GCOST_SOFTMAX))
        add_by_product(tape, operation, GCOST_FLOAT32, gcost_times(work->rows.count, 2));
    if (work->kind == GCOST_WORK_ATTENTION) /* each row's log-sum-exp */
        add_by_product(
            tape, operation, GCOST_FLOAT32,
            gcost_mul3(work->attention.batch, work->attention.heads, work->attention.queries));
    if (work->kind == GCOST_WORK_RECURRENT) { /* each step's gates and state */
        const gcost_recurrent *layer = &work->recurrent;
        /* A CPU has no fused GRU, and keeps the gates before their functions too. */
        const int gates =
            layer->gates * (layer->gates == GRU_GATES && !tape->asked->types.on_gpu ? 2 : 1);
        add_by_product(tape, operation, result->dtype,
                       gcost_times(gcost_mul3(layer->steps, layer->batch, layer->hidden_size),
                                   (int64_t)layer->directions * (gates + 1)));
    }
}

static void save_results(gcost_tape *tape, gcost_operation *operation)
{
    const unsigned saves = operation->rule.saves;
    if (saves & GCOST_SAVES_RESULT ||
        (operation->overwritten && saves & GCOST_SAVES_RESULT_IN_PLACE))
        gcost_scratch_push(tape, &operation->saved, operation->out.at[0]);
    for (size_t i = 1; i < operation->out.count; i++)
        if (i >= operation->result_count || !gcost_can_have_gradient(operation->out.at[i]))
            gcost_scratch_push(tape, &operation->saved, operation->out.at[i]);
}

/* A gradient stops at a comparison or an index. One that stops at a quantization is a gap. */
static bool passes_gradient_on(const gcost_operation *operation)
{
    bool wanted = false, floats = operation->work.traits & GCOST_QUANTIZATION;
    for (size_t i = 0; i < operation->in.count; i++)
        wanted |= wants_gradient(operation, (int)i);
    for (size_t i = 0; i < operation->result_count; i++)
        floats |= gcost_can_have_gradient(operation->out.at[i]);
    return wanted && floats && operation->rule.kind != GCOST_DETACHES;
}

static void describe_results(gcost_tape *tape, const gcost_operation *operation)
{
    const gcost_variable *first =
        operation->in.count ? gcost_variable_of(operation->in.at[0].tensor) : NULL;
    bool varies = false;
    for (size_t i = 0; i < operation->in.count; i++)
        varies |= gcost_variable_of(operation->in.at[i].tensor)->varies;
    for (size_t i = 0; i < operation->out.count; i++) {
        gcost_variable *out = gcost_variable_of(operation->out.at[i]);
        out->needs_gradient = operation->needs_gradient && i < operation->result_count &&
                              gcost_can_have_gradient(&out->tensor);
        out->varies |= varies;
        out->parameter = first && !out->varies ? first->parameter : NULL;
        out->scope = tape->scope;
        out->block = tape->place.block;
        out->version = gcost_variable_of(gcost_storage_of(&out->tensor))->version;
        if (out->needs_gradient && !out->tensor.base)
            out->tensor.origin |= GCOST_FROM_DATA; /* it changes from step to step */
    }
}

static void note_first_use(gcost_tape *tape, gcost_tensor *tensor)
{
    gcost_parameter *parameter = gcost_variable_of(tensor)->parameter;
    if (!parameter || parameter->first_use)
        return;
    parameter->first_use = tape->operations.count + 1;
    parameter->place = tape->place;
}

gcost_tensor *gcost_record(gcost_tape *tape, gcost_operation operation)
{
    enter_module(tape, tape->place.call->scope);
    operation.place = tape->place;
    operation.result_count = operation.result_count ? operation.result_count : operation.out.count;
    operation.needs_gradient = passes_gradient_on(&operation);
    add_by_products(tape, &operation);
    if (operation.needs_gradient) {
        save_arguments(tape, &operation);
        save_results(tape, &operation);
    }
    for (size_t i = 0; i < operation.in.count; i++) {
        keep_argument(tape, operation.in.at[i].tensor);
        note_first_use(tape, operation.in.at[i].tensor);
    }
    gcost_tensor *result = gcost_emit_node(tape, operation);
    operation.node = result->producer;
    describe_results(tape, &operation);
    gcost_operation *kept = gcost_scratch_array(tape, gcost_operation, 1);
    *kept = operation;
    gcost_scratch_push(tape, &tape->operations, kept);
    return result;
}

gcost_tensor *gcost_record_with(gcost_tape *tape, gcost_gradient_rule rule,
                                gcost_operation operation)
{
    operation.rule = rule;
    return gcost_record(tape, operation);
}

gcost_tensor *gcost_record_cast(gcost_tape *tape, gcost_tensor *tensor, gcost_dtype dtype)
{
    if (tensor->dtype == dtype || !gcost_is_wide_float(tensor->dtype))
        return tensor;
    gcost_tensor *copy = gcost_tensor_like(tape, tensor, dtype);
    copy->purpose = gcost_variable_of(tensor)->parameter ? GCOST_AS_WEIGHT_COPY : copy->purpose;
    return gcost_record(tape, gcost_cast_operation(tape, tensor, copy));
}

/* Autocast keeps the cast of a trained parameter until the forward pass ends. */
gcost_tensor *gcost_autocast(gcost_tape *tape, gcost_tensor *tensor)
{
    gcost_variable *variable = gcost_variable_of(tensor);
    if (!tape->asked->types.autocast || tensor->dtype == GCOST_FLOAT64)
        return tensor;
    if (variable->cast)
        return variable->cast;
    gcost_tensor *cast = gcost_record_cast(tape, tensor, tape->asked->types.autocast);
    if (cast != tensor && tensor->stored && variable->needs_gradient) {
        variable->cast = cast;
        gcost_scratch_push(tape, &tape->cached_casts, cast);
    }
    return cast;
}
