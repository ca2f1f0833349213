/* ONNX asks for nodes in topological order, but runtimes sort them, and some converters rely on
 * that. */
#include "parser/onnx/reader.h"

typedef enum { WAITING, OPEN, PLACED } progress;

typedef struct {
    gcost_call *call;
    progress progress;
    size_t next_operand;
} entry;

/* Inputs, then what the call's subgraphs read. */
static const gcost_value *operand_at(const gcost_call *call, size_t index)
{
    return index < call->in_count ? call->in[index] : call->captures.at[index - call->in_count];
}

/* Values are numbered in the order of the calls that make them. */
static bool is_sorted(const gcost_block *block, size_t first_id, size_t end_id)
{
    size_t unmade = first_id;
    for (size_t i = 0; i < block->calls.count; i++) {
        const gcost_call *call = block->calls.at[i];
        for (size_t j = 0; j < call->in_count + call->captures.count; j++) {
            const gcost_value *value = operand_at(call, j);
            if (value && value->id >= unmade && value->id < end_id)
                return false;
        }
        for (size_t j = 0; j < call->out_count; j++)
            unmade += call->out[j] != NULL;
    }
    return true;
}

gcost_status gcost_onnx_sort(gcost_onnx_reader *reader, gcost_block *block, size_t first_id,
                             size_t end_id, gcost_error *err)
{
    if (is_sorted(block, first_id, end_id))
        return GCOST_OK;
    const size_t count = block->calls.count;
    entry *entries = gcost_new_array(&reader->scratch, entry, count);
    entry **producers = gcost_new_array(&reader->scratch, entry *, end_id - first_id);
    entry **stack = gcost_new_array(&reader->scratch, entry *, count);
    GCOST_TRY(gcost_arena_status(&reader->scratch, err));
    for (size_t i = 0; i < count; i++) {
        gcost_call *call = entries[i].call = block->calls.at[i];
        for (size_t j = 0; j < call->out_count; j++)
            if (call->out[j])
                producers[call->out[j]->id - first_id] = &entries[i];
    }

    /* Depth first from each call in turn, which leaves a sorted file as it is. */
    size_t placed = 0, depth = 0;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].progress == WAITING)
            stack[depth++] = &entries[i];
        while (depth) {
            entry *top = stack[depth - 1];
            top->progress = OPEN;
            if (top->next_operand == top->call->in_count + top->call->captures.count) {
                top->progress = PLACED;
                block->calls.at[placed++] = top->call;
                depth--;
                continue;
            }
            const gcost_value *value = operand_at(top->call, top->next_operand++);
            entry *producer = value && value->id >= first_id && value->id < end_id
                                  ? producers[value->id - first_id]
                                  : NULL;
            if (producer && producer->progress == OPEN)
                return gcost_fail(
                    err, GCOST_BAD_MODEL,
                    "the graph has a cycle: node '%s' reads '%s', which depends on its own result",
                    top->call->name, value->name);
            if (producer && producer->progress == WAITING)
                stack[depth++] = producer;
        }
    }
    return GCOST_OK;
}
