/* The modules of the layer that is being built. */
#include "parser/builder/builder.h"

#include <string.h>

const char *gcost_part_path(gcost_builder *b, gcost_part part)
{
    return gcost_arena_printf(&b->model->arena, "%s.%s", b->layer_path, b->stack->parts[part].name);
}

gcost_storage gcost_part_storage(const gcost_builder *b, gcost_part part)
{
    return b->layer->stored ? b->layer->stored[part] : (gcost_storage){0};
}

const gcost_scope *gcost_part_owner(gcost_builder *b, gcost_part part)
{
    return gcost_module_above(b, gcost_part_path(b, part));
}

gcost_value *gcost_part_parameter(gcost_builder *b, gcost_part part, int64_t rows, int64_t columns)
{
    if (!gcost_has_part(b, part))
        return NULL;
    return gcost_add_weight(b, &(gcost_weight_plan){gcost_part_path(b, part),
                                                    {rows, columns},
                                                    gcost_part_storage(b, part),
                                                    .buffer = part == GCOST_PART_ROUTER_OFFSETS});
}

static gcost_flow linear_at(gcost_builder *b, const char *path, gcost_part part, gcost_flow x,
                            int64_t features)
{
    const bool routes = part == GCOST_PART_ROUTER || part == GCOST_PART_SHARED_SHARE;
    const bool transposed = b->stack->transposed;
    const gcost_storage stored = gcost_part_storage(b, part);
    /* The table of distances goes through the same projections as the tokens. */
    gcost_value *(*const add)(gcost_builder *, const gcost_weight_plan *) =
        b->distances.value ? gcost_shared_weight : gcost_add_weight;
    gcost_value *weight =
        add(b, &(gcost_weight_plan){
                   gcost_arena_printf(&b->model->arena, "%s.weight", path),
                   {transposed ? x.features : features, transposed ? features : x.features},
                   stored});
    gcost_value *bias =
        b->stack->parts[part].bias
            ? add(b, &(gcost_weight_plan){gcost_arena_printf(&b->model->arena, "%s.bias", path),
                                          {features},
                                          {.dtype = stored.bias_dtype}})
            : NULL;
    return GCOST_NODE(b, features, routes ? "router" : "linear",
                      gcost_module_at(b, path, part == GCOST_PART_ROUTER ? "Router" : "Linear"),
                      x.value && x.value == b->distances.value ? "distances" : NULL,
                      .in = {x.value, weight, bias}, .settings = {{"features", features}});
}

gcost_flow gcost_part_linear(gcost_builder *b, gcost_part part, gcost_flow x, int64_t features)
{
    return linear_at(b, gcost_part_path(b, part), part, x, features);
}

gcost_flow gcost_part_norm(gcost_builder *b, gcost_part part, gcost_flow x)
{
    if (!gcost_has_part(b, part))
        return x;
    return gcost_add_norm_at(b, gcost_part_path(b, part), b->stack->parts[part],
                             gcost_part_storage(b, part), x, x.features, x.features);
}

bool gcost_merges(const gcost_builder *b, gcost_part first, int count)
{
    const gcost_build_options *options = &b->description->options;
    const gcost_storage stored = gcost_part_storage(b, first);
    bool merges = options->as_engine && !options->unmerged;
    for (gcost_part part = first; part < first + count; part++) {
        const gcost_storage own = gcost_part_storage(b, part);
        merges = merges && gcost_has_part(b, part) && own.format == stored.format &&
                 own.dtype == stored.dtype &&
                 b->stack->parts[part].bias == b->stack->parts[first].bias;
    }
    return merges;
}

gcost_flow gcost_merged_linear(gcost_builder *b, gcost_part first, const char *name, gcost_flow x,
                               int64_t features)
{
    const gcost_scope *owner = gcost_part_owner(b, first);
    return linear_at(b,
                     gcost_arena_printf(&b->model->arena, "%s.%s", owner ? owner->path : "", name),
                     first, x, features);
}

gcost_value *gcost_keep(gcost_builder *b, gcost_node_plan plan, int64_t features)
{
    if (!b->past || !features)
        return NULL;
    const uint16_t repeats = b->repeats;
    plan.settings[2] = plan.settings[0];
    plan.settings[0] = (gcost_setting){"features", features};
    plan.settings[1] = (gcost_setting){"layers", repeats ? repeats : 1};
    b->repeats = 0;
    gcost_value *kept = *gcost_add_node(b, &plan);
    b->repeats = repeats;
    (void)gcost_push(&b->model->arena, &b->kept, kept);
    return kept;
}
