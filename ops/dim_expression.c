/* Evaluates the name of a free dimension, which may be arithmetic on others: "past + seq". */
#include "ops/resolver.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const gcost_resolver *resolver;
    const char *at;
    int depth;
} cursor;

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
    if (take(c, "(")) {
        const gcost_dim inner = ++c->depth < GCOST_MAX_NESTING ? sum(c) : gcost_unknown();
        c->depth--;
        return take(c, ")") ? inner : gcost_unknown();
    }
    const char *word = c->at;
    while (isalnum((unsigned char)*c->at) || *c->at == '_')
        c->at++;
    const size_t length = (size_t)(c->at - word);
    if (length && length < 18 && strspn(word, "0123456789") == length) {
        /* ONNX exporters write "past + 1" for what is "past + the sequence's length". */
        const bool trusted = c->resolver->graph->model->format != GCOST_ONNX;
        return trusted ? gcost_exact(strtoll(word, NULL, 10)) : gcost_unknown();
    }
    const int64_t *size = gcost_map_get_text(&c->resolver->sizes, word, length);
    return size ? gcost_exact(*size) : gcost_unknown();
}

static gcost_dim product(cursor *c)
{
    gcost_dim value = atom(c);
    for (;;) {
        if (take(c, "*"))
            value = gcost_mul(value, atom(c));
        else if (take(c, "//"))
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
    cursor c = {.resolver = resolver, .at = dim->name};
    const gcost_dim value = sum(&c);
    return !*c.at && gcost_is_exact(value) && value.size >= 0 ? value : gcost_unknown();
}
