/* The step's weights: which are trained, and the type that each is held in. */
#include "ir/description.h"
#include "ops/training/tape.h"

#include <fnmatch.h>
#include <string.h>

bool gcost_any_glob_matches(const gcost_strings *globs, const char *text)
{
    for (size_t i = 0; i < globs->count; i++)
        if (fnmatch(globs->at[i], text, 0) == 0)
            return true;
    return false;
}

/* FSDP keeps its shards in float32, and gathers them in the type that autocast would give. */
static gcost_dtype computed_as(const gcost_tape *tape, gcost_dtype kept)
{
    const gcost_training *asked = tape->asked;
    return asked->shard && asked->types.autocast ? asked->types.autocast : kept;
}

static gcost_parameter *new_parameter(gcost_tape *tape, size_t weight, gcost_tensor *tensor)
{
    gcost_parameter *parameter = gcost_scratch_array(tape, gcost_parameter, 1);
    *parameter = (gcost_parameter){weight, tensor, tape->graph->weights.at[weight].dtype};
    gcost_variable_of(tensor)->parameter = parameter;
    gcost_variable_of(tensor)->needs_gradient = !tape->graph->weights.at[weight].frozen;
    gcost_scratch_push(tape, &tape->parameters, parameter);
    return parameter;
}

gcost_parameter *gcost_add_parameter(gcost_tape *tape, const char *name, const gcost_shape *shape)
{
    gcost_tensor *tensor = gcost_step_tensor(tape, name, computed_as(tape, GCOST_FLOAT32), shape);
    gcost_stored *stored = gcost_tape_array(tape, tape->arena, 1, sizeof *stored);
    *stored = (gcost_stored){.name = name, .dtype = tensor->dtype, .shape = tensor->shape};
    tensor->stored = stored;
    tensor->origin = GCOST_FROM_WEIGHT;
    const gcost_dim elements = gcost_elements(tensor);
    gcost_step_push(tape, &tape->graph->weights,
                    (gcost_weight){.name = name,
                                   .kind = GCOST_PARAMETER,
                                   .multiplied = true,
                                   .dtype = GCOST_FLOAT32,
                                   .elements = elements,
                                   .bytes = gcost_dtype_bytes(GCOST_FLOAT32, elements),
                                   .scope = tape->place.call->scope});
    return new_parameter(tape, tape->graph->weights.count - 1, tensor);
}

static bool can_be_trained(const gcost_weight *weight)
{
    return weight->kind == GCOST_PARAMETER &&
           (gcost_is_wide_float(weight->dtype) || gcost_dtype_is_complex(weight->dtype));
}

/* An exporter names a weight that it has transposed after its node, as in onnx::MatMul_12. */
static const char *source_name(gcost_tape *tape, const gcost_weight *weight)
{
    const char *path = weight->scope ? weight->scope->path : "";
    if (!gcost_format_of(tape->graph->model)->spells_out || strstr(weight->name, path))
        return weight->name;
    return gcost_arena_printf(&tape->scratch, "%s.%s", path,
                              weight->multiplied ? "weight" : "bias");
}

static gcost_status thaw_matches(gcost_tape *tape, const char *glob, gcost_error *err)
{
    const gcost_strings globs = {&glob, 1};
    const char *example = NULL;
    bool found = false;
    for (size_t i = 0; i < tape->graph->weights.count; i++) {
        gcost_weight *weight = &tape->graph->weights.at[i];
        if (!can_be_trained(weight))
            continue;
        example = source_name(tape, weight);
        const bool matches =
            gcost_any_glob_matches(&globs, weight->name) || gcost_any_glob_matches(&globs, example);
        weight->frozen &= !matches;
        found |= matches;
    }
    if (found)
        return GCOST_OK;
    return gcost_fail(
        err, GCOST_BAD_OPTION, "--trainable '%.100s' matches no floating-point parameter%s%.200s%s",
        glob, example ? "; the last is named '" : "", example ? example : "", example ? "'" : "");
}

/* Without a flag, the file says which are frozen, unless it says so of them all. */
static gcost_status choose_trained(gcost_tape *tape, gcost_error *err)
{
    const gcost_training *asked = tape->asked;
    gcost_graph *graph = tape->graph;
    const bool chosen = asked->trainable.count || asked->lora_rank;
    bool any_float = false, any_trained = false;
    for (size_t i = 0; i < graph->weights.count; i++) {
        any_float |= can_be_trained(&graph->weights.at[i]);
        any_trained |= can_be_trained(&graph->weights.at[i]) && !graph->weights.at[i].frozen;
    }
    if (!chosen && !any_float)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "it has no floating-point parameter to train; --lora adds adapters to "
                          "quantized weights");
    if (!chosen && !any_trained)
        gcost_strings_add(
            tape->arena, &graph->notes,
            "The file freezes every parameter, so all of them are counted as trainable. "
            "--trainable chooses some.");
    for (size_t i = 0; i < graph->weights.count; i++) {
        gcost_weight *weight = &graph->weights.at[i];
        weight->frozen = !can_be_trained(weight) || chosen || (any_trained && weight->frozen);
    }
    for (size_t i = 0; i < asked->trainable.count; i++)
        GCOST_TRY(thaw_matches(tape, asked->trainable.at[i], err));
    return GCOST_OK;
}

