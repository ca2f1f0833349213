/* The tensors that weight files hold, as their headers list them, and GGUF's metadata. */
#ifndef GCOST_PARSER_WEIGHTS_LISTING_H
#define GCOST_PARSER_WEIGHTS_LISTING_H

#include "ir/model.h"

typedef enum {
    GCOST_LISTED_PARAMETER,
    GCOST_LISTED_BUFFER,   /* not learned: running statistics, masks, rotary frequencies */
    GCOST_LISTED_SCALE,    /* serves a quantized weight: scales, zero points, group indices */
    GCOST_LISTED_COPY,     /* a tied weight that the file holds a second time */
    GCOST_LISTED_ALIAS,    /* another name for bytes that are listed already */
    GCOST_LISTED_TRAINING, /* beside the model in a checkpoint: optimizer state, averaged weights */
} gcost_listed_role;

/* A packed weight is listed by value, as the layer that it stands for has it: GPTQ's "fc.qweight"
 * becomes "fc.weight", of out x in 4-bit codes. */
typedef struct {
    const char *name; /* as in the file, so llama.cpp's in GGUF: "blk.0.attn_q.weight" */
    gcost_listed_role role : 8;
    gcost_dtype dtype : 8; /* of one value, or of its code */
    bool uncounted; /* packed in a way that we don't know: `dims` count containers, not values */
    size_t rank;
    const int64_t *dims;              /* outermost first, as in PyTorch. GGUF's are reversed */
    int64_t values, bytes;            /* the product of `dims`; and what the file spends on it */
    const gcost_block_format *format; /* NULL unless quantized. It outlives the listing */
    int64_t scale_bytes;              /* of the tensors that serve it */
} gcost_listed;

/* A value of GGUF's metadata. A single number is a list of one, and a bool is 0 or 1. */
typedef struct {
    bool is_list;
    size_t count;
    const gcost_scalar *numbers; /* NULL for text, and for a list past GCOST_MAX_KEPT_NUMBERS */
    const char *text;            /* NULL unless it is one string, and a short one */
} gcost_metadatum;
enum { GCOST_MAX_KEPT_NUMBERS = 4096 };

/* {.model = model} is empty. It lives in its own arena, so copy what the model keeps. */
typedef struct {
    gcost_model *model; /* the one being read, which holds the block formats */
    gcost_arena arena;
    gcost_format format;
    int64_t file_count, file_bytes; /* of the weight files */
    gcost_strings notes;
    GCOST_LIST(gcost_listed *) tensors;
    gcost_map tensor_index, metadata;
    gcost_arena index_arena; /* apart, so that it can be freed early */
} gcost_listing;

/* Each is NULL if there is none of that name. */
static inline gcost_listed *gcost_listed_tensor(const gcost_listing *listing, const char *name)
{
    return gcost_map_get(&listing->tensor_index, name);
}

static inline const gcost_metadatum *gcost_listed_metadatum(const gcost_listing *listing,
                                                            const char *key)
{
    return gcost_map_get(&listing->metadata, key);
}

/* Adds a parameter of the size that its shape implies, and copies its name. */
gcost_status gcost_list_tensor(gcost_listing *listing, const char *name, gcost_dtype dtype,
                               const int64_t *dims, size_t rank, gcost_listed **out,
                               gcost_error *err);

/* Makes `name` find the tensor, unless it finds another. Returns the one that it finds, or NULL if
 * memory ran out. The name is not copied. */
const gcost_listed *gcost_index_tensor(gcost_listing *listing, const char *name,
                                       gcost_listed *tensor);

/* After this no tensor is found by its name. */
void gcost_drop_tensor_index(gcost_listing *listing);

/* The values that were learned. Unknown if some are packed in a way that we don't know. */
gcost_dim gcost_listed_parameters(const gcost_listing *listing);

#endif
