/* Builds prim::If, prim::Loop and prim::Scan calls. */
#include "parser/torch/flow.h"

static gcost_status add_control(gcost_model *model, gcost_block *block, const char *name,
                                size_t in_count, size_t out_count, const gcost_attribute *blocks,
                                size_t block_count, gcost_call **out, gcost_error *err)
{
    GCOST_TRY(gcost_arena_status(&model->arena, err));
    GCOST_TRY(gcost_call_new(model, block, gcost_operator_get(model, "prim", name, 0), in_count,
                             out_count, out, err));
    (*out)->attributes = gcost_arena_copy(&model->arena, blocks, block_count, sizeof *blocks);
    (*out)->attribute_count = block_count;
    return gcost_arena_status(&model->arena, err);
}

gcost_status gcost_add_torch_if(gcost_model *model, gcost_block *block, gcost_value *condition,
                                const gcost_block branches[2], gcost_call **out, gcost_error *err)
{
    const gcost_attribute blocks[] = {{.name = "then_branch", .block = &branches[0]},
                                      {.name = "else_branch", .block = &branches[1]}};
    GCOST_TRY(add_control(model, block, "If", 1, branches[0].outputs.count, blocks, 2, out, err));
    (*out)->in[0] = condition;
    return GCOST_OK;
}

gcost_block *gcost_new_torch_loop_body(gcost_model *model, const char *counter_name)
{
    gcost_block *body = gcost_new(&model->arena, gcost_block);
    if (body) {
        (void)gcost_push(&model->arena, &body->inputs, gcost_value_new(model, counter_name));
        (void)gcost_push(&model->arena, &body->inputs, gcost_value_new(model, "condition"));
    }
    return model->arena.failed ? NULL : body;
}

gcost_status gcost_add_torch_loop(gcost_model *model, gcost_block *block, gcost_value *trips,
                                  gcost_value *condition, gcost_value *const *initial,
                                  const gcost_block *body, gcost_call **out, gcost_error *err)
{
    const size_t carried = body->inputs.count - 2;
    const gcost_attribute blocks[] = {{.name = "body", .block = body}};
    GCOST_TRY(add_control(model, block, "Loop", 2 + carried, carried, blocks, 1, out, err));
    (*out)->in[0] = trips;
    (*out)->in[1] = condition;
    for (size_t i = 0; i < carried; i++)
        (*out)->in[2 + i] = initial[i];
    return GCOST_OK;
}

gcost_status gcost_add_torch_scan(gcost_model *model, gcost_block *block, gcost_value *const *in,
                                  size_t scanned, const gcost_block *body, gcost_call **out,
                                  gcost_error *err)
{
    const int64_t count = (int64_t)scanned;
    const gcost_attribute attributes[] = {
        {.name = "body", .block = body},
        {.name = "num_scan_inputs",
         .count = 1,
         .ints = gcost_arena_copy(&model->arena, &count, 1, sizeof count)}};
    GCOST_TRY(add_control(model, block, "Scan", body->inputs.count, body->outputs.count, attributes,
                          2, out, err));
    for (size_t i = 0; i < body->inputs.count; i++)
        (*out)->in[i] = in[i];
    return GCOST_OK;
}
