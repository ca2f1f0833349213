/* Decides between a graph that is built from a description, and the weights alone. */
#include "base/text.h"
#include "parser/config/config.h"
#include "parser/reading.h"
#include "parser/torch/torch.h"
#include "parser/weights/names.h"
#include "parser/weights/readers.h"

#include <stdlib.h>
#include <string.h>

#define NO_GRAPH "Weights alone hold no graph, so MACs, activations and latency are unknown."

/* What transformers calls the model. */
static const char *pretrained_name(gcost_reading *r)
{
    gcost_arena *arena = &r->listing.arena;
    const char *name = r->name;
    if (r->file && gcost_ends_with(name, r->file) &&
        (r->stray_config || strcmp(r->file, GCOST_CONFIG_FILE) == 0))
        name = gcost_arena_text(arena, name, strlen(name) - strlen(r->file));
    if (strncmp(name, "hf:", strlen("hf:")) == 0)
        name = gcost_arena_text(arena, name + strlen("hf:"), strcspn(name + strlen("hf:"), "@"));
    if (strlen(name) > 1 && gcost_ends_with(name, "/"))
        name = gcost_arena_text(arena, name, strlen(name) - 1);
    return gcost_quoted(arena, *name ? name : ".");
}

static const char *through_transformers(gcost_reading *r)
{
    const char *class_name =
        json_string_value(json_array_get(json_object_get(r->config, "architectures"), 0));
    const bool usable =
        class_name && *class_name && strlen(class_name) < 100 &&
        !json_object_get(r->config, "auto_map") &&
        !class_name[strspn(class_name,
                           "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
    const bool takes_tokens =
        json_object_get(r->config, "vocab_size") || json_object_get(r->config, "text_config");
    return gcost_arena_printf(&r->listing.arena,
                              "Read it through transformers, in Python:\n"
                              "    config = transformers.AutoConfig.from_pretrained(%s)\n"
                              "    with torch.device(\"meta\"): model = transformers.%s(config)\n"
                              "    print(graphcost.analyze(model, %s))",
                              pretrained_name(r), usable ? class_name : "AutoModel.from_config",
                              takes_tokens ? "torch.zeros(1, 128, dtype=torch.long)"
                                           : "example_input");
}

/* *why stays NULL if the graph was built. */
static gcost_status build_graph(gcost_reading *r, const char **why, gcost_error *err)
{
    gcost_listing *listing = &r->listing;
    const bool is_gguf = listing->file_count && listing->format == GCOST_GGUF;
    gcost_error cause = {""};
    const char *misfit = NULL;
    listing->model->format = is_gguf ? GCOST_GGUF : GCOST_HUGGING_FACE;
    const gcost_status status =
        is_gguf ? gcost_build_from_gguf(listing, listing->model, &cause)
                : gcost_build_from_config(r->config, listing->file_count ? listing : NULL,
                                          listing->model, &misfit, &cause);
    if (status == GCOST_OK) {
        if (misfit)
            *why = gcost_arena_printf(
                &listing->arena,
                NO_GRAPH " The config.json beside them describes another model, %s", misfit);
        return GCOST_OK;
    }
    const char *advice = is_gguf ? "Give the Hugging Face model that it was converted from."
                                 : through_transformers(r);
    if (status == GCOST_UNSUPPORTED && !listing->file_count)
        return gcost_fail(err, status, "%s. %s", cause.message, advice);
    if (status != GCOST_UNSUPPORTED && !(status == GCOST_BAD_MODEL && (r->stray_config || is_gguf)))
        return gcost_fail(err, status, "%s", cause.message);
    *why =
        gcost_arena_printf(&listing->arena,
                           "No graph can be built, so MACs, activations and latency are unknown: "
                           "%s. %s",
                           cause.message, advice);
    return GCOST_OK;
}

static const char *without_config(gcost_reading *r)
{
    if (r->config_fault)
        return gcost_arena_printf(&r->listing.arena, NO_GRAPH " Beside them is %s.",
                                  r->config_fault);
    return NO_GRAPH
        " If it is a transformers model, put its config.json beside them. " GCOST_HOW_TO_EXPORT;
}

gcost_status gcost_assemble_model(gcost_reading *r, gcost_error *err)
{
    gcost_listing *listing = &r->listing;
    const bool is_gguf = listing->file_count && listing->format == GCOST_GGUF;
    if (is_gguf)
        GCOST_TRY(gcost_check_gguf_parts(listing, err));
    else
        gcost_unpack_listing(listing, r->config);
    GCOST_TRY(gcost_arena_status(&listing->arena, err));
    gcost_assign_roles(listing, is_gguf ? NULL : r->config);
    if (listing->file_count && !listing->tensors.count)
        return gcost_fail(err, GCOST_BAD_MODEL, "it holds no tensors");

    const char *why = is_gguf || r->config ? NULL : without_config(r);
    if (!why)
        GCOST_TRY(build_graph(r, &why, err));
    if (why) {
        gcost_model *alone = gcost_model_new(r->name);
        const gcost_status status =
            alone ? gcost_store_weights_alone(listing, why, alone, err) : gcost_out_of_memory(err);
        gcost_model_close(listing->model);
        listing->model = alone;
        GCOST_TRY(status);
    }
    gcost_model *model = listing->model;
    if (listing->file_count)
        model->file_bytes = listing->file_bytes;
    for (size_t i = 0; i < listing->notes.count; i++)
        gcost_strings_add(&model->arena, &model->notes, "%s", listing->notes.at[i]);
    return gcost_arena_status(&model->arena, err);
}
