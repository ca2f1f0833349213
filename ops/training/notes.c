/* What the user should know of a step: what an export has lost, and what is not trained. */
#include "ops/training/tape.h"

typedef struct {
    size_t dropouts, norms, attentions, dropping_attentions, biased_convolutions, softmaxes;
} census;

static census take_census(const gcost_graph *graph)
{
    static const gcost_work view = {.kind = GCOST_WORK_VIEW};
    census found = {0};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        const gcost_work *work = node->work_count ? &node->work[node->work_count - 1] : &view;
        if (!node->live)
            continue;
        if (work->kind == GCOST_WORK_VIEW || work->kind == GCOST_WORK_ELEMENTWISE)
            found.dropouts += gcost_rule_of_operator(node->call->op, &view).kind == GCOST_DROPS;
        const bool softmax = work->traits & GCOST_SOFTMAX;
        found.softmaxes += softmax && node->out[0]->shape->rank > 2;
        found.norms += work->traits & GCOST_AFFINE || (work->kind == GCOST_WORK_NORM && !softmax);
        found.attentions += work->kind == GCOST_WORK_ATTENTION;
        found.dropping_attentions += work->kind == GCOST_WORK_ATTENTION && gcost_drops_scores(node);
        found.biased_convolutions += work->kind == GCOST_WORK_CONV && work->traits & GCOST_BIASED;
    }
    return found;
}

static void note_losses(gcost_tape *tape)
{
    const gcost_model *model = tape->graph->model;
    const gcost_format_info *format = gcost_format_of(model);
    const census has = take_census(tape->model);
    gcost_strings *notes = &tape->graph->notes;
    if (model->description)
        return;
    bool declares = false; /* freezing a TorchScript module turns its parameters into constants */
    for (size_t i = 0; i < model->stored.count; i++)
        declares |= model->stored.at[i]->kind == GCOST_STORED_PARAMETER;
    const bool optimized = format->spells_out || !declares;
    if (optimized && has.biased_convolutions > 1 && has.norms * 4 < has.biased_convolutions)
        gcost_strings_add(tape->arena, notes,
                          "The export may have folded batch norms into the convolutions. If so, "
                          "training takes more time and about twice the activations; a .pt2 file "
                          "keeps them.");
    if (!has.dropouts && !has.dropping_attentions && (optimized || has.attentions || has.softmaxes))
        gcost_strings_add(tape->arena, notes,
                          "The graph has no dropout. If the model trains with it, its masks and "
                          "kernels are missing here.");
    if (has.dropouts && has.attentions && !has.dropping_attentions && !tape->asked->types.on_gpu)
        gcost_strings_add(tape->arena, notes,
                          "An export in evaluation mode loses the dropout inside fused attention. "
                          "With it, a CPU saves the scores; a GPU does not.");
    if (format->spells_out && has.softmaxes > 1)
        gcost_strings_add(tape->arena, notes,
                          "The export has attention as separate operators, which save their scores "
                          "for the backward pass. PyTorch's fused attention needs less memory.");
}

static void note_untrained(gcost_tape *tape)
{
    const gcost_training *asked = tape->asked;
    const gcost_weight *unreached = NULL;
    size_t unreached_count = 0, quantized = 0;
    for (size_t i = 0; i < tape->parameters.count; i++) {
        const gcost_parameter *parameter = tape->parameters.at[i];
        const gcost_weight *weight = &tape->graph->weights.at[parameter->weight];
        quantized += !gcost_can_have_gradient(parameter->tensor);
        if (!weight->frozen && !parameter->gradient && !unreached_count++)
            unreached = weight;
    }
    if (unreached)
        gcost_strings_add(
            tape->arena, &tape->graph->notes,
            "The loss does not depend on %zu of the parameters, such as '%s', so they "
            "get no gradient.",
            unreached_count, unreached->name);
    if (quantized && !asked->lora_rank && !asked->trainable.count)
        gcost_strings_add(tape->arena, &tape->graph->notes,
                          "%zu quantized weights cannot be trained, and are frozen. --lora adds "
                          "adapters to them.",
                          quantized);
}

void gcost_note_training(gcost_tape *tape)
{
    note_losses(tape);
    note_untrained(tape);
}
