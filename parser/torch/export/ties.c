/* Ties between weights that were saved without their data, and so without their storages.
 *
 * Export lists a tied weight under each of its names, and every node reads the last. Any other name
 * is then an unread weight. It is taken to be tied if, of its dtype and shape,
 *
 *   - its own module reads another module's weight: a head tied to an embedding, a reused layer;
 *   - a weight of the same name is tied in that way: a layer that is also kept outside its users;
 *   - a submodule has a weight of the same name, which is read: BERT's prediction bias;
 *   - an embedding table of the same name is read: T5's `shared`, a module that is never called.
 *
 * The last three hold only if the weight that is read is listed after it. */
#include "parser/torch/export/reader.h"

#include <string.h>

typedef struct {
    gcost_export *reader;
    gcost_map signs; /* from the sign() of a weight that would be tied, to the last such partner */
} tie_search;

static const char *last_name(const gcost_stored *stored)
{
    const char *dot = strrchr(stored->name, '.');
    return dot ? dot + 1 : stored->name;
}

/* NULL for any module, and "" for any name. */
static const char *sign(const tie_search *search, const gcost_scope *module, const char *name,
                        const gcost_stored *like)
{
    return gcost_arena_printf(search->reader->scratch, "%zu %s %d %d %s",
                              module ? module->id + 1 : 0, name, like->kind, like->dtype,
                              gcost_shape_text(like->shape).text);
}

static const gcost_stored *partner_of(const tie_search *search, const gcost_scope *module,
                                      const char *name, const gcost_stored *like)
{
    return gcost_map_get(&search->signs, sign(search, module, name, like));
}

static void add_sign(tie_search *search, const gcost_scope *module, const char *name,
                     const gcost_stored *partner)
{
    const gcost_stored *other = partner_of(search, module, name, partner);
    if (!other || other->id < partner->id)
        gcost_map_put(search->reader->scratch, &search->signs, sign(search, module, name, partner),
                      search->reader->model->stored.at[partner->id]);
}

static void visit_value(tie_search *search, const gcost_call *call, const gcost_value *value)
{
    for (size_t i = 0; value && i < value->item_count; i++)
        visit_value(search, call, value->items[i]);
    const gcost_stored *stored = value ? value->stored : NULL;
    if (!stored)
        return;
    search->reader->weights.at[stored->id].read = true;
    if (!call || !search->reader->weights.at[stored->id].may_be_tied)
        return;
    if (call->scope != stored->scope)
        add_sign(search, call->scope, "", stored);
    if (stored->scope->parent)
        add_sign(search, stored->scope->parent, last_name(stored), stored);
    if (strcmp(call->op->name, "embedding") == 0)
        add_sign(search, NULL, last_name(stored), stored);
}

static void visit_block(tie_search *search, const gcost_block *block)
{
    for (size_t i = 0; i < block->outputs.count; i++)
        visit_value(search, NULL, block->outputs.at[i]);
    for (size_t i = 0; i < block->calls.count; i++) {
        const gcost_call *call = block->calls.at[i];
        for (size_t k = 0; k < call->in_count; k++)
            visit_value(search, call, call->in[k]);
        for (size_t k = 0; k < call->attribute_count; k++)
            if (call->attributes[k].block)
                visit_block(search, call->attributes[k].block);
    }
}

static bool has_later_partner(const tie_search *search, const gcost_scope *module,
                              const gcost_stored *stored)
{
    const gcost_stored *partner = partner_of(search, module, last_name(stored), stored);
    return partner && partner->id > stored->id;
}

static bool is_spare(const tie_search *search, const gcost_stored *stored)
{
    const gcost_export_weight_state *state = &search->reader->weights.at[stored->id];
    return state->may_be_tied && !state->read;
}

static bool seems_tied(const tie_search *search, const gcost_stored *stored)
{
    return is_spare(search, stored) && (partner_of(search, stored->scope, "", stored) ||
                                        has_later_partner(search, NULL, stored) ||
                                        has_later_partner(search, stored->scope, stored));
}

gcost_status gcost_export_infer_ties(gcost_export *reader)
{
    gcost_model *model = reader->model;
    tie_search search = {reader};
    visit_block(&search, &model->main);
    for (size_t i = 0; i < model->stored.count; i++) {
        const gcost_stored *stored = model->stored.at[i];
        const gcost_stored *partner =
            is_spare(&search, stored) ? partner_of(&search, stored->scope, "", stored) : NULL;
        if (partner)
            add_sign(&search, NULL, last_name(stored), partner);
    }

    size_t kept = 0, tied_parameters = 0;
    gcost_dim bytes = gcost_exact(model->file_bytes);
    for (size_t i = 0; i < model->stored.count; i++) {
        gcost_stored *stored = model->stored.at[i];
        if (seems_tied(&search, stored)) {
            tied_parameters += stored->kind == GCOST_STORED_PARAMETER;
            continue;
        }
        stored->id = kept;
        model->stored.at[kept++] = stored;
        bytes = gcost_plus(bytes, reader->weights.at[i].absent ? stored->bytes : 0);
    }
    model->stored.count = kept;
    if (tied_parameters)
        gcost_strings_add(&model->arena, &model->notes,
                          "the file does not say which weights are tied; %zu unread %s taken to be "
                          "tied, judging by shape and use",
                          tied_parameters,
                          tied_parameters == 1 ? "parameter is" : "parameters are");
    if (!gcost_is_exact(bytes))
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "the weights' size overflows 64 bits");
    model->file_bytes = bytes.size;
    return GCOST_OK;
}
