/* Activations that an exporter spells out, and that PyTorch runs as one kernel which saves only its
 * input: GELU is x * (1 + erf(x / c)) / 2, SiLU x * sigmoid(x), and hard swish is like SiLU. */
#include "ops/training/tape.h"

#include <string.h>

enum { MOST_PARTS = 6 };

typedef struct {
    const gcost_node *parts[MOST_PARTS];
    size_t count;
    gcost_tensor *input;
} idiom;

static bool is_a(const gcost_node *node, const char *name)
{
    return node && node->live && !node->parent && strcmp(node->call->op->name, name) == 0;
}

static bool is_literal(const gcost_tensor *tensor)
{
    return gcost_is_constant(tensor) && tensor->shape->rank == 0;
}

/* What a node combines with a literal; NULL if it does something else. */
static gcost_tensor *beside_literal(const gcost_node *node)
{
    if (!(is_a(node, "Add") || is_a(node, "Mul") || is_a(node, "Div")) || node->reads.count != 2)
        return NULL;
    if (is_literal(node->reads.at[1]))
        return node->reads.at[0];
    return is_literal(node->reads.at[0]) ? node->reads.at[1] : NULL;
}

/* Whether the node multiplies by the input, or by a multiple of it that nothing else reads. */
static bool takes_input(idiom *found, const gcost_node *node, const gcost_tensor *gate)
{
    if (!is_a(node, "Mul") || node->reads.count != 2)
        return false;
    const gcost_tensor *other = node->reads.at[node->reads.at[0] == gate];
    if (other->readers == 1 && beside_literal(other->producer) == found->input) {
        found->parts[found->count++] = other->producer;
        return true;
    }
    return other == found->input;
}

/* The last part gives the result. There is none if no idiom has this node for its function. */
static idiom idiom_around(const gcost_node *function, const gcost_node *const *reader_of)
{
    idiom found = {{function}, 1, function->reads.at[0]};
    const bool is_gelu = is_a(function, "Erf");
    if (is_gelu) {
        found.parts[found.count++] = found.input->producer;
        found.input = found.input->readers == 1 ? beside_literal(found.input->producer) : NULL;
    }
    bool multiplied = false;
    const gcost_tensor *last = function->out[0];
    for (int step = 0; found.input && step < (is_gelu ? 3 : 1) && last->readers == 1; step++) {
        const gcost_node *next = reader_of[last->id];
        if (!multiplied && takes_input(&found, next, last))
            multiplied = true;
        else if (!beside_literal(next))
            break;
        found.parts[found.count++] = next;
        last = next->out[0];
    }
    found.count = multiplied ? found.count : 0;
    return found;
}

void gcost_find_idioms(gcost_tape *tape)
{
    const gcost_graph *graph = tape->model;
    tape->idiom_of = gcost_scratch_array(tape, gcost_idiom_part, graph->nodes.count);
    if (!gcost_format_of(graph->model)->spells_out)
        return;
    const gcost_node **reader_of =
        gcost_scratch_array(tape, const gcost_node *, graph->tensors.count);
    for (size_t i = 0; i < graph->nodes.count; i++)
        for (size_t j = 0; graph->nodes.at[i]->live && j < graph->nodes.at[i]->reads.count; j++)
            reader_of[graph->nodes.at[i]->reads.at[j]->id] = graph->nodes.at[i];
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (!(is_a(node, "Erf") || is_a(node, "Sigmoid") || is_a(node, "HardSigmoid")) ||
            node->reads.count != 1)
            continue;
        const idiom found = idiom_around(node, reader_of);
        bool apart = true;
        for (size_t j = 0; j < found.count; j++)
            apart &= !tape->idiom_of[found.parts[j]->id].input;
        for (size_t j = 0; apart && j < found.count; j++)
            tape->idiom_of[found.parts[j]->id] =
                (gcost_idiom_part){found.input, j + 1 == found.count, (int)found.count};
    }
}

bool gcost_record_idiom(gcost_tape *tape, const gcost_node *node)
{
    const gcost_idiom_part *part = &tape->idiom_of[node->id];
    if (part->is_last) {
        gcost_tensor *input = gcost_fetch_variable(tape, part->input);
        gcost_operation map =
            gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE, GCOST_TENSORS(input),
                                  gcost_tensor_like(tape, node->out[0], input->dtype), part->flops);
        map.work.traits = GCOST_ACTIVATION;
        tape->tensor_of[node->out[0]->id] = gcost_record(tape, map);
    }
    return part->input != NULL;
}
