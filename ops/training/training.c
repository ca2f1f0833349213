/* Runs the stages that build a training step. */
#include "ops/training/tape.h"

/* The type of most of the MACs. */
static gcost_dtype usual_type(const gcost_graph *graph)
{
    double macs[GCOST_DTYPE_COUNT] = {0};
    gcost_dtype usual = GCOST_FLOAT32;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        for (size_t j = 0; node->live && j < node->work_count; j++) {
            const gcost_work *work = &node->work[j];
            if (!gcost_is_wide_float(work->dtype) || !gcost_is_known(work->macs))
                continue;
            macs[work->dtype] += (double)work->macs.size;
            usual = macs[work->dtype] > macs[usual] ? work->dtype : usual;
        }
    }
    return usual;
}

static gcost_strings copy_globs(gcost_tape *tape, gcost_strings globs)
{
    gcost_strings copy = {0};
    for (size_t i = 0; i < globs.count; i++)
        gcost_step_push(tape, &copy, gcost_arena_string(tape->arena, globs.at[i]));
    return copy;
}

static void start(gcost_tape *tape, const gcost_training *asked)
{
    const gcost_graph *model = tape->model;
    gcost_training_step *step = gcost_tape_array(tape, tape->arena, 1, sizeof *step);
    gcost_graph *graph = gcost_tape_array(tape, tape->arena, 1, sizeof *graph);
    *step = (gcost_training_step){.asked = *asked, .inference = model};
    step->group_count = 2 * model->nodes.count + 1; /* each node, its adapter, and the loss */
    step->asked.trainable = copy_globs(tape, asked->trainable);
    step->asked.adapted = copy_globs(tape, asked->adapted);
    step->asked.blocks = copy_globs(tape, asked->blocks);
    *graph = *model;
    graph->training = step;
    graph->tensors = (gcost_tensors){0};
    graph->nodes.at = NULL;
    graph->weights.at = NULL;
    graph->nodes.count = graph->nodes.capacity = graph->weights.count = graph->weights.capacity = 0;
    /* These are copied when they grow. */
    graph->gaps.capacity = graph->gaps.count;
    graph->notes.capacity = graph->notes.count;

    tape->graph = graph;
    tape->step = step;
    tape->asked = &step->asked;
    tape->usual = usual_type(model);
    tape->held = asked->shard && asked->types.autocast ? asked->types.autocast : asked->types.held;
    tape->tensor_of = gcost_scratch_array(tape, gcost_tensor *, model->tensors.count);
    tape->block_of = gcost_scratch_array(tape, uint32_t, model->nodes.count);
    tape->node_of = gcost_scratch_array(tape, gcost_node *, model->nodes.count);
    tape->scope = model->model->scopes.at[0];
}

static void find_readers(gcost_tape *tape)
{
    for (size_t i = 0; i < tape->model->weights.count; i++) {
        gcost_weight *weight = &tape->graph->weights.at[i];
        weight->reader = weight->reader ? tape->node_of[weight->reader->id] : NULL;
    }
}

static gcost_status build(gcost_tape *tape, const gcost_training *asked, gcost_error *err)
{
    if (tape->model->model->no_graph)
        return gcost_fail(err, GCOST_UNSUPPORTED, "--train needs a graph. %s",
                          tape->model->model->no_graph);
    start(tape, asked);
    gcost_find_head(tape);
    gcost_find_idioms(tape);
    GCOST_TRY(gcost_find_blocks(tape, err));
    GCOST_TRY(gcost_load_weights(tape, err));
    gcost_run_forward(tape);
    find_readers(tape);
    GCOST_TRY(gcost_check_adapters(tape, err));
    GCOST_TRY(gcost_add_loss(tape, err));
    gcost_run_backward(tape);
    gcost_run_optimizer(tape);
    gcost_share_out(tape);
    gcost_note_training(tape);
    GCOST_TRY(gcost_arena_status(&tape->scratch, err));
    return gcost_arena_status(tape->arena, err);
}

static gcost_status try_to_build(gcost_tape *tape, const gcost_training *asked, gcost_error *err)
{
    if (setjmp(*tape->out_of_memory))
        return gcost_out_of_memory(err);
    return build(tape, asked, err);
}

gcost_status gcost_train_graph(const gcost_graph *graph, const gcost_training *asked,
                               gcost_arena *arena, gcost_graph **step, gcost_error *err)
{
    jmp_buf out_of_memory;
    gcost_tape tape = {.arena = arena, .out_of_memory = &out_of_memory, .model = graph};
    const gcost_status status = try_to_build(&tape, asked, err);
    gcost_arena_free(&tape.scratch);
    *step = tape.graph;
    return status;
}
