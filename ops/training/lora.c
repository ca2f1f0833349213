/* LoRA, as peft's Linear computes it: base(x) + B(A(x)) * scale, with the adapter in float32. */
#include "ops/training/tape.h"

#include <string.h>

static const gcost_operator lora = {.domain = "", .name = "LoRA", .label = "LoRA", .id = SIZE_MAX};

/* A glob matches a whole path or, as peft's target_modules do, the names at its end. */
static bool is_chosen(const gcost_strings *globs, const char *path)
{
    for (const char *dot = path; !gcost_any_glob_matches(globs, path); path = dot + 1)
        if (!(dot = strchr(path, '.')))
            return !globs->count;
    return true;
}

/* The weight of a linear layer: a matrix that the product takes whole, as its second factor. */
static gcost_parameter *base_weight(gcost_tape *tape, const gcost_operation *linear)
{
    int factors[2];
    gcost_find_factors(linear, factors);
    if (factors[0] < 0 || factors[1] < 0 || !gcost_dim_is(linear->work.matmul.batch, 1) ||
        !gcost_is_wide_float(linear->work.dtype))
        return NULL;
    gcost_parameter *parameter = gcost_variable_of(linear->in.at[factors[1]].tensor)->parameter;
    if (!parameter || !gcost_variable_of(linear->in.at[factors[0]].tensor)->varies)
        return NULL;
    const gcost_dim elements = tape->graph->weights.at[parameter->weight].elements;
    const bool whole =
        elements.size == gcost_mul(linear->work.matmul.n, linear->work.matmul.k).size;
    return whole ? parameter : NULL;
}

static gcost_tensor *record_factor(gcost_tape *tape, gcost_tensor *in, gcost_tensor *weight,
                                   gcost_matmul product, const gcost_shape *shape)
{
    in = gcost_autocast(tape, gcost_record_cast(tape, in, weight->dtype));
    weight = gcost_autocast(tape, weight);
    return gcost_record(
        tape, gcost_product_operation(tape, product, in, weight,
                                      gcost_step_tensor(tape, in->name, in->dtype, shape)));
}

gcost_tensor *gcost_adapt(gcost_tape *tape, const gcost_operation *linear, gcost_tensor *input)
{
    const gcost_place_in_model place = tape->place;
    const gcost_scope *scope = place.call->scope;
    gcost_tensor *result = linear->out.at[0];
    gcost_parameter *base = tape->asked->lora_rank ? base_weight(tape, linear) : NULL;
    if (!base || !is_chosen(&tape->asked->adapted, scope->path))
        return result;
    if (linear->in.at[0].role != GCOST_ROLE_ACTIVATION) /* addmm has its bias first */
        input = linear->in.at[1].tensor;
    const gcost_matmul whole = linear->work.matmul;
    const gcost_dim rank = gcost_exact(tape->asked->lora_rank), one = gcost_exact(1);
    const char *name = scope->parent ? scope->path : place.call->name;
    tape->place = gcost_new_place(tape, gcost_arena_printf(tape->arena, "%s.lora", name), &lora,
                                  scope, place.group + 1);
    tape->place.block = place.block;
    tape->place.runs = place.runs;
    if (!base->adapter[0]) {
        base->adapter[0] =
            gcost_add_parameter(tape, gcost_arena_printf(tape->arena, "%s.lora_A.weight", name),
                                &GCOST_SHAPE(rank, whole.k));
        base->adapter[1] =
            gcost_add_parameter(tape, gcost_arena_printf(tape->arena, "%s.lora_B.weight", name),
                                &GCOST_SHAPE(whole.n, rank));
    }
    gcost_tensor *narrow =
        record_factor(tape, input, base->adapter[0]->tensor,
                      (gcost_matmul){one, whole.m, rank, whole.k}, &GCOST_SHAPE(whole.m, rank));
    gcost_tensor *wide = gcost_autocast(tape, base->adapter[1]->tensor);
    gcost_tensor *change = gcost_record(
        tape, gcost_product_operation(tape, (gcost_matmul){one, whole.m, whole.n, rank}, narrow,
                                      wide, gcost_tensor_like(tape, result, narrow->dtype)));
    for (int i = 0; i < 2; i++) {
        gcost_weight *weight = &tape->graph->weights.at[base->adapter[i]->weight];
        weight->reader = weight->reader ? weight->reader : (i ? change : narrow)->producer;
    }
    change =
        gcost_record_with(tape, (gcost_gradient_rule){GCOST_MAPS, 0, 1},
                          gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE, GCOST_TENSORS(change),
                                                gcost_tensor_like(tape, change, change->dtype), 1));
    gcost_operation sum =
        gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE, GCOST_TENSORS(result, change),
                              gcost_tensor_like(tape, result, change->dtype), 1);
    sum.work.traits = GCOST_SUM;
    result = gcost_record_cast(
        tape, gcost_record_with(tape, (gcost_gradient_rule){GCOST_PASSES}, sum), result->dtype);
    tape->place = place;
    return result;
}

gcost_status gcost_check_adapters(const gcost_tape *tape, gcost_error *err)
{
    const gcost_training *asked = tape->asked;
    if (!asked->lora_rank)
        return GCOST_OK;
    for (size_t i = 0; i < (asked->adapted.count ? asked->adapted.count : 1); i++) {
        const gcost_strings glob = {asked->adapted.count ? &asked->adapted.at[i] : NULL,
                                    asked->adapted.count > 0};
        bool found = false;
        for (size_t j = 0; j < tape->parameters.count && !found; j++) {
            const gcost_parameter *adapter = tape->parameters.at[j]->adapter[0];
            found = adapter && is_chosen(&glob, adapter->place.call->scope->path);
        }
        if (!found && glob.count)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--lora-on '%.100s' matches no linear layer; `graphcost analyze --by "
                              "module --depth 0` lists the modules",
                              glob.at[0]);
        if (!found)
            return gcost_fail(err, GCOST_BAD_OPTION, "--lora finds no linear layer to adapt");
    }
    return GCOST_OK;
}
