/* A stored tensor in either format: a strided window on an entry of the archive. */
#ifndef GCOST_PARSER_TORCH_STORAGE_H
#define GCOST_PARSER_TORCH_STORAGE_H

#include "ir/model.h"
#include "parser/torch/archive.h"

typedef struct {
    const char *entry; /* NULL if the data cannot be read */
    gcost_dtype dtype;
    size_t rank;
    int64_t sizes[GCOST_MAX_RANK], strides[GCOST_MAX_RANK];
    int64_t offset; /* in elements */
    bool requires_grad;
    gcost_sparsity
        sparse; /* if it is, the strides mean nothing, and `entry` is that of its values */
} gcost_storage_view;

/* Equal for tied tensors alone. In the scratch arena. */
const char *gcost_storage_key(gcost_archive *archive, const gcost_storage_view *view);

/* From the storage's start to the end of the view. Not exact if the view is impossible. */
gcost_dim gcost_view_end_bytes(const gcost_storage_view *view);

/* A tensor's elements; NULL unless gcost_values_wanted() and the archive has them. */
gcost_status gcost_read_view(gcost_archive *archive, gcost_arena *arena,
                             const gcost_storage_view *view, const gcost_scalar **out,
                             gcost_error *err);

/* Adds the tensor to the model. Its module is the part of `name` before the last dot. */
gcost_status gcost_store_view(gcost_archive *archive, gcost_model *model, const char *name,
                              gcost_stored_kind kind, const gcost_storage_view *view,
                              gcost_stored **out, gcost_error *err);

/* Once all are stored: gives each tensor that lies wholly inside another that one as its owner. */
void gcost_find_owners(gcost_archive *archive);

#endif
