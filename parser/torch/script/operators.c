/* Decides whether an operator is worked out while reading or becomes a call. */
#include "parser/torch/script/inliner.h"

#include <assert.h>
#include <string.h>

/* `names` has a space before and after each. */
static bool is_one_of(const char *name, const char *names)
{
    const size_t length = strlen(name);
    for (const char *at = names; length && (at = strstr(at, name)); at++)
        if (at > names && at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

/* Python's `is`. */
static gcost_script_term *fold_is(gcost_script *script, const gcost_script_term *a,
                                  const gcost_script_term *b)
{
    assert(a && b);
    if (a != b && ((a->may_be_none && b->kind == GCOST_TERM_NONE) ||
                   (b->may_be_none && a->kind == GCOST_TERM_NONE)))
        return NULL;
    return gcost_term_bool(script,
                           gcost_terms_identical(a, b) || (a->value && a->value == b->value));
}

static gcost_script_term *fold_comparison(gcost_script *script, const gcost_use *use)
{
    gcost_script_term *same = NULL;
    if (is_one_of(use->name, " __is__ __isnot__ "))
        same = fold_is(script, use->in[0], use->in[1]);
    else if (is_one_of(use->name, " eq ne "))
        same = gcost_fold_equal(script, use->in[0], use->in[1]);
    if (same && is_one_of(use->name, " __isnot__ ne "))
        same->number.integer = !same->number.integer;
    return same;
}

/* What does no work in inference: modes, messages and casts that only the compiler needs. Tensors
 * are taken to be dense, on the CPU, and outside autograd. */
static gcost_script_term *fold_bookkeeping(gcost_script *script, const gcost_use *use)
{
    if (strcmp(use->domain, "profiler") == 0) /* the handle of a range, which must not be None */
        return gcost_term_int(script, 0);
    if (is_one_of(use->name, " warn Print set_grad_enabled "))
        return script->none;
    if (is_one_of(use->name, " is_grad_enabled is_autocast_enabled is_autocast_cpu_enabled "
                             "requires_grad is_cuda is_xpu is_mps is_meta is_nested is_sparse "
                             "is_mkldnn is_cpu "))
        return gcost_term_bool(script, strcmp(use->name, "is_cpu") == 0);
    if (strcmp(use->domain, "prim") == 0 && strcmp(use->name, "device") == 0)
        return gcost_term_named(script, GCOST_TERM_TEXT, "cpu");
    if (use->count == 1 &&
        is_one_of(use->name, " _unwrap_optional unchecked_unwrap_optional wait awaitable_wait "))
        return use->in[0];
    if (use->count == 1 && gcost_term_is_int(use->in[0]) && strcmp(use->name, "str") == 0)
        return gcost_format_text(script, "{}", use->in, 1);
    return NULL;
}

static gcost_status fold(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    if (strcmp(use->domain, "quantized") == 0) {
        *out = gcost_fold_prepack(script, use);
        return GCOST_OK;
    }
    if (!is_one_of(use->domain, " aten prim profiler ") || (*out = fold_bookkeeping(script, use)))
        return GCOST_OK;
    if (strcmp(use->name, "RaiseException") == 0)
        return gcost_raise(script, "%s",
                           use->count && use->in[0]->kind == GCOST_TERM_TEXT ? use->in[0]->text
                                                                             : "");
    if (strcmp(use->name, "ConstantMKLDNNTensor") == 0)
        return gcost_fail(
            script->err, GCOST_BAD_MODEL,
            "the file was saved after torch.jit.optimize_for_inference(), which loses "
            "its weights; save the model before that step");
    if (strcmp(use->name, "dict") == 0)
        return gcost_fold_dict(script, use, out);
    if (!use->count || use->keywords || (use->count == 2 && (*out = fold_comparison(script, use))))
        return GCOST_OK;
    switch (use->in[0]->kind) {
    case GCOST_TERM_NUMBER:
        *out = gcost_fold_numbers(script, use);
        return GCOST_OK;
    case GCOST_TERM_TEXT:
        *out = gcost_fold_text(script, use);
        return GCOST_OK;
    case GCOST_TERM_LIST:
        return gcost_fold_list(script, use, out);
    case GCOST_TERM_DICT:
        return gcost_fold_dict(script, use, out);
    case GCOST_TERM_OBJECT:
        if (use->count == 2 && gcost_term_is_constant(use->in[1]) &&
            is_one_of(use->name, " __getitem__ ModuleContainerIndex "))
            *out =
                gcost_term_get(use->in[0], gcost_format_text(script, "{}", use->in + 1, 1)->text);
        return GCOST_OK;
    default:
        return GCOST_OK;
    }
}

/* The model's values never change, so a changed container is the result of the call that changes
 * it, and everything that referred to the container refers to that from now on. */
static gcost_status mutate(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    gcost_use changed = *use;
    changed.results = GCOST_ONE_RESULT;
    GCOST_TRY(gcost_emit(script, &changed, out));
    (*out)->is_sequence = use->in[0]->kind != GCOST_TERM_DICT;
    GCOST_TRY(gcost_term_become(script, use->in[0], *out));
    *out = use->in[0];
    return GCOST_OK;
}

static gcost_status pop(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    gcost_script_term *index = use->count > 1 ? use->in[1] : gcost_term_int(script, -1),
                      *rest = NULL;
    GCOST_TRY(
        gcost_apply_operator(script, GCOST_USE("aten", "__getitem__", use->in[0], index), out));
    return gcost_apply_operator(script, GCOST_USE("aten", "Delete", use->in[0], index), &rest);
}

gcost_status gcost_apply_operator(gcost_script *script, const gcost_use *use,
                                  gcost_script_term **out)
{
    *out = NULL;
    GCOST_TRY(fold(script, use, out));
    if (*out)
        return gcost_script_spend(script, 0);

    gcost_script_term *first =
        use->count && strcmp(use->domain, "aten") == 0 ? use->in[0] : script->none;
    const bool is_list = first->kind == GCOST_TERM_LIST || first->is_sequence;
    if (is_list || first->kind == GCOST_TERM_COMPUTED || first->kind == GCOST_TERM_DICT) {
        if (is_one_of(use->name,
                      " append extend insert _set_item Delete clear reverse remove update ") ||
            (is_list && is_one_of(use->name, " add_ mul_ sort ")))
            return mutate(script, use, out);
        if (strcmp(use->name, "pop") == 0)
            return pop(script, use, out);
    }
    if (first->kind == GCOST_TERM_COMPUTED && use->count == 1 &&
        is_one_of(use->name, " list copy ")) {
        *out = gcost_term_computed(script, first->value);
        (*out)->is_sequence = true;
        return GCOST_OK;
    }
    GCOST_TRY(gcost_emit(script, use, out));
    (*out)->may_be_none = is_one_of(use->name, " __getitem__ get grad GetAttr CallMethod ");
    (*out)->is_sequence =
        (is_list && is_one_of(use->name, " slice add mul ")) ||
        (use->count == 1 && strcmp(use->name, "size") == 0) ||
        is_one_of(use->name, " split split_with_sizes chunk unbind tolist sorted ");
    return GCOST_OK;
}
