/* Adds nodes and weights to the model that is being built. */
#include "parser/builder/builder.h"

#include <string.h>

enum { MOST_OUTPUTS = 3 };

static bool has_failed(gcost_builder *b)
{
    if (b->status == GCOST_OK)
        b->status = gcost_arena_status(&b->model->arena, b->err);
    return b->status != GCOST_OK;
}

static void set_attributes(gcost_arena *arena, gcost_call *call, const gcost_node_plan *plan)
{
    size_t count = 0;
    while (count < GCOST_MOST_SETTINGS && plan->settings[count].name)
        count++;
    const size_t all = count + (plan->attribute.name != NULL);
    if (!all)
        return;
    gcost_attribute *attributes = gcost_new_array(arena, gcost_attribute, all);
    const gcost_setting *kept = gcost_arena_copy(arena, plan->settings, count, sizeof *kept);
    if (arena->failed)
        return;
    for (size_t i = 0; i < count; i++)
        attributes[i] = (gcost_attribute){kept[i].name, 1, &kept[i].value};
    if (plan->attribute.name)
        attributes[count] = plan->attribute;
    call->attributes = attributes;
    call->attribute_count = all;
}

gcost_value *const *gcost_add_node(gcost_builder *b, const gcost_node_plan *plan)
{
    static gcost_value *const nothing[MOST_OUTPUTS];
    gcost_model *model = b->model;
    size_t inputs = GCOST_MOST_OPERANDS;
    while (inputs && !plan->in[inputs - 1])
        inputs--;
    gcost_call *call = NULL;
    if (!has_failed(b))
        b->status =
            gcost_call_new(model, &model->main, gcost_operator_get(model, "layer", plan->op, 0),
                           inputs, 1 + plan->more_outputs, &call, b->err);
    if (!call)
        return nothing;
    const char *path = plan->scope->path;
    call->name = plan->label ? gcost_arena_printf(&model->arena, "%s%s%s", path, *path ? "." : "",
                                                  plan->label)
                             : path;
    call->scope = plan->scope;
    call->repeats = b->repeats;
    call->opening = b->opening;
    memcpy(call->in, plan->in, inputs * sizeof(gcost_value *));
    set_attributes(&model->arena, call, plan);
    for (size_t i = 0; i < call->out_count; i++)
        if ((call->out[i] = gcost_value_new(model, "")))
            call->out[i]->name =
                i ? gcost_arena_printf(&model->arena, "%s.%zu", call->name, i) : call->name;
    return call->out;
}

gcost_attribute gcost_probability(gcost_builder *b, const char *name, double probability)
{
    const float value = (float)probability;
    return (gcost_attribute){name, 1,
                             .floats = gcost_arena_copy(&b->model->arena, &value, 1, sizeof value)};
}

gcost_attribute gcost_integers(gcost_builder *b, const char *name, const int64_t *values,
                               size_t count)
{
    return (gcost_attribute){name, count,
                             gcost_arena_copy(&b->model->arena, values, count, sizeof *values)};
}

const gcost_scope *gcost_module_at(gcost_builder *b, const char *path, const char *class_name)
{
    gcost_scope *scope = gcost_scope_get(b->model, path, strlen(path));
    if (scope && class_name)
        scope->class_name = class_name;
    return scope;
}

const gcost_scope *gcost_module_above(gcost_builder *b, const char *path)
{
    const char *dot = strrchr(path, '.');
    return gcost_scope_get(b->model, path, dot ? (size_t)(dot - path) : 0);
}

/* Scales that a whole row shares make the row a block. */
static const gcost_block_format *format_of(gcost_builder *b, gcost_storage stored, int64_t row)
{
    if (!stored.row_bytes)
        return stored.format;
    const gcost_block_format format = {stored.format->dtype, row,
                                       gcost_block_bytes(stored.format, gcost_exact(row)).size +
                                           stored.row_bytes};
    return gcost_arena_copy(&b->model->arena, &format, 1, sizeof format);
}

