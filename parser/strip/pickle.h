/* A TorchScript pickle as a tree whose leaves know their bytes, so that it can be written again
 * with some of them changed. The model's reader keeps too little of a pickle for that. */
#ifndef GCOST_PARSER_STRIP_PICKLE_H
#define GCOST_PARSER_STRIP_PICKLE_H

#include "parser/strip/parts.h"

typedef enum {
    GCOST_PICKLED_OTHER, /* None or a bool */
    GCOST_PICKLED_INTEGER,
    GCOST_PICKLED_FLOAT,
    GCOST_PICKLED_TEXT,
    GCOST_PICKLED_NAME,  /* "module\nname\n" */
    GCOST_PICKLED_LIST,  /* or a tuple */
    GCOST_PICKLED_DICT,  /* keys and values alternate */
    GCOST_PICKLED_CALL,  /* a name and its arguments */
    GCOST_PICKLED_OBJECT /* a name, its arguments and the state */
} gcost_pickled_kind;

typedef struct gcost_pickled gcost_pickled;
typedef GCOST_LIST(gcost_pickled *) gcost_pickled_list;
struct gcost_pickled {
    gcost_pickled_kind kind;
    gcost_archive_span bytes; /* of a leaf: its opcode and operand */
    const char *text;         /* "" unless it is text or a name */
    int64_t integer;
    gcost_pickled_list items;
    bool kept;       /* a number or text that is not is written as a stand-in */
    unsigned visits; /* for whoever walks the tree, which may have shared parts and cycles */
};

typedef struct {
    gcost_archive_span bytes;
    gcost_pickled *root;
    gcost_pickled_list all; /* in the order of their bytes */
} gcost_pickle;

gcost_status gcost_read_pickle(gcost_archive_copy *copy, const char *entry, gcost_pickle *pickle);
void gcost_write_pickle(gcost_stripper *s, const gcost_pickle *pickle, gcost_buffer *out);

/* Never NULL: an item that is not there is of the kind OTHER. */
const gcost_pickled *gcost_pickled_item(const gcost_pickled *of, size_t index);

#endif
