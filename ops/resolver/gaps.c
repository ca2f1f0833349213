/* Finds where a graph stops being exact, and which tensor the user could give to mend it. */
#include "base/suggest.h"
#include "ops/resolver/resolver.h"

#include <string.h>

enum { MOST_SIZES = 2 * GCOST_MAX_RANK }; /* in a list of sizes */

static gcost_certainty size_certainty(const gcost_node *node, const gcost_tensor *tensor)
{
    if (!tensor)
        return GCOST_EXACT;
    if (tensor->kind != GCOST_SEQUENCE)
        return gcost_shape_certainty(tensor->shape);
    gcost_certainty least = (gcost_certainty)tensor->length.certainty;
    if (gcost_spend(node->resolver, tensor->item_count, GCOST_VISIT_BYTES, NULL) != GCOST_OK)
        return least; /* the resolver reports it */
    for (size_t i = 0; i < tensor->item_count; i++)
        if (gcost_shape_certainty(tensor->items[i]->shape) < least)
            least = gcost_shape_certainty(tensor->items[i]->shape);
    return least;
}

/* Whether a tensor is short enough to be a size or a list of sizes, and some of them are not exact.
 */
static bool is_open_number(const gcost_tensor *tensor)
{
    const gcost_ints ints = gcost_ints_of(tensor);
    return tensor && tensor->kind != GCOST_TEXT && ints.count > 0 && !gcost_ints_exact(&ints);
}

static gcost_tensor *first_open_item(gcost_tensor *tensor)
{
    for (size_t i = 0; i < tensor->item_count && i < MOST_SIZES; i++)
        if (is_open_number(tensor->items[i]))
            return tensor->items[i];
    return tensor;
}

/* Walks back through arithmetic on sizes to the number that came from the data, since one
 * assumption there serves all its uses. NULL if the cause is a size that an earlier gap left open.
 * *flag is the last boolean on the way. */
static gcost_tensor *trace(gcost_tensor *tensor, const gcost_tensor **flag)
{
    for (int step = 0; step < GCOST_MAX_NESTING; step++) {
        tensor = first_open_item(tensor);
        if (tensor->dtype == GCOST_BOOL)
            *flag = tensor;
        const gcost_node *producer = tensor->producer;
        if (!producer || producer->first_descendant < producer->id)
            return tensor->origin & GCOST_FROM_UNKNOWN && !tensor->stored ? NULL : tensor;
        if (!producer->known)
            return NULL;
        if (producer->in_count > MOST_SIZES)
            return tensor;
        const int64_t length = gcost_list_length(tensor).size;
        gcost_tensor *cause = NULL;
        int causes = 0;
        for (size_t i = 0; i < producer->in_count; i++) {
            gcost_tensor *in = producer->in[i];
            if (gcost_reading_of(producer, i) == 's' && size_certainty(producer, in) != GCOST_EXACT)
                return NULL;
            if (strchr("st", gcost_reading_of(producer, i)) || !is_open_number(in))
                continue;
            /* A reduction or an index into the data is where the number is born. */
            const bool sizes =
                gcost_list_length(in).size <= length || in->values || in->kind == GCOST_SEQUENCE;
            cause = cause || !sizes ? cause : in;
            causes++;
        }
        if (!cause || (causes > 1 && length == 1 && !cause->values))
            return tensor;
        tensor = cause;
    }
    return tensor;
}

void gcost_add_gap(gcost_node *node, gcost_gap_kind kind, gcost_tensor *operand,
                   const char *fallback)
{
    gcost_gap gap = {.kind = kind, .node = node, .tensor = fallback};
    const gcost_tensor *flag = NULL, *cause = operand ? trace(operand, &flag) : NULL;
    if (operand && !cause &&
        (kind == GCOST_GAP_OPERATOR || kind == GCOST_GAP_LENGTH || kind == GCOST_GAP_BOUND))
        return;
    /* A branch is chosen with 1 or 0, which says nothing useful of a number that it compares. */
    if (kind == GCOST_GAP_BRANCH && cause && cause != flag) {
        if (cause->id < node->resolver->graph->inputs.count)
            gap.steering_input = cause;
        cause = flag;
    }
    if (cause && *cause->name && !cause->stored) {
        gap.is_input = !cause->producer && !node->parent;
        if (gap.is_input || gcost_dim_is(gcost_list_length(cause), 1))
            gap.tensor = cause->name;
    }
    (void)gcost_push(node->resolver->arena, &node->resolver->graph->gaps, gap);
}

void gcost_find_gap(gcost_node *node)
{
    const gcost_tensor *open = NULL;
    gcost_certainty least = GCOST_EXACT;
    for (size_t i = 0; i < node->call->out_count; i++) {
        /* A list that only gathers or hands on tensors is as exact as they are. */
        const gcost_tensor *out = node->out[i];
        if (!gcost_has_output(node, i) ||
            (out->item_count && out->items[0]->producer != node && gcost_is_exact(out->length)))
            continue;
        if (size_certainty(node, out) < least) {
            open = out;
            least = size_certainty(node, out);
        }
    }
    if (!open)
        return;
    gcost_tensor *operand = NULL;
    for (size_t i = 0; i < node->in_count; i++) {
        gcost_tensor *in = node->in[i];
        if (size_certainty(node, in) <= least)
            return;
        if (!operand && gcost_reading_of(node, i) == 'c' && is_open_number(in) &&
            in->dtype != GCOST_BOOL)
            operand = in;
    }
    for (size_t i = 0; i < node->reads.count; i++)
        if (size_certainty(node, node->reads.at[i]) <= least)
            return;
    gcost_add_gap(node, least == GCOST_BOUND ? GCOST_GAP_BOUND : GCOST_GAP_LENGTH, operand,
                  open->name);
}

void gcost_note_steering_inputs(gcost_resolver *resolver)
{
    gcost_graph *graph = resolver->graph;
    gcost_map noted = {0};
    for (size_t i = 0; i < graph->gaps.count; i++) {
        const gcost_tensor *input = graph->gaps.at[i].steering_input;
        if (!input || gcost_map_get(&noted, input->name))
            continue;
        (void)gcost_map_put(resolver->arena, &noted, input->name, &noted);
        gcost_strings_add(
            resolver->arena, &graph->notes, "Input '%s' steers a branch. Set it with --value %s.",
            input->name,
            gcost_shell_word(resolver->arena,
                             gcost_arena_printf(resolver->arena, "%s=N", input->name)));
    }
}
