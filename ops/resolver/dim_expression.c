/* Evaluates the name of a free dimension, which may be arithmetic on others: "past + seq". */
#include "ops/resolver/resolver.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const gcost_resolver *resolver;
    const char *at;
    int depth;
    bool after_past;        /* "past + 1" */
    gcost_strings *unbound; /* NULL, or where to list the names that have no size */
} cursor;

enum { LONGEST_EXPRESSION = 256 };

/* Hugging Face's ONNX exporters write "past_sequence_length + 1" for the past and the new tokens
 * together, however many those are. The new tokens are the first input, [batch, tokens]. */
static gcost_dim new_tokens(const gcost_resolver *resolver)
{
    const gcost_tensors *inputs = &resolver->graph->inputs;
    return inputs->count ? gcost_dim_at(inputs->at[0]->shape, 1) : gcost_unknown();
}

static bool take(cursor *c, const char *token)
{
    c->at += strspn(c->at, " ");
    const bool found = strncmp(c->at, token, strlen(token)) == 0;
    c->at += found ? strlen(token) : 0;
    return found;
}

static gcost_dim sum(cursor *c);

static gcost_dim atom(cursor *c)
{
    /* Division rounds down already, which is all that SymPy's floor() is written around. */
    if (take(c, "(") || take(c, "floor(")) {
        const gcost_dim inner = ++c->depth < GCOST_MAX_NESTING ? sum(c) : gcost_unknown();
        c->depth--;
        return take(c, ")") ? inner : gcost_unknown();
    }
    const char *word = c->at;
    while (isalnum((unsigned char)*c->at) || *c->at == '_')
        c->at++;
    const size_t length = (size_t)(c->at - word);
    if (length && length < 18 && strspn(word, "0123456789") == length) {
        const int64_t number = strtoll(word, NULL, 10);
        return c->after_past && number == 1 ? new_tokens(c->resolver) : gcost_exact(number);
    }
    const int64_t *size = gcost_map_get_text(&c->resolver->sizes, word, length);
    if (!size && length && c->unbound)
        gcost_strings_add(c->resolver->arena, c->unbound, "%.*s", (int)length, word);
    return size ? gcost_exact(*size) : gcost_unknown();
}

static gcost_dim product(cursor *c)
{
    gcost_dim value = atom(c);
    for (;;) {
        if (take(c, "*"))
            value = gcost_mul(value, atom(c));
        else if (take(c, "//") || take(c, "/"))
            value = gcost_div(value, atom(c));
        else
            return value;
    }
}

static gcost_dim sum(cursor *c)
{
    gcost_dim value = take(c, "-") ? gcost_times(product(c), -1) : product(c);
    for (;;) {
        if (take(c, "+"))
            value = gcost_add(value, product(c));
        else if (take(c, "-"))
            value = gcost_sub(value, product(c));
        else
            return value;
    }
}

gcost_dim gcost_declared_size(const gcost_resolver *resolver, const gcost_declared_dim *dim)
{
    if (dim->size >= 0 || !dim->name)
        return dim->size >= 0 ? gcost_exact(dim->size) : gcost_unknown();
    const int64_t *size = gcost_map_get(&resolver->sizes, dim->name);
    if (size)
        return gcost_exact(*size);
    if (strlen(dim->name) >= LONGEST_EXPRESSION)
        return gcost_unknown();
    cursor c = {.resolver = resolver,
                .at = dim->name,
                .after_past =
                    gcost_format_of(resolver->graph->model)->input_sizes == GCOST_SIZES_NAMED &&
                    strncmp(dim->name, "past", 4) == 0};
    const gcost_dim value = sum(&c);
    return !*c.at && gcost_is_exact(value) && value.size >= 0 ? value : gcost_unknown();
}

/* A hyphen alone makes no expression: "batch-size" is a name. */
bool gcost_unbound_terms(const gcost_resolver *resolver, const char *name, gcost_strings *terms)
{
    if (!strpbrk(name, "+*/") || strlen(name) >= LONGEST_EXPRESSION)
        return false;
    cursor c = {.resolver = resolver, .at = name, .unbound = terms};
    const size_t before = terms->count;
    (void)sum(&c);
    terms->count = *c.at ? before : terms->count;
    return terms->count > before;
}
