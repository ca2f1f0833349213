/* A weight file does not say which of its tensors were learned. Their names and types do, by the
 * habits of PyTorch, transformers, timm and llama.cpp. */
#include "parser/weights/names.h"
#include "parser/weights/readers.h"

#include <stdio.h>
#include <string.h>

static const char *const buffer_names[] = {
    /* Statistics of batch norm, and of quantization's observers. */
    "running_mean", "running_var", "num_batches_tracked", "min_val", "max_val",
    /* Tables of positions and masks. */
    "inv_freq", "original_inv_freq", "cos_cached", "sin_cached", "freqs_cis", "masked_bias",
    "causal_mask", "attn_mask", "relative_coords_table", "_float_tensor",
    /* Pruning's masks, and spectral norm's vectors. */
    "weight_mask", "bias_mask", "weight_u", "_u", "_v", "final_logits_bias",
    "e_score_correction_bias", "_extra_state", NULL};

/* GGUF's names have no leaf to go by. */
static const char *const gguf_buffers[] = {"rope_freqs.weight", "rope_factors_long.weight",
                                           "rope_factors_short.weight", NULL};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool has_sibling(const gcost_listing *listing, const gcost_listed *tensor, const char *leaf)
{
    char name[GCOST_MAX_TENSOR_NAME_BYTES + 32];
    (void)snprintf(name, sizeof name, "%.*s%s", (int)(gcost_leaf_name(tensor->name) - tensor->name),
                   tensor->name, leaf);
    return gcost_listed_tensor(listing, name);
}

static bool is_buffer(const gcost_listing *listing, const gcost_listed *tensor, const char *leaf)
{
    const int64_t *dims = tensor->dims;
    if (gcost_is_among(leaf, buffer_names) || gcost_is_among(tensor->name, gguf_buffers) ||
        gcost_ends_with(tensor->name, ".exp_probs_b.bias") || tensor->dtype == GCOST_BOOL)
        return true;
    if (gcost_dtype_is_integer(tensor->dtype) && gcost_dtype_bits(tensor->dtype) > 16)
        return strcmp(leaf, "weight") != 0 && strcmp(leaf, "bias") != 0;
    if (gcost_is_among(leaf, GCOST_NAMES("bias", "mask"))) /* GPT-2's causal mask */
        return tensor->rank == 4 && dims[0] == 1 && dims[1] == 1 && dims[2] == dims[3] &&
               dims[2] > 1;
    if (strcmp(leaf, "weight_v") == 0) /* learned in weight norm, but not in spectral norm */
        return has_sibling(listing, tensor, "weight_u");
    if (strcmp(leaf, "scale") == 0)
        return has_sibling(listing, tensor, "zero_point");
    return tensor->values == 1 && /* the scales of a quantized KV cache */
           gcost_is_among(leaf, GCOST_NAMES("k_scale", "v_scale", "q_scale", "kv_scale"));
}

static bool is_training_state(const gcost_listed *tensor, const char *leaf)
{
    return starts_with(tensor->name, "optimizer.") || starts_with(tensor->name, "model_ema.") ||
           gcost_is_among(
               leaf, GCOST_NAMES("exp_avg", "exp_avg_sq", "max_exp_avg_sq", "momentum_buffer"));
}

static bool is_token_table(const char *name)
{
    static const char *const endings[] = {
        "embed_tokens.weight",       "wte.weight",    "word_embeddings.weight",
        "embed_in.weight",           "shared.weight", "tok_embeddings.weight",
        "backbone.embeddings.weight"};
    for (size_t i = 0; i < GCOST_COUNT_OF(endings); i++)
        if (gcost_ends_with(name, endings[i]))
            return true;
    return false;
}

/* Most writers leave a tied head out, but some save it a second time. */
static void find_tied_head(gcost_listing *listing)
{
    const gcost_listed *table = NULL;
    for (size_t i = 0; i < listing->tensors.count && !table; i++)
        if (listing->tensors.at[i]->role == GCOST_LISTED_PARAMETER &&
            is_token_table(listing->tensors.at[i]->name))
            table = listing->tensors.at[i];
    for (size_t i = 0; table && i < listing->tensors.count; i++) {
        gcost_listed *head = listing->tensors.at[i];
        if (head->role == GCOST_LISTED_PARAMETER && head->values == table->values &&
            (gcost_ends_with(head->name, "lm_head.weight") ||
             gcost_is_among(head->name, GCOST_NAMES("embed_out.weight", "proj_out.weight",
                                                    "cls.predictions.decoder.weight",
                                                    "lm_head.decoder.weight"))))
            head->role = GCOST_LISTED_COPY;
    }
}

void gcost_assign_roles(gcost_listing *listing, const json_t *config)
{
    for (size_t i = 0; i < listing->tensors.count; i++) {
        gcost_listed *tensor = listing->tensors.at[i];
        const char *leaf = gcost_leaf_name(tensor->name);
        if (tensor->role != GCOST_LISTED_PARAMETER || tensor->format || tensor->uncounted)
            continue;
        if (is_training_state(tensor, leaf))
            tensor->role = GCOST_LISTED_TRAINING;
        else if (is_buffer(listing, tensor, leaf))
            tensor->role = GCOST_LISTED_BUFFER;
    }
    const json_t *tied = json_object_get(config, "tie_word_embeddings");
    if (!tied)
        tied = json_object_get(json_object_get(config, "text_config"), "tie_word_embeddings");
    if (json_is_true(tied))
        find_tied_head(listing);
}
