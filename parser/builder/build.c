#include "parser/builder/builder.h"

static gcost_value *add_input(gcost_builder *b, const char *name, gcost_dtype dtype,
                              const gcost_declared_dim *dims, int rank)
{
    gcost_arena *arena = &b->model->arena;
    const gcost_declared declared = {GCOST_TENSOR, dtype, rank,
                                     gcost_arena_copy(arena, dims, (size_t)rank, sizeof *dims)};
    gcost_value *input = gcost_value_new(b->model, name);
    if (input)
        input->declared = gcost_arena_copy(arena, &declared, 1, sizeof declared);
    (void)gcost_push(arena, &b->model->main.inputs, input);
    return input;
}

static gcost_value *add_tokens(gcost_builder *b, const char *name, gcost_dtype dtype,
                               const char *length)
{
    return add_input(b, name, dtype, (gcost_declared_dim[]){{-1, "batch"}, {-1, length}}, 2);
}

static gcost_flow add_stack_input(gcost_builder *b, const gcost_stack *stack, const char *length)
{
    if (!stack->signal_rank)
        return (gcost_flow){add_tokens(b, stack->input, GCOST_INT64, length)};
    gcost_declared_dim dims[1 + GCOST_COUNT_OF(stack->signal)] = {{-1, "batch"}};
    for (int i = 0; i < stack->signal_rank; i++)
        dims[1 + i].size = stack->signal[i];
    return (gcost_flow){
        add_input(b, stack->input, b->description->dtype, dims, 1 + stack->signal_rank),
        stack->signal[0]};
}

static gcost_flow build_stack(gcost_builder *b, const gcost_stack *stack, gcost_flow x)
{
    b->stack = stack;
    b->position_bias = NULL;
    return gcost_build_steps(b, &stack->after,
                             gcost_build_layers(b, gcost_build_steps(b, &stack->before, x)));
}

gcost_status gcost_build(const gcost_description *description, gcost_model *model, gcost_error *err)
{
    gcost_builder b = {model, description, .err = err};
    const gcost_arrangement arrangement = description->arrangement;
    model->description = description;
    model->scopes.at[0]->class_name = description->class_name;
    gcost_flow x = add_stack_input(&b, &description->main, "sequence");
    if (arrangement == GCOST_ENCODER_DECODER || arrangement == GCOST_TWO_ENCODERS) {
        b.opening = arrangement == GCOST_ENCODER_DECODER;
        b.encoded = build_stack(&b, &description->encoder,
                                add_stack_input(&b, &description->encoder, "encoder_sequence"));
        b.opening = false;
    }
    if (description->main.cached && !description->options.uncached)
        b.past = add_tokens(&b, "past_mask", GCOST_BOOL, "past");
    x = build_stack(&b, &description->main, x);
    if (arrangement == GCOST_TWO_ENCODERS)
        x = GCOST_NODE(
            &b, 0, "similarity", model->scopes.at[0], "logits_per_text",
            {x.value, b.encoded.value, gcost_add_weight(&b, &(gcost_weight_plan){"logit_scale"})});
    (void)gcost_push(&model->arena, &model->main.outputs, x.value);
    for (size_t i = 0; i < b.kept.count; i++)
        (void)gcost_push(&model->arena, &model->main.outputs, b.kept.at[i]);
    return b.status == GCOST_OK ? gcost_arena_status(&model->arena, err) : b.status;
}

gcost_status gcost_build_unused(gcost_step *step, gcost_model *model, gcost_error *err)
{
    gcost_builder b = {model, model->description, .err = err};
    (void)gcost_build_steps(&b, &(gcost_steps){.at = step, .count = 1}, (gcost_flow){0});
    return b.status;
}

static gcost_status rebuild_into(const gcost_model *from, gcost_build_options options,
                                 gcost_model *model, gcost_error *err)
{
    gcost_description *description =
        gcost_arena_copy(&model->arena, from->description->whole, 1, sizeof *description);
    if (!description)
        return gcost_out_of_memory(err);
    description->options = options;
    if (options.shards > 1)
        GCOST_TRY(gcost_take_shard(description, err));
    model->format = from->format;
    model->path = from->path;
    model->producer = from->producer;
    model->notes = from->notes;
    model->notes.capacity = model->notes.count; /* so that adding to it copies it */
    GCOST_TRY(gcost_build(description, model, err));
    model->file_bytes = from->file_bytes;
    gcost_model_finish(model);
    return GCOST_OK;
}

gcost_status gcost_build_again(const gcost_model *from, gcost_build_options options,
                               gcost_model **out, gcost_error *err)
{
    gcost_model *model = gcost_model_new(from->name);
    *out = NULL;
    if (!model)
        return gcost_out_of_memory(err);
    model->built_from = (gcost_model *)from; /* only its count of references changes */
    gcost_model_retain(model->built_from);
    const gcost_status status = rebuild_into(from, options, model, err);
    if (status == GCOST_OK)
        *out = model;
    else
        gcost_model_close(model);
    return status;
}
