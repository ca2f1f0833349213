/* What runs before and after a stack's layers. */
#include "parser/builder/builder.h"

#include <string.h>

/* The step's own weight, or the one that it is tied to. */
static gcost_value *weight_of(gcost_builder *b, const gcost_step *step, gcost_weight_plan plan)
{
    gcost_arena *arena = &b->model->arena;
    plan.name = step->parameter ? step->name
                                : gcost_arena_printf(arena, "%s.weight",
                                                     step->shares ? step->shares : step->name);
    plan.stored = step->stored;
    plan.frozen = step->frozen;
    plan.buffer = step->bare;
    return gcost_shared_weight(b, &plan);
}

static gcost_value *bias_of(gcost_builder *b, const gcost_step *step, int64_t size)
{
    return step->bias ? gcost_add_vector(b, step->bias_of ? step->bias_of : step->name, "bias",
                                         size, step->stored.bias_dtype)
                      : NULL;
}

/* Each shard has some of the vocabulary. */
static int64_t own_rows(const gcost_builder *b, const gcost_step *step)
{
    const int64_t shards = b->description->options.shards;
    return shards > 1 ? (step->size + shards - 1) / shards : step->size;
}

static gcost_flow embed(gcost_builder *b, const gcost_step *step, gcost_flow ids)
{
    const int64_t size = b->stack->embedding_size;
    const gcost_scope *scope = gcost_module_at(b, step->name, "Embedding");
    gcost_value *table = weight_of(b, step, (gcost_weight_plan){.dims = {own_rows(b, step), size}});
    return gcost_sum_shards(b, scope, "all_reduce",
                            GCOST_NODE(b, size, "embedding", scope, .in = {ids.value, table},
                                       .settings = {{"dtype", b->description->dtype}}));
}

static gcost_flow add_rows(gcost_builder *b, const gcost_step *step, gcost_flow x)
{
    gcost_weight_plan table = {.dims = {step->size, x.features}};
    if (step->parameter)
        table = (gcost_weight_plan){.dims = {1, step->size, x.features}};
    const int64_t positions =
        step->kind == GCOST_STEP_POSITIONS ? step->size - step->offset : INT64_MAX;
    return GCOST_NODE(b, x.features, "add_rows",
                      step->parameter ? gcost_module_above(b, step->name)
                                      : gcost_module_at(b, step->name, "Embedding"),
                      step->parameter ? "add_positions" : NULL,
                      {x.value, weight_of(b, step, table), b->past}, {{"positions", positions}});
}

static gcost_flow convolve(gcost_builder *b, const gcost_step *step, gcost_flow x, bool first)
{
    gcost_value *weight = weight_of(
        b, step,
        (gcost_weight_plan){.dims = {step->size, x.features, step->kernel[0], step->kernel[1]}});
    return GCOST_NODE(b, step->size, "conv",
                      gcost_module_at(b, step->name, step->kernel[1] ? "Conv2d" : "Conv1d"), NULL,
                      {x.value, weight, bias_of(b, step, step->size)},
                      {{"tokens", !first}, {"padding", step->padding}},
                      gcost_integers(b, "strides", step->stride, 2));
}

static gcost_flow project(gcost_builder *b, const gcost_step *step, gcost_flow x)
{
    const bool logits = step->kind == GCOST_STEP_LOGITS;
    const int64_t size = logits ? own_rows(b, step) : step->size;
    const int64_t shards = b->description->options.shards;
    const gcost_scope *scope = gcost_module_at(b, step->name, "Linear");
    if (logits && b->stack->causal && b->description->options.as_engine)
        x = GCOST_NODE(b, x.features, "pick_token", scope, "last_token", {x.value});
    gcost_value *weight = weight_of(b, step, (gcost_weight_plan){.dims = {size, x.features}});
    x = GCOST_NODE(b, size, logits ? "logits" : "linear", scope, NULL,
                   {x.value, weight, bias_of(b, step, size)}, {{"features", size}});
    if (!logits || shards < 2)
        return x;
    return GCOST_NODE(b, size * shards, "all_gather", scope, "all_gather", {x.value},
                      {{"devices", shards}});
}

static gcost_flow normalize(gcost_builder *b, const gcost_step *step, gcost_flow x)
{
    return gcost_add_norm_at(b, step->name, (gcost_module){.bias = step->bias, .bare = step->bare},
                             step->stored, x, x.features, x.features);
}

/* A module inside a step, with a bias: a linear layer to `size` features, or for 0 a norm. */
static gcost_flow run_inner(gcost_builder *b, const gcost_step *outer, const char *name,
                            int64_t size, gcost_flow x)
{
    const gcost_step step = {size ? GCOST_STEP_LINEAR : GCOST_STEP_NORM,
                             gcost_arena_printf(&b->model->arena, "%s.%s", outer->name, name),
                             .size = size, .bias = true};
    return size ? project(b, &step, x) : normalize(b, &step, x);
}

