/* Finds the tensors in a pickled checkpoint, and tells the model's from the state of its training.
 */
#ifndef GCOST_PARSER_TORCH_PICKLED_WEIGHTS_H
#define GCOST_PARSER_TORCH_PICKLED_WEIGHTS_H

#include "parser/torch/script/term.h"

/* From the likeliest to be the model's weights to the least. */
typedef enum {
    GCOST_IN_MODEL,    /* in a module, or in a dictionary that looks like a state dict */
    GCOST_IN_AVERAGE,  /* in a moving average of the weights */
    GCOST_IN_ANYTHING, /* beside those, such as a loss */
    GCOST_IN_TRAINING  /* in an optimizer, a scheduler or the like */
} gcost_pickled_place;

typedef struct {
    const char *name; /* without the keys that lead to the model as a whole */
    const char *key;  /* the outermost one that leads to it; "" if it has no other */
    gcost_pickled_place place;
    bool is_buffer; /* known only in a pickled module */
    bool absent;    /* on the meta device */
    gcost_storage_view view;

    /* For a subclass that wraps others, as torchao's do: the sizes that it stands for, and the
     * bytes of all its parts. `view` is then the largest part. */
    const gcost_script_term *outer_sizes;
    int64_t wrapped_bytes;

    size_t holder_length; /* of the start of `name` that leads to its dictionary or module */
} gcost_pickled_weight;

typedef struct {
    GCOST_LIST(gcost_pickled_weight *) all;
    gcost_pickled_place counted; /* the likeliest place that holds any */
} gcost_pickled_weights;

gcost_status gcost_find_pickled_weights(gcost_script *script, const gcost_script_term *root,
                                        gcost_pickled_weights *out);

#endif
