#include "runner/python/job.h"

#include "ir/synthetic.h"
#include "ops/training/training.h"
#include "runner/protocol/message.h"

static json_int_t address_of(const void *data)
{
    return (json_int_t)(uintptr_t)data;
}

/* Our types have ONNX's numbers. Strings are left empty. */
static gcost_status add_input(const gcost_graph *graph, const gcost_tensor *input,
                              gcost_arena *scratch, json_t *inputs, gcost_error *err)
{
    GCOST_TRY(gcost_check_input(input, err));
    const bool is_text = input->dtype == GCOST_STRING;
    const size_t bytes =
        is_text ? 0
                : (size_t)gcost_dtype_bytes(input->dtype, gcost_shape_elements(input->shape)).size;
    void *data = gcost_arena_array(scratch, bytes + 1, 1);
    GCOST_TRY(gcost_arena_status(scratch, err));
    if (bytes)
        gcost_fill_input(data, graph, input);
    json_t *shape = json_array();
    for (int axis = 0; axis < input->shape->rank; axis++)
        json_array_append_new(shape, json_integer(input->shape->dim[axis].size));
    json_t *described = json_pack(
        "{so ss si so sb sI sI}", "name", gcost_message_text(input->name), "dtype",
        gcost_dtype_name(input->dtype), "onnx_type", input->dtype, "shape", shape, "is_number",
        input->kind == GCOST_NUMBER, "address", address_of(data), "size", (json_int_t)bytes);
    return json_array_append_new(inputs, described) == 0 ? GCOST_OK : gcost_out_of_memory(err);
}

static bool has_halves(const gcost_model *model)
{
    for (size_t i = 0; i < model->stored.count; i++)
        if (gcost_dtype_is_float(model->stored.at[i]->dtype) &&
            gcost_dtype_bits(model->stored.at[i]->dtype) == 16)
            return true;
    return false;
}

static json_t *describe_step(const gcost_graph *graph)
{
    if (!graph)
        return json_null();
    const gcost_training_step *step = graph->training;
    json_t *trained = json_array();
    for (size_t i = 0; i < graph->weights.count; i++)
        if (!graph->weights.at[i].frozen)
            json_array_append_new(trained, gcost_message_text(graph->weights.at[i].name));
    return json_pack("{ss ss sI sI so}", "optimizer", gcost_optimizer_names[step->asked.optimizer],
                     "loss", gcost_loss_names[step->loss], "classes", (json_int_t)step->classes,
                     "passes", (json_int_t)step->asked.accumulation, "trained", trained);
}

gcost_status gcost_describe_job(const gcost_job *job, const char *path, gcost_arena *scratch,
                                json_t **out, gcost_error *err)
{
    const gcost_graph *graph = job->graph;
    json_t *inputs = json_array();
    *out =
        json_pack("{ss ss? sI sI ss sb sb si so so}", "format", gcost_format_of(graph->model)->name,
                  "path", path, "address", address_of(job->bytes), "size", (json_int_t)job->size,
                  "precision", gcost_precision_names[job->precision], "has_halves",
                  has_halves(graph->model), "channels_last", job->channels_last, "threads",
                  job->threads, "inputs", inputs, "step", describe_step(job->step));
    gcost_status status = *out ? GCOST_OK : gcost_out_of_memory(err);
    for (size_t i = 0; status == GCOST_OK && i < graph->inputs.count; i++)
        status = add_input(graph, graph->inputs.at[i], scratch, inputs, err);
    if (status != GCOST_OK)
        json_decref(*out);
    return status;
}

/* The kind of library call that a compiler leaves it as, or "". */
static const char *library_of(const gcost_node *node)
{
    static const char *const names[] = {[GCOST_WORK_MATMUL] = "matmul",
                                        [GCOST_WORK_CONV] = "conv",
                                        [GCOST_WORK_ATTENTION] = "attention",
                                        [GCOST_WORK_RECURRENT] = "recurrent"};
    for (size_t i = 0; i < node->work_count; i++)
        if (node->work[i].kind < GCOST_COUNT_OF(names) && names[node->work[i].kind])
            return names[node->work[i].kind];
    return "";
}

json_t *gcost_describe_nodes(const gcost_graph *graph)
{
    json_t *nodes = json_array();
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (!node->live || !node->work_count ||
            (node->work_count == 1 && node->work[0].kind == GCOST_WORK_VIEW))
            continue;
        json_t *sizes = json_array();
        for (size_t j = 0; j < node->reads.count; j++)
            json_array_append_new(
                sizes, json_integer(gcost_shape_elements(node->reads.at[j]->shape).size));
        json_array_append_new(nodes, json_pack("{sI ss so}", "id", (json_int_t)node->id, "library",
                                               library_of(node), "sizes", sizes));
    }
    return nodes;
}
