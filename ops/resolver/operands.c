/* Gives each tensor that a node reads to one of its work records, with its role there. The row's
 * letters give the roles, and a work rule says which record reads what where that isn't plain. */
#include "ops/records.h"
#include "ops/resolver/resolver.h"

#include <stdlib.h>

static const uint32_t no_record = UINT32_MAX;

/* The tensors that stand for an input among the node's reads. */
static size_t count_tensors(const gcost_tensor *tensor, int depth)
{
    size_t count = tensor && tensor->kind == GCOST_TENSOR;
    for (size_t i = 0; tensor && i < tensor->item_count && depth < GCOST_READ_DEPTH; i++)
        count += count_tensors(tensor->items[i], depth + 1);
    return count;
}

void gcost_begin_operands(gcost_node *node)
{
    gcost_resolver *resolver = node->resolver;
    resolver->drafts.count = resolver->next_draft = 0;
    size_t input = 0, left = 0;
    gcost_role role = GCOST_ROLE_OTHER;
    for (size_t i = 0; i < node->reads.count; i++, left--) {
        for (; !left && input < node->in_count; input++) {
            left = gcost_reads_elements(node, input) ? count_tensors(node->in[input], 0) : 0;
            role = gcost_role_at(node->rules->roles, input);
        }
        if (!left) { /* the rest were added by gcost_add_result() */
            left = SIZE_MAX;
            role = GCOST_ROLE_OTHER;
        }
        const gcost_work_operand operand = {
            .values = gcost_read_elements(node->reads.at[i]), .read = (uint32_t)i, .role = role};
        (void)gcost_push(resolver->arena, &resolver->drafts, (gcost_draft){operand, no_record});
    }
}

/* The search goes on from the last find, so a list that is claimed in order takes linear time. */
static gcost_draft *unclaimed(gcost_node *node, const gcost_tensor *tensor)
{
    gcost_resolver *resolver = node->resolver;
    const size_t count = tensor && tensor->kind == GCOST_TENSOR ? resolver->drafts.count : 0;
    for (size_t step = 0; step < count; step++) {
        const size_t i = (resolver->next_draft + step) % count;
        if (node->reads.at[i] == tensor && resolver->drafts.at[i].record == no_record) {
            resolver->next_draft = i;
            return &resolver->drafts.at[i];
        }
    }
    return NULL;
}

static gcost_work_operand *claim(gcost_node *node, const gcost_tensor *tensor)
{
    gcost_draft *draft = node->resolver->work.count ? unclaimed(node, tensor) : NULL;
    if (!draft)
        return NULL;
    draft->record = (uint32_t)node->resolver->work.count - 1;
    return &draft->operand;
}

void gcost_read_whole(gcost_node *node, const gcost_tensor *tensor)
{
    (void)claim(node, tensor);
}

void gcost_read_as(gcost_node *node, const gcost_tensor *tensor, gcost_role role)
{
    gcost_work_operand *operand = claim(node, tensor);
    if (operand)
        operand->role = role;
}

void gcost_read_part(gcost_node *node, const gcost_tensor *tensor, gcost_dim used, gcost_dim parts)
{
    gcost_work_operand *operand = claim(node, tensor);
    if (!operand)
        return;
    operand->values =
        gcost_min(gcost_mul(gcost_div(operand->values, parts), used), operand->values);
    operand->role = operand->role == GCOST_ROLE_FACTOR ? GCOST_ROLE_WEIGHT : operand->role;
    operand->partial = true;
}

void gcost_mark_staging(gcost_node *node, gcost_work *copy, const gcost_tensor *tensor)
{
    const gcost_draft *draft = unclaimed(node, tensor);
    if (!draft)
        return;
    const gcost_work_operand operand = {.values = draft->operand.values,
                                        .read = draft->operand.read};
    copy->traits |= GCOST_STAGING;
    copy->operands =
        gcost_intern(node->resolver->arena, &node->resolver->interner, &operand, sizeof operand);
    copy->operand_count = copy->operands != NULL;
}

/* Where an operand goes that no rule has claimed. */
typedef struct {
    uint32_t first, product, attention;
} defaults;