gcost_value *gcost_add_weight(gcost_builder *b, const gcost_weight_plan *plan)
{
    size_t rank = 0;
    while (plan->dims[rank])
        rank++;
    const gcost_block_format *format = format_of(b, plan->stored, rank ? plan->dims[rank - 1] : 1);
    const gcost_dtype plain = plan->stored.dtype ? plan->stored.dtype : b->description->dtype;
    gcost_stored *stored = NULL;
    if (!has_failed(b))
        b->status = gcost_stored_new(
            b->model, plan->name, plan->buffer ? GCOST_STORED_BUFFER : GCOST_STORED_PARAMETER,
            format ? format->dtype : plain, plan->dims, rank, &stored, b->err);
    if (b->status != GCOST_OK)
        return NULL;
    const gcost_dim values = gcost_shape_elements(stored->shape);
    const gcost_dim bytes =
        gcost_times(format ? gcost_block_bytes(format, values) : gcost_exact(stored->bytes),
                    b->repeats ? b->repeats : 1);
    const gcost_dim total = gcost_plus(bytes, b->model->file_bytes);
    if (!gcost_is_exact(total))
        b->status =
            gcost_fail(b->err, GCOST_BAD_MODEL, "the size of its weights overflows 64 bits");
    b->model->file_bytes = total.size;
    stored->bytes = bytes.size;
    stored->format = format;
    stored->repeats = b->repeats;
    stored->frozen = plan->frozen || format;
    stored->scope = gcost_module_above(b, plan->name);
    return gcost_value_stored(b->model, stored);
}

gcost_value *gcost_shared_weight(gcost_builder *b, const gcost_weight_plan *plan)
{
    gcost_value *weight = gcost_map_get(&b->tied, plan->name);
    if (!weight && (weight = gcost_add_weight(b, plan)))
        (void)gcost_map_put(&b->model->arena, &b->tied, plan->name, weight);
    return weight;
}

gcost_value *gcost_add_vector(gcost_builder *b, const char *path, const char *name, int64_t size,
                              gcost_dtype dtype)
{
    return gcost_add_weight(
        b, &(gcost_weight_plan){gcost_arena_printf(&b->model->arena, "%s.%s", path, name),
                                {size},
                                {.dtype = dtype}});
}

gcost_flow gcost_add_norm_at(gcost_builder *b, const char *path, gcost_module module,
                             gcost_storage stored, gcost_flow x, int64_t length, int64_t size)
{
    const bool centres = b->stack->layer_norms;
    gcost_value *weight =
        module.bare ? NULL : gcost_add_vector(b, path, "weight", size, stored.dtype);
    gcost_value *bias = module.bias && !module.bare
                            ? gcost_add_vector(b, path, "bias", size, stored.bias_dtype)
                            : NULL;
    return GCOST_NODE(b, x.features, centres ? "layer_norm" : "rms_norm",
                      gcost_module_at(b, path, centres ? "LayerNorm" : "RMSNorm"),
                      .in = {x.value, weight, bias}, .settings = {{"length", length}});
}

static gcost_attribute function_named(gcost_builder *b, const char *function)
{
    return (gcost_attribute){"function", 1,
                             .strings =
                                 gcost_arena_copy(&b->model->arena, &function, 1, sizeof function)};
}

gcost_flow gcost_activate(gcost_builder *b, const gcost_scope *scope, const char *label,
                          const char *function, gcost_flow x, gcost_flow gate)
{
    return GCOST_NODE(b, x.features, gate.value ? "gated_activation" : "activation", scope, label,
                      {x.value, gate.value}, .attribute = function_named(b, function));
}

gcost_flow gcost_activate_halves(gcost_builder *b, const gcost_scope *scope, const char *function,
                                 gcost_flow both)
{
    return GCOST_NODE(b, both.features / 2, "gated_activation", scope, "activation", {both.value},
                      .attribute = function_named(b, function));
}

gcost_flow gcost_drop_out(gcost_builder *b, const gcost_scope *scope, const char *label,
                          double probability, gcost_flow x)
{
    if (probability == 0 || b->description->options.as_engine)
        return x;
    return GCOST_NODE(b, x.features, "dropout", scope, label, {x.value},
                      .attribute = gcost_probability(b, "p", probability));
}

gcost_flow gcost_sum_shards(gcost_builder *b, const gcost_scope *scope, const char *label,
                            gcost_flow x)
{
    const int64_t shards = b->description->options.shards;
    if (shards < 2)
        return x;
    return GCOST_NODE(b, x.features, "all_reduce", scope, label, {x.value}, {{"devices", shards}});
}

void gcost_split(gcost_builder *b, gcost_flow x, const gcost_scope *scope, const char *label,
                 gcost_flow *parts, size_t count)
{
    int64_t sizes[MOST_OUTPUTS] = {0};
    for (size_t i = 0; i < count; i++)
        sizes[i] = parts[i].features;
    gcost_value *const *out =
        gcost_add_node(b, &(gcost_node_plan){"split",
                                             scope,
                                             label,
                                             {x.value},
                                             .attribute = gcost_integers(b, "sizes", sizes, count),
                                             .more_outputs = count - 1});
    for (size_t i = 0; i < count; i++)
        parts[i].value = out[i];
}