/* SigLIP's pooling, around a torch.nn.MultiheadAttention. */
static gcost_flow probe(gcost_builder *b, const gcost_step *step, gcost_flow x)
{
    gcost_arena *arena = &b->model->arena;
    const gcost_stack *s = b->stack;
    const int64_t size = x.features;
    const char *const path = gcost_arena_printf(arena, "%s.attention", step->name);
    const gcost_scope *head = gcost_module_at(b, step->name, NULL);
    const gcost_scope *scope = gcost_module_at(b, path, "MultiheadAttention");
    gcost_value *learned = gcost_add_weight(
        b, &(gcost_weight_plan){gcost_arena_printf(arena, "%s.probe", step->name), {1, 1, size}});
    gcost_value *weight = gcost_add_weight(
        b, &(gcost_weight_plan){gcost_arena_printf(arena, "%s.in_proj_weight", path),
                                {3 * size, size}});
    gcost_value *bias = gcost_add_vector(b, path, "in_proj_bias", 3 * size, GCOST_NO_DTYPE);
    gcost_flow query = GCOST_NODE(b, size, "pick_token", head, "repeat", {x.value});
    query = GCOST_NODE(b, size, "add_rows", head, "add_probe", {query.value, learned});
    query = GCOST_NODE(b, size, "linear", scope, "query", {query.value, weight, bias},
                       {{"features", size}});
    gcost_flow pair[] = {{NULL, size}, {NULL, size}};
    gcost_split(b,
                GCOST_NODE(b, 2 * size, "linear", scope, "key_value", {x.value, weight, bias},
                           {{"features", 2 * size}}),
                scope, "split", pair, 2);
    x = GCOST_NODE(b, size, "attention", scope, "attention",
                   {query.value, pair[0].value, pair[1].value},
                   {{"features", size},
                    {"heads", s->heads},
                    {"kv_heads", s->heads},
                    {"head_size", s->head_size},
                    {"value_size", s->head_size},
                    {"window", 0}});
    const gcost_flow attended = run_inner(b, step, "attention.out_proj", size, x);
    x = run_inner(b, step, "mlp.fc1", s->mlp_size, run_inner(b, step, "layernorm", 0, attended));
    x = gcost_activate(b, head, "activation", s->activation, x, (gcost_flow){0});
    x = run_inner(b, step, "mlp.fc2", size, x);
    return GCOST_NODE(b, size, "add", head, "add_mlp", {attended.value, x.value});
}

/* A step with no weight is named as a node of the module above it. */
static gcost_flow run_weightless(gcost_builder *b, const gcost_step *step, gcost_flow x)
{
    const gcost_scope *scope = gcost_module_above(b, step->name);
    if (!scope)
        return x;
    const char *label = step->name + strlen(scope->path) + (*scope->path != '\0');
    switch (step->kind) {
    case GCOST_STEP_ACTIVATION:
        return gcost_activate(b, scope, label, step->function, x, (gcost_flow){0});
    case GCOST_STEP_DROPOUT:
        return gcost_drop_out(b, scope, label, step->probability, x);
    case GCOST_STEP_PICK:
        return GCOST_NODE(b, x.features, "pick_token", scope, label, {x.value});
    case GCOST_STEP_MEAN:
        return GCOST_NODE(b, x.features * (1 + step->size), "mean", scope, label, {x.value},
                          {{"picked", step->size}});
    default:
        return GCOST_NODE(b, x.features, "multiply", scope, label, {x.value});
    }
}

gcost_flow gcost_build_steps(gcost_builder *b, const gcost_steps *steps, gcost_flow x)
{
    gcost_flow returned = x;
    for (size_t i = 0; i < steps->count; i++) {
        const gcost_step *step = &steps->at[i];
        switch (step->kind) {
        case GCOST_STEP_TOKENS:
            x = embed(b, step, x);
            break;
        case GCOST_STEP_TOKEN_TYPES:
        case GCOST_STEP_POSITIONS:
            x = add_rows(b, step, x);
            break;
        case GCOST_STEP_POSITION_BIAS: {
            gcost_value *table =
                weight_of(b, step, (gcost_weight_plan){.dims = {step->size, b->stack->heads}});
            b->position_bias =
                GCOST_NODE(b, 0, "position_bias", gcost_module_at(b, step->name, "Embedding"),
                           .in = {x.value, table, b->past})
                    .value;
            break;
        }
        case GCOST_STEP_CONV:
            x = convolve(b, step, x, i == 0);
            break;
        case GCOST_STEP_CLASS_TOKEN:
            x = GCOST_NODE(
                b, x.features, "class_token", gcost_module_above(b, step->name), "add_class_token",
                {x.value, weight_of(b, step, (gcost_weight_plan){.dims = {x.features}})});
            break;
        case GCOST_STEP_UNUSED:
            (void)weight_of(b, step, (gcost_weight_plan){.dims = {step->size}});
            break;
        case GCOST_STEP_NORM:
            x = normalize(b, step, x);
            break;
        case GCOST_STEP_DISTANCES:
            b->distances = (gcost_flow){
                weight_of(b, step, (gcost_weight_plan){.dims = {1, step->size, x.features}}),
                x.features};
            break;
        case GCOST_STEP_DISTANCE_NORM:
            b->distances = normalize(b, step, b->distances);
            break;
        case GCOST_STEP_PROBE:
            x = probe(b, step, x);
            break;
        case GCOST_STEP_LINEAR:
        case GCOST_STEP_LOGITS:
            x = project(b, step, x);
            break;
        case GCOST_STEP_RETURN:
        case GCOST_STEP_RETURN_BRANCH:
            (void)gcost_push(&b->model->arena, &b->model->main.outputs, x.value);
            x = returned = step->kind == GCOST_STEP_RETURN ? x : returned;
            break;
        default:
            x = run_weightless(b, step, x);
        }
    }
    return x;
}
