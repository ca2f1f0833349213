/* Fills in what the rules cannot know: from --assume, and from the types that the file declares. */
#include "base/suggest.h"
#include "ops/resolver/resolver.h"
#include "ops/sparse.h"

#include <inttypes.h>

gcost_status gcost_begin_assumptions(gcost_resolver *resolver, const gcost_bindings *bindings,
                                     gcost_error *err)
{
    gcost_arena *arena = resolver->arena;
    for (size_t i = 0; i < bindings->assumptions.count; i++) {
        const gcost_given *given = &bindings->assumptions.at[i];
        if (gcost_map_get(&resolver->assumptions, given->name))
            return gcost_fail(err, GCOST_BAD_OPTION, "--assume names '%s' twice", given->name);
        const char *text = given->name;
        for (size_t j = 0; j < given->count; j++)
            text = gcost_arena_printf(arena, "%s%c%" PRId64, text, j ? 'x' : '=',
                                      given->numbers[j].integer);
        (void)gcost_push(arena, &resolver->graph->assumptions, text);
        (void)gcost_map_put(arena, &resolver->assumptions, given->name,
                            gcost_arena_copy(arena, &(gcost_assumption){.given = given}, 1,
                                             sizeof(gcost_assumption)));
    }
    return gcost_arena_status(arena, err);
}

gcost_status gcost_end_assumptions(gcost_resolver *resolver, const gcost_bindings *bindings,
                                   gcost_error *err)
{
    const gcost_graph *graph = resolver->graph;
    for (size_t i = 0; i < bindings->assumptions.count; i++) {
        const char *name = bindings->assumptions.at[i].name;
        const gcost_assumption *assumption = gcost_map_get(&resolver->assumptions, name);
        if (assumption->used)
            continue;
        gcost_suggestion suggestion = {.typed = name};
        for (size_t j = 0; j < graph->tensors.count; j++)
            if (*graph->tensors.at[j]->name)
                gcost_suggest_offer(&suggestion, graph->tensors.at[j]->name);
        gcost_error_set(err, "--assume: the model computes no tensor '%s'", name);
        gcost_suggest_append(&suggestion, err);
        return GCOST_BAD_OPTION;
    }
    return GCOST_OK;
}

static gcost_status assume_shape(gcost_tensor *tensor, const gcost_given *given, gcost_error *err)
{
    gcost_shape *shape = gcost_edit_shape(tensor);
    if (shape->rank == GCOST_NO_RANK)
        *shape = gcost_shape_of_rank((int64_t)given->count);
    const gcost_shape before = *shape;
    const bool whole = given->count == (size_t)shape->rank;
    const gcost_dim *open = NULL;
    for (int i = 0; i < shape->rank; i++) {
        const gcost_dim *dim = &before.dim[i];
        if (!whole && gcost_is_exact(*dim))
            continue;
        const int64_t size = given->numbers[whole ? i : 0].integer;
        if (!whole && (given->count > 1 || (open && !gcost_dims_equal(*open, *dim))))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--assume: '%s' is %s, so give all %d sizes, as AxBx...",
                              tensor->name, gcost_shape_text(&before).text, shape->rank);
        if (gcost_dims_conflict(*dim, gcost_exact(size)) ||
            (gcost_is_known(*dim) && size > dim->size))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--assume: '%s' is %s, so axis %d cannot be %" PRId64, tensor->name,
                              gcost_shape_text(&before).text, i, size);
        shape->dim[i] = gcost_exact(size);
        open = dim;
    }
    return GCOST_OK;
}

static bool is_sparse_input(const gcost_resolver *resolver, const gcost_tensor *tensor)
{
    const gcost_values *inputs = &resolver->graph->model->main.inputs;
    for (size_t i = 0; !tensor->producer && i < inputs->count; i++)
        if (inputs->at[i]->name == tensor->name)
            return inputs->at[i]->declared && inputs->at[i]->declared->sparse.layout;
    return false;
}

