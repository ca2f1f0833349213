/* Quantized layers, and those optimized for mobile, keep their weights in objects of C++ classes.
 * Each becomes a list:
 *
 *     linear, embedding   [weight, bias]
 *     convolution         [weight, bias, stride, padding, dilation, groups, output_padding,
 * transposed] recurrent cell      [input weight, hidden weight, input bias, hidden bias]
 *
 * The pickled states are those of aten/src/ATen/native/quantized/ and RNN.cpp in PyTorch. */
#include "parser/torch/script/inliner.h"

#include <string.h>

static gcost_script_term *weight(gcost_script *script, gcost_script_term *term, const char *path,
                                 const char *name)
{
    gcost_claim_tensor(script, term,
                       gcost_arena_printf(script->scratch, "%s%s%s", path, *path ? "." : "", name),
                       GCOST_STORED_PARAMETER);
    return term ? term : script->none;
}

static gcost_script_term *layer(gcost_script *script, gcost_script_term *kernel,
                                gcost_script_term *bias, const char *path)
{
    return gcost_term_list(script,
                           (gcost_script_term *[]){weight(script, kernel, path, "weight"),
                                                   weight(script, bias, path, "bias")},
                           2);
}

static gcost_script_term *with_geometry(gcost_script *script, gcost_script_term *list,
                                        gcost_script_term *const parts[5], bool transposed)
{
    for (size_t i = 0; i < 5; i++)
        gcost_term_add(script, list, parts[i]);
    gcost_term_add(script, list, gcost_term_bool(script, transposed));
    return list;
}

/* (weight, bias, stride, padding, [output_padding,] dilation, groups); NULL for any other count. */
static gcost_script_term *convolution(gcost_script *script, gcost_script_term *const *in,
                                      size_t count, const char *path)
{
    if (count != 6 && count != 7)
        return NULL;
    gcost_script_term *list = layer(script, in[0], in[1], path);
    if (count == 7)
        return with_geometry(script, list,
                             (gcost_script_term *[]){in[2], in[3], in[5], in[6], in[4]}, true);
    gcost_script_term *zeros = gcost_term_new(script, GCOST_TERM_LIST);
    for (size_t i = 0; i < in[2]->items.count; i++)
        gcost_term_add(script, zeros, gcost_term_int(script, 0));
    return with_geometry(script, list, (gcost_script_term *[]){in[2], in[3], in[4], in[5], zeros},
                         false);
}

/* A module's __setstate__ packs its weights with one of these. */
gcost_script_term *gcost_fold_prepack(gcost_script *script, const gcost_use *use)
{
    const char *path = script->at.scope->path;
    if (!strstr(use->name, "_prepack") || !use->count || !use->in[0]->tensor)
        return NULL;
    if (strncmp(use->name, "conv", strlen("conv")) == 0)
        return convolution(script, use->in, use->count, path);
    return layer(script, use->in[0], use->count > 1 ? use->in[1] : NULL, path);
}

/* Takes a tensor that only holds settings out of the model's, and gives its elements. */
static gcost_status read_settings(gcost_script *script, gcost_script_term *term,
                                  gcost_script_term **out)
{
    const gcost_scalar *values = NULL;
    *out = gcost_term_new(script, GCOST_TERM_LIST);
    if (!term || !term->tensor || term->tensor->view.rank != 1)
        return GCOST_OK;
    const gcost_storage_view *view = &term->tensor->view;
    GCOST_TRY(gcost_read_view(script->archive, script->scratch, view, &values, script->err));
    for (int64_t i = 0; values && i < view->sizes[0]; i++)
        gcost_term_add(script, *out, gcost_term_int(script, values[i].integer));
    *term = (gcost_script_term){.kind = GCOST_TERM_NONE};
    return GCOST_OK;
}

/* ("2", [settings, weight], [bias]) or (3, settings, [None, weight, bias]). The settings are the
 * count of spatial axes; stride, padding, dilation and output padding for each; groups; flags. */
static gcost_status unpack_conv(gcost_script *script, const gcost_script_term *state,
                                const char *path, gcost_script_term **out)
{
    gcost_script_term *settings = gcost_term_item(state, 1), *last = gcost_term_item(state, 2);
    gcost_script_term *kernel = gcost_term_item(last, 1), *bias = gcost_term_item(last, 2);
    if (gcost_term_is(gcost_term_item(state, 0), GCOST_TERM_TEXT)) {
        kernel = gcost_term_item(settings, 1);
        bias = gcost_term_item(last, 0);
        GCOST_TRY(read_settings(script, gcost_term_item(settings, 0), &settings));
    }
    const gcost_script_term *first = gcost_term_item(settings, 0);
    const size_t axes = gcost_term_is_int(first) ? (size_t)first->number.integer : 0;
    if (!axes || axes > GCOST_MAX_SPATIAL_AXES || settings->items.count != 4 * axes + 3)
        return gcost_fail(script->err, GCOST_UNSUPPORTED,
                          "the quantized convolution '%s' is packed in an unknown way", path);
    gcost_script_term **at = settings->items.at + 1;
    gcost_script_term *parts[] = {gcost_term_list(script, at, axes),
                                  gcost_term_list(script, at + axes, axes),
                                  gcost_term_list(script, at + 2 * axes, axes), at[4 * axes],
                                  gcost_term_list(script, at + 3 * axes, axes)};
    *out = with_geometry(script, layer(script, kernel, bias, path), parts,
                         at[4 * axes + 1]->number.integer & 1);
    return GCOST_OK;
}

/* (kind, tensors, reals, integers, [input layer, hidden layer]), each layer a packed linear one. */
static gcost_script_term *unpack_cell(gcost_script *script, const gcost_script_term *state,
                                      const char *path)
{
    static const char *const names[] = {"weight_ih", "weight_hh", "bias_ih", "bias_hh"};
    gcost_script_term *cell = gcost_term_new(script, GCOST_TERM_LIST);
    for (size_t i = 0; i < GCOST_COUNT_OF(names); i++) {
        const gcost_script_term *packed = gcost_term_item(gcost_term_item(state, 4), i % 2);
        gcost_script_term *part = packed ? gcost_term_item(packed->content, i / 2)
                                         : gcost_term_item(gcost_term_item(state, 1), i);
        gcost_term_add(script, cell, weight(script, part, path, names[i]));
    }
    return cell;
}

gcost_status gcost_unpack_native(gcost_script *script, gcost_script_term *object, const char *path)
{
    const gcost_script_term *state = object->content;
    gcost_script_term *list = NULL;
    if (strstr(object->text, ".quantized.Conv"))
        GCOST_TRY(unpack_conv(script, state, path, &list));
    else if (strstr(object->text, "Conv2dOpContext") &&
             state->items.count > 2) /* then two limits */
        list = convolution(script, state->items.at, state->items.count - 2, path);
    else if (strstr(object->text, ".quantized.Linear") || strstr(object->text, ".LinearOpContext"))
        list = layer(script, gcost_term_item(state, 0), gcost_term_item(state, 1), path);
    else if (strstr(object->text, ".quantized.Embedding")) /* (version, [weight], ...) */
        list = layer(script, gcost_term_item(gcost_term_item(state, 1), 0), NULL, path);
    else if (strstr(object->text, ".rnn.CellParams"))
        list = unpack_cell(script, state, path);
    if (!list) /* nothing is known of it but its state, whose tensors may well be weights */
        list = gcost_term_list(script, &object->content, 1);
    GCOST_TRY(gcost_term_become(script, object, list));
    object->text = NULL;
    return gcost_restore(script, object, path, GCOST_STORED_INITIALIZER);
}
