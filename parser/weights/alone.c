/* A model of stored tensors and no calls, for weights whose architecture is not known. */
#include "parser/weights/names.h"
#include "parser/weights/readers.h"

#include <string.h>

static gcost_status store(const gcost_listed *tensor, gcost_interner *formats, gcost_model *model,
                          gcost_error *err)
{
    const bool learned = tensor->role == GCOST_LISTED_PARAMETER;
    gcost_stored *stored = NULL;
    GCOST_TRY(gcost_stored_new(model, tensor->name,
                               learned ? GCOST_STORED_PARAMETER : GCOST_STORED_BUFFER,
                               tensor->dtype, tensor->dims, tensor->rank, &stored, err));
    const size_t module = (size_t)(gcost_leaf_name(tensor->name) - tensor->name);
    stored->scope = gcost_scope_get(model, tensor->name, module ? module - 1 : 0);
    stored->bytes = tensor->bytes + tensor->scale_bytes;
    stored->frozen = learned && (tensor->format || tensor->uncounted);
    stored->uncounted = tensor->uncounted;
    if (!gcost_dim_is(gcost_shape_elements(stored->shape), tensor->values)) {
        const gcost_sparsity held = {GCOST_COO, .values = gcost_exact(tensor->values),
                                     .bytes = gcost_exact(tensor->bytes)};
        stored->sparse = gcost_arena_copy(&model->arena, &held, 1, sizeof held);
    }
    /* The format may belong to another model, whose graph could not be built. */
    if (tensor->format)
        stored->format =
            gcost_intern(&model->arena, formats, tensor->format, sizeof *tensor->format);
    if (model->arena.held_bytes >> 20 >= GCOST_MAX_LISTING_MIB)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "listing its modules takes more than the limit of %d MiB",
                          GCOST_MAX_LISTING_MIB);
    return gcost_arena_status(&model->arena, err);
}

gcost_status gcost_store_weights_alone(gcost_listing *listing, const char *why, gcost_model *model,
                                       gcost_error *err)
{
    gcost_interner formats = {0};
    const gcost_listed *uncounted = NULL;
    gcost_drop_tensor_index(listing);
    model->format = listing->format;
    gcost_reserve(&model->arena, &model->stored, listing->tensors.count);
    model->no_graph = gcost_arena_string(&model->arena, why);
    for (size_t i = 0; i < listing->tensors.count; i++) {
        const gcost_listed *tensor = listing->tensors.at[i];
        if (tensor->role != GCOST_LISTED_PARAMETER && tensor->role != GCOST_LISTED_BUFFER)
            continue;
        GCOST_TRY(store(tensor, &formats, model, err));
        uncounted = !uncounted && tensor->uncounted ? tensor : uncounted;
    }
    if (!model->stored.count)
        return gcost_fail(err, GCOST_BAD_MODEL, "it holds no weights of a model");
    if (uncounted)
        gcost_strings_add(&model->arena, &model->notes,
                          "Weights such as '%s' are packed in a way that this release does not "
                          "know, so their parameters are not counted. Their bytes are.",
                          uncounted->name);
    return gcost_arena_status(&model->arena, err);
}