static defaults defaults_of(const gcost_resolver *resolver)
{
    defaults to = {no_record, no_record, no_record};
    for (uint32_t i = (uint32_t)resolver->work.count; i-- > 0;) {
        const gcost_work *work = &resolver->work.at[i];
        if (!(work->traits & GCOST_STAGING))
            to.first = i;
        if (work->kind == GCOST_WORK_ATTENTION)
            to.attention = i;
        else if (gcost_is_contraction(work->kind))
            to.product = i;
    }
    to.product = to.product == no_record ? to.first : to.product;
    to.attention = to.attention == no_record ? to.first : to.attention;
    return to;
}

static uint32_t default_record(defaults to, gcost_role role)
{
    switch (role) {
    case GCOST_ROLE_WEIGHT:
    case GCOST_ROLE_BIAS:
    case GCOST_ROLE_SCALE:
        return to.product;
    case GCOST_ROLE_MASK:
    case GCOST_ROLE_CACHE:
        return to.attention;
    default:
        return to.first;
    }
}

/* Counts a packed or sparse operand by the values that it holds. */
static void count_values(gcost_work_operand *operand, gcost_tensor *tensor, const gcost_work *work)
{
    gcost_tensor *storage = gcost_storage_of(tensor);
    const gcost_packing *packing = gcost_tracking(storage)->packing;
    operand->format = storage->format;
    if (packing && packing->format.values) {
        const gcost_dim all = gcost_elements(storage);
        operand->format = &packing->format;
        operand->values =
            gcost_dims_equal(operand->values, all) || !gcost_is_exact(operand->values)
                ? packing->values
                : gcost_scale(packing->values, (double)operand->values.size / (double)all.size);
    } else if (tensor->sparse && operand->role == GCOST_ROLE_WEIGHT &&
               gcost_is_contraction(work->kind)) {
        operand->values = gcost_surer(tensor->sparse->values, gcost_at_most(operand->values));
    }
}

/* The last factor that does not depend on the data is the weight. A record's `weights` starts as
 * the size of its second factor. */
static void choose_weight(const gcost_node *node, gcost_work *work, gcost_work_operand *operands,
                          size_t count)
{
    bool found = false, second_varies = false;
    for (size_t i = count; i-- > 0;) {
        if (operands[i].role != GCOST_ROLE_FACTOR)
            continue;
        const unsigned origin = node->reads.at[operands[i].read]->origin;
        const bool is_weight = !found && gcost_is_contraction(work->kind) &&
                               !(origin & (GCOST_FROM_DATA | GCOST_FROM_UNKNOWN));
        operands[i].role = is_weight ? GCOST_ROLE_WEIGHT : GCOST_ROLE_ACTIVATION;
        if (is_weight && second_varies)
            work->weights = gcost_sub(work->read, work->weights);
        found |= is_weight;
        second_varies |= !is_weight;
    }
}

static int by_record(const void *left, const void *right)
{
    const gcost_draft *a = left, *b = right;
    if (a->record != b->record)
        return a->record < b->record ? -1 : 1;
    return a->operand.read < b->operand.read ? -1 : 1;
}

void gcost_end_operands(gcost_node *node)
{
    gcost_resolver *resolver = node->resolver;
    gcost_draft *draft = resolver->drafts.at;
    size_t left = resolver->drafts.count;
    /* A copy that no kernel follows, as a reshape may make, is the node's own work. */
    resolver->work.at[resolver->work.count - 1].traits &= ~(unsigned)GCOST_STAGING;
    const defaults to = defaults_of(resolver);
    for (size_t i = 0; i < left; i++)
        if (draft[i].record == no_record)
            draft[i].record = default_record(to, draft[i].operand.role);
    if (resolver->work.count > 1 && left > 1)
        qsort(draft, left, sizeof *draft, by_record);

    for (uint32_t record = 0; left; record++) {
        gcost_work *work = &resolver->work.at[record];
        resolver->operands.count = 0;
        for (; left && draft->record == record; draft++, left--)
            (void)gcost_push(resolver->arena, &resolver->operands, draft->operand);
        gcost_work_operand *operands = resolver->operands.at;
        const size_t count = resolver->operands.count;
        if (!count)
            continue;
        choose_weight(node, work, operands, count);
        for (size_t i = 0; i < count; i++)
            count_values(&operands[i], node->reads.at[operands[i].read], work);
        work->operands =
            gcost_intern(resolver->arena, &resolver->interner, operands, count * sizeof *operands);
        work->operand_count = work->operands ? (uint32_t)count : 0;
    }
}
