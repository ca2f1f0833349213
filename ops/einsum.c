/* Einstein summation. A set of labels is a bit mask: the letters in ASCII order, then the axes that
 * an ellipsis stands for, from the right. */
#include "ops/geometry.h"
#include "ops/records.h"

#include <string.h>

enum { LETTERS = 52, LABELS = LETTERS + GCOST_MAX_RANK, MAX_OPERANDS = 32 };
_Static_assert(LABELS <= 64, "a set of labels must fit 64 bits");

typedef struct {
    gcost_dim size[LABELS];
    uint64_t operand[MAX_OPERANDS]; /* without the labels that it only broadcasts */
    uint64_t result;
    size_t count;
} einsum;

typedef struct {
    int count, label[GCOST_MAX_RANK];
} term;

static uint64_t bit(int label)
{
    return UINT64_C(1) << label;
}

static int letter_label(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    return c >= 'a' && c <= 'z' ? 26 + c - 'a' : -1;
}

/* Reads the term at *text, in which an ellipsis makes up `rank` or, with `rank` negative, stands
 * for `ellipsis` axes. */
static bool read_term(const char **text, int rank, int ellipsis, term *out)
{
    const size_t length = strcspn(*text, ",-");
    const char *end = *text + length;
    if (rank >= 0) {
        ellipsis = rank;
        for (const char *c = *text; c < end; c++)
            ellipsis -= letter_label(*c) >= 0;
    }
    *out = (term){0};
    for (const char *c = *text; c < end; c++) {
        const bool dots = strncmp(c, "...", 3) == 0;
        const int letter = letter_label(*c);
        if (*c == ' ')
            continue;
        if (dots ? ellipsis < 0 : letter < 0)
            return false;
        const int axes = dots ? ellipsis : 1;
        if (out->count + axes > GCOST_MAX_RANK)
            return false;
        for (int i = axes - 1; i >= 0; i--)
            out->label[out->count++] = dots ? LETTERS + i : letter;
        c += dots ? 2 : 0;
    }
    *text = end;
    return rank < 0 || out->count == rank;
}

/* With no "->", the result is the ellipsis and then the letters that occur once, in order. */
static bool implicit_term(const int uses[LABELS], int ellipsis, term *out)
{
    *out = (term){0};
    for (int i = ellipsis - 1; i >= 0; i--)
        out->label[out->count++] = LETTERS + i;
    for (int label = 0; label < LETTERS; label++) {
        if (uses[label] != 1)
            continue;
        if (out->count == GCOST_MAX_RANK)
            return false;
        out->label[out->count++] = label;
    }
    return true;
}

static gcost_status add_operand(einsum *sum, int uses[LABELS], const term *labels,
                                const gcost_shape *shape, gcost_error *err)
{
    for (int axis = 0; axis < labels->count; axis++) {
        const int label = labels->label[axis];
        const bool seen = uses[label]++;
        gcost_shape size = GCOST_SHAPE(seen ? sum->size[label] : gcost_exact(1));
        GCOST_TRY(gcost_broadcast(&size, &GCOST_SHAPE(shape->dim[axis]), err));
        sum->size[label] = size.dim[0];
        if (!gcost_dim_is(shape->dim[axis], 1))
            sum->operand[sum->count] |= bit(label);
    }
    sum->count++;
    return GCOST_OK;
}

gcost_status gcost_einsum_shape(gcost_node *node, const char *equation,
                                gcost_tensor *const *operands, size_t count, gcost_error *err)
{
    if (count > MAX_OPERANDS)
        return gcost_fail(err, GCOST_UNSUPPORTED, "has %zu operands; the limit is %d", count,
                          MAX_OPERANDS);
    einsum sum = {0};
    int uses[LABELS] = {0};
    term labels;
    const char *text = equation;
    bool fits = count > 0;
    for (size_t i = 0; fits && i < count; i++) {
        fits = operands[i] && (i == 0 || *text++ == ',') &&
               read_term(&text, operands[i]->shape->rank, 0, &labels);
        if (fits)
            GCOST_TRY(add_operand(&sum, uses, &labels, operands[i]->shape, err));
    }
    int ellipsis = 0;
    while (ellipsis < GCOST_MAX_RANK && uses[LETTERS + ellipsis])
        ellipsis++;
    if (fits && strncmp(text, "->", 2) == 0) {
        text += 2;
        fits = read_term(&text, -1, ellipsis, &labels);
    } else if (fits) {
        fits = implicit_term(uses, ellipsis, &labels);
    }
    gcost_shape shape = {0};
    for (int i = 0; fits && i < labels.count; i++) {
        fits = uses[labels.label[i]] > 0;
        sum.result |= bit(labels.label[i]);
        gcost_shape_append(&shape, sum.size[labels.label[i]]);
    }
    if (!fits || *text)
        return gcost_bad_model(err, "the equation '%s' does not fit its operands", equation);
    *gcost_edit_shape(node->out[0]) = shape;
    return gcost_keep_geometry(node, &sum, sizeof sum, err);
}

static gcost_dim product_of(const einsum *sum, uint64_t labels)
{
    gcost_dim product = gcost_exact(1);
    for (int label = 0; label < LABELS; label++)
        if (labels & bit(label))
            product = gcost_mul(product, sum->size[label]);
    return product;
}

void gcost_einsum_work(gcost_node *node)
{
    const einsum *sum = node->geometry;
    uint64_t left = sum->operand[0];
    if (sum->count == 1 && (left & ~sum->result))
        gcost_add_reduce(node,
                         (gcost_rows){product_of(sum, left & sum->result),
                                      product_of(sum, left & ~sum->result), gcost_exact(1)},
                         1);
    else if (sum->count == 1)
        gcost_add_work(node, GCOST_WORK_COPY)->traits |= GCOST_PERMUTE;

    for (size_t i = 1; i < sum->count; i++) {
        const uint64_t right = sum->operand[i];
        uint64_t kept = sum->result;
        for (size_t later = i + 1; later < sum->count; later++)
            kept |= sum->operand[later];
        const gcost_matmul product = {.batch = product_of(sum, left & right & kept),
                                      .m = product_of(sum, left & ~right & kept),
                                      .n = product_of(sum, right & ~left & kept),
                                      .k = product_of(sum, (left | right) & ~kept)};
        if (node->rules->variant == GCOST_EINSUM_MULTIPLIES && gcost_dim_is(product.k, 1))
            gcost_add_map(node, gcost_mul3(product.batch, product.m, product.n), 2, 1, 0);
        else
            gcost_add_matmul(node, product);
        /* PyTorch lists the operands after the equation. */
        const bool listed = node->in_count > 1 && node->in[1]->kind == GCOST_SEQUENCE;
        if (i > 1)
            gcost_read_whole(node, listed ? node->in[1]->items[i] : node->in[i]);
        left = (left | right) & kept;
    }
}