/* As the transformers library loads a model in 4 or 8 bits: all linear layers but the head.
 * Experts and routers are plain parameters, and bitsandbytes leaves them. */
static bool is_to_be_quantized(const gcost_tape *tape, const gcost_weight *weight)
{
    const gcost_node *reader = weight->reader;
    return tape->asked->types.frozen && weight->frozen && can_be_trained(weight) &&
           weight->multiplied && reader && reader != tape->head && reader->work_count &&
           reader->work[reader->work_count - 1].kind == GCOST_WORK_MATMUL &&
           !(reader->work[reader->work_count - 1].traits & (GCOST_ROUTER | GCOST_GROUPED));
}

/* Returns the format that it is quantized to, if any. */
static const gcost_block_format *convert(const gcost_tape *tape, gcost_weight *weight)
{
    const gcost_training_types *types = &tape->asked->types;
    if (is_to_be_quantized(tape, weight)) {
        weight->dtype = types->frozen->dtype;
        weight->bytes = gcost_block_bytes(types->frozen, weight->elements);
        return types->frozen;
    }
    if (types->held && gcost_is_wide_float(weight->dtype) && weight->dtype != types->held) {
        weight->dtype = types->held;
        weight->bytes = gcost_dtype_bytes(types->held, weight->elements);
    }
    return NULL;
}

/* The tensor of each weight, by the weight's name. */
static gcost_map tensors_by_name(gcost_tape *tape)
{
    gcost_map found = {0};
    for (size_t i = 0; i < tape->model->tensors.count; i++) {
        gcost_tensor *tensor = tape->model->tensors.at[i];
        const bool filled = tensor->producer && !tensor->producer->work_count &&
                            tensor->origin == GCOST_FROM_WEIGHT && tensor->kind == GCOST_TENSOR;
        if (!tensor->base && (tensor->stored || filled) &&
            !gcost_map_put(&tape->scratch, &found,
                           tensor->stored ? tensor->stored->name : tensor->name, tensor))
            longjmp(*tape->out_of_memory, 1);
    }
    return found;
}

/* An exporter writes a tied weight twice, and PyTorch holds it once. */
static void tie_copies(gcost_tape *tape, const gcost_map *tensors)
{
    for (size_t i = 0; i < tape->model->weights.count; i++) {
        gcost_weight *weight = &tape->graph->weights.at[i];
        const gcost_tensor *copy = gcost_map_get(tensors, weight->name);
        const gcost_stored *original = copy && copy->stored ? copy->stored->original : NULL;
        const gcost_tensor *first = original ? gcost_map_get(tensors, original->name) : NULL;
        if (!first || weight->kind != GCOST_BUFFER || !tape->tensor_of[first->id])
            continue;
        tape->tensor_of[copy->id] = tape->tensor_of[first->id];
        weight->elements = weight->bytes = gcost_exact(0);
    }
}

/* transformers cannot train through its MXFP4 kernels, so a config's such weights are expanded. */
static void dequantize_mxfp4(gcost_tape *tape, const gcost_map *tensors)
{
    const gcost_description *description = tape->model->model->description;
    bool any = false;
    for (size_t i = 0; description && i < tape->graph->weights.count; i++) {
        gcost_weight *weight = &tape->graph->weights.at[i];
        gcost_tensor *original = gcost_map_get(tensors, weight->name);
        if (!original || original->format != &gcost_block_formats[GCOST_BLOCK_MXFP4])
            continue;
        gcost_tensor *tensor = gcost_fetch_variable(tape, original);
        tensor->format = NULL;
        tensor->dtype = weight->dtype = description->dtype;
        weight->bytes = gcost_dtype_bytes(weight->dtype, weight->elements);
        any = true;
    }
    if (any)
        gcost_strings_add(tape->arena, &tape->graph->notes,
                          "transformers cannot train in MXFP4, so those weights are dequantized.");
}

gcost_status gcost_load_weights(gcost_tape *tape, gcost_error *err)
{
    const gcost_graph *model = tape->model;
    for (size_t i = 0; i < model->weights.count; i++)
        gcost_step_push(tape, &tape->graph->weights, model->weights.at[i]);
    const gcost_map tensors = tensors_by_name(tape);
    dequantize_mxfp4(tape, &tensors);
    GCOST_TRY(choose_trained(tape, err));
    bool quantized = false;
    for (size_t i = 0; i < model->weights.count; i++) {
        gcost_weight *weight = &tape->graph->weights.at[i];
        const gcost_block_format *format = convert(tape, weight);
        gcost_tensor *original = gcost_map_get(&tensors, weight->name);
        quantized |= format || (weight->kind == GCOST_PARAMETER && !can_be_trained(weight));
        if (!original)
            continue;
        gcost_tensor *tensor = gcost_fetch_variable(tape, original);
        tensor->format = format ? format : tensor->format;
        if (gcost_is_wide_float(tensor->dtype))
            tensor->dtype = format ? weight->dtype : computed_as(tape, weight->dtype);
        if (weight->kind == GCOST_PARAMETER)
            new_parameter(tape, i, tensor);
    }
    tie_copies(tape, &tensors);
    if (tape->asked->types.frozen && !quantized)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "only frozen linear layers can be held in 8 bits or fewer, and it has "
                          "none. Add --lora, or train in --precision amp-bf16");
    return GCOST_OK;
}