static gcost_status assume_stored_values(gcost_resolver *resolver, gcost_tensor *tensor,
                                         const gcost_given *given, gcost_error *err)
{
    const gcost_dim most = gcost_elements(tensor);
    const int64_t count = given->numbers[0].integer;
    if (given->count > 1 || count > most.size)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--assume: '%s' is sparse, so give the number of values that it stores, "
                          "from 0 to %" PRId64,
                          tensor->name, most.size);
    tensor->sparse = gcost_sparsity_of(
        resolver->arena, tensor, (gcost_sparsity){tensor->sparse->layout, gcost_exact(count)});
    return gcost_arena_status(resolver->arena, err);
}

/* An assumption gives a tensor's open sizes or, if it has none, its value; of a sparse tensor, how
 * many values it stores. */
gcost_status gcost_apply_assumption(gcost_resolver *resolver, gcost_tensor *tensor,
                                    gcost_error *err)
{
    gcost_assumption *assumption =
        resolver->assumptions.entries ? gcost_map_get(&resolver->assumptions, tensor->name) : NULL;
    if (!assumption || (assumption->loop && assumption->loop == tensor->producer))
        return GCOST_OK;
    const gcost_given *given = assumption->given;
    assumption->used = true;
    if (tensor->kind == GCOST_SEQUENCE && !gcost_is_exact(tensor->length) && tensor->item_count) {
        gcost_tensor *typical = tensor->items[0];
        const int64_t length = given->numbers[0].integer;
        if (length > GCOST_MAX_SEQUENCE_LENGTH)
            return gcost_fail(err, GCOST_UNSUPPORTED,
                              "--assume: the limit on a list's length is %d",
                              GCOST_MAX_SEQUENCE_LENGTH);
        tensor->items = gcost_new_array(resolver->arena, gcost_tensor *, (size_t)length);
        for (tensor->item_count = 0; tensor->items && tensor->item_count < (size_t)length;)
            tensor->items[tensor->item_count++] = typical;
        tensor->length = gcost_exact(length);
        return gcost_arena_status(resolver->arena, err);
    }
    if (gcost_shape_certainty(tensor->shape) != GCOST_EXACT)
        return assume_shape(tensor, given, err);
    if (tensor->sparse)
        return assume_stored_values(resolver, tensor, given, err);
    if (is_sparse_input(resolver, tensor))
        return GCOST_OK; /* gcost_bind_sparse_inputs() comes back to it */

    const gcost_dim elements = gcost_shape_elements(tensor->shape);
    if (given->count > 1 ||
        (elements.size > 1 && tensor->shape->rank > 1 && gcost_dtype_is_float(tensor->dtype)))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--assume: '%s' is %s whatever the data, so it has no length to assume",
                          tensor->name, gcost_shape_text(tensor->shape).text);
    const gcost_scalar value =
        tensor->dtype ? gcost_scalar_cast(given->numbers[0], tensor->dtype) : given->numbers[0];
    tensor->values = gcost_arena_copy(resolver->arena, &value, 1, sizeof value);
    tensor->form = GCOST_FILL;
    return gcost_arena_status(resolver->arena, err);
}

void gcost_apply_declared(const gcost_resolver *resolver, gcost_tensor *tensor,
                          const gcost_declared *declared)
{
    if (!declared || declared->kind != GCOST_TENSOR || tensor->kind != GCOST_TENSOR)
        return;
    if (!tensor->dtype)
        tensor->dtype = declared->dtype;
    if (tensor->shape->rank == GCOST_NO_RANK && declared->rank <= GCOST_MAX_RANK)
        *gcost_edit_shape(tensor) = gcost_shape_of_rank(declared->rank);
    for (int i = 0; tensor->shape->rank == declared->rank && i < declared->rank; i++)
        if ((!gcost_is_known(tensor->shape->dim[i]) || resolver->graph->model->recorded) &&
            !resolver->resized)
            gcost_edit_shape(tensor)->dim[i] = gcost_surer(
                tensor->shape->dim[i], gcost_declared_size(resolver, &declared->dim[i]));
}
