/* Reads TorchScript's pickles into terms. */
#ifndef GCOST_PARSER_TORCH_SCRIPT_PICKLE_H
#define GCOST_PARSER_TORCH_SCRIPT_PICKLE_H

#include "parser/torch/script/term.h"

/* Reads the archive's `name`.pkl, whose storages are in the folder `name`. Calls nothing. */
gcost_status gcost_unpickle(gcost_script *script, const char *name, gcost_script_term **out);

/* The same for any pickle: each call stays an object, whose `text` is the callable's name and whose
 * `content` is the arguments. */
gcost_status gcost_unpickle_calls(gcost_script *script, const char *name, gcost_script_term **out);

/* The same for the pickle that `rest` starts with. Leaves in `rest` what follows it. */
gcost_status gcost_unpickle_next(gcost_script *script, gcost_archive_span *rest,
                                 gcost_script_term **out);

#define gcost_pickle_damaged(script, cause)                                                        \
    gcost_fail((script)->err, GCOST_BAD_MODEL, "the pickle is damaged: %s", cause)

/* A call that a pickle asks for. */
typedef struct {
    gcost_script *script;
    const char *folder; /* of the storages */
    const char *name;
    gcost_script_term *arguments;
    bool is_class; /* it asks for a blank object of the class `name` */
} gcost_pickle_call;

/* Both refuse any name that TorchScript does not write. */
gcost_status gcost_check_pickled_name(gcost_script *script, const char *name);
gcost_status gcost_rebuild(const gcost_pickle_call *call, gcost_script_term **out);

/* The view that the arguments of _rebuild_tensor_v2 describe. */
gcost_status gcost_pickled_view(const gcost_pickle_call *call, gcost_storage_view *view);

/* Makes `view` a sparse tensor of these `sizes`, from its indices and then its values. */
gcost_status gcost_pickled_sparse(gcost_script *script, gcost_layout layout,
                                  const gcost_script_term *sizes, const gcost_storage_view *parts,
                                  gcost_storage_view *view);

#endif
