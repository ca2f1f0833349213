/* Lists the tensors that torch.save() wrote into one entry of an archive, without their data. */
#ifndef GCOST_PARSER_TORCH_SAVED_H
#define GCOST_PARSER_TORCH_SAVED_H

#include "parser/torch/script/pickle.h"

typedef struct {
    const char *name;
    gcost_stored_kind kind;
    gcost_storage_view view; /* with no dtype if it is of a class that we cannot size */
    bool absent;             /* on the meta device; its `entry` then only tells ties */
    bool claimed;            /* for the caller */
} gcost_saved_tensor;

typedef GCOST_LIST(gcost_saved_tensor) gcost_saved_tensors;

/* Describes the tensor that a pickled call would make. Its storage is in the folder `entry`. */
gcost_status gcost_read_saved_tensor(gcost_script *script, const char *entry,
                                     const gcost_script_term *call, gcost_saved_tensor *tensor);

/* Reads a dictionary of tensors into the archive's scratch arena. Calls nothing. */
gcost_status gcost_read_saved(gcost_archive *archive, gcost_model *model, const char *entry,
                              gcost_saved_tensors *tensors, gcost_error *err);

#endif
