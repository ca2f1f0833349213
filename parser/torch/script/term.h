/* The TorchScript reader's state, and what it knows of each value while it inlines.
 *
 * Inlining is partial evaluation. Modules, containers and constants exist only here, as terms;
 * whatever depends on a tensor becomes a call in the model, and its result an opaque term. */
#ifndef GCOST_PARSER_TORCH_SCRIPT_TERM_H
#define GCOST_PARSER_TORCH_SCRIPT_TERM_H

#include "parser/torch/storage.h"

typedef enum {
    GCOST_TERM_NONE,
    GCOST_TERM_NUMBER,
    GCOST_TERM_TEXT,
    GCOST_TERM_GLOBAL,    /* a function, class or operator, by its dotted name in `text` */
    GCOST_TERM_UNDEFINED, /* uninitialized(): a placeholder on a path that never reads it */
    GCOST_TERM_TENSOR,    /* stored in the archive */
    GCOST_TERM_COMPUTED,  /* an input, or a call's result */
    GCOST_TERM_LIST,      /* or a tuple; a named one has its class in `text` */
    GCOST_TERM_DICT,      /* keys and values alternate in `items` */
    GCOST_TERM_OBJECT,    /* of the class `text`; `items` are its attributes' cells */
    GCOST_TERM_CELL       /* the variable or attribute `text` */
} gcost_term_kind;

typedef struct gcost_script_term gcost_script_term;
typedef GCOST_LIST(gcost_script_term *) gcost_script_terms;

typedef struct {
    gcost_storage_view view;
    const char *name; /* NULL until a module or a constant claims it */
    gcost_stored_kind kind;
    gcost_script_term *quantization; /* its scheme, scales and zero points; NULL if it has none */
    bool is_part; /* the indices or values of a sparse tensor, which counts them */
} gcost_pickled_tensor;

struct gcost_script_term {
    gcost_term_kind kind;
    gcost_dtype dtype; /* of a number */
    bool may_be_none;  /* these two are what is known of a computed term */
    bool is_sequence;
    uint32_t birth;     /* terms are numbered as they are made */
    uint32_t saved_for; /* the region that last put it on the trail */
    gcost_scalar number;
    const char *text;
    gcost_value *value; /* always for a computed term; for a constant, once a call has used it */
    gcost_script_terms items;
    gcost_script_term *content; /* of a cell; the pickled state of an object, until it is applied */
    gcost_script_term *state;   /* of a call that is kept, whose `content` is its arguments */
    gcost_map attributes;
    gcost_scope *scope; /* of a module */
    gcost_pickled_tensor *tensor;
    struct gcost_open_input *open;     /* an input container whose size the file does not record */
    struct gcost_merge_notes *merging; /* only while the branches of an `if` are merged */
};

/* A term that a region changed, and its state on the other side of the change. */
typedef struct {
    gcost_script_term *term;
    gcost_script_term state;
} gcost_script_change;
typedef GCOST_LIST(gcost_script_change) gcost_changes;

typedef struct gcost_frame {
    gcost_script_term *variables; /* an object */
    gcost_script_terms assigned;  /* cells in the order that they were first assigned */
    gcost_script_term *result;
    struct gcost_frame *enclosing; /* of a nested function */
} gcost_frame;

/* Where the inliner stands. An exception skips the code that would restore it, so whoever catches
 * one does. */
typedef struct {
    gcost_frame *frame;
    gcost_block *block;
    const gcost_scope *scope;
    uint32_t fence; /* terms born before this are outside the current region */
    int depth, block_depth;
    int64_t unrolled_trips; /* the product over the enclosing unrolled loops */
} gcost_place;

typedef struct {
    gcost_archive *archive;
    gcost_arena *scratch;
    gcost_model *model;
    gcost_error *err;

    gcost_map definitions, loaded_files; /* of the code, by dotted name */
    int64_t code_bytes;
    gcost_script_terms constants, tensors;
    gcost_map storages; /* gcost_storage_key() -> value */
    gcost_map uses;     /* an operator's name -> how many calls are named after it */

    gcost_place at;
    gcost_changes trail; /* the old states of outer terms that open regions have changed */
    bool raised;         /* the failure being returned is an exception of the model's code */
    uint32_t births;
    int64_t steps;
    gcost_script_term *none, *undefined;
    gcost_script_term spare; /* stands in for a term that could not be allocated */
} gcost_script;

/* Counts work against the limits, and reports any allocation that has failed since the last time.
 */
gcost_status gcost_script_spend(gcost_script *script, size_t steps);

/* Spends a step, and refuses recursion that has reached `depth`, if that is past the limit. */
gcost_status gcost_script_descend(gcost_script *script, int depth);

/* Copies a string or a name, cut to the limit so that no step takes long. */
const char *gcost_script_text(gcost_script *script, const char *text, size_t length);

/* These never return NULL: running out of memory shows at the next gcost_script_spend(). Text is
 * not copied. */
gcost_script_term *gcost_term_new(gcost_script *script, gcost_term_kind kind);
gcost_script_term *gcost_term_named(gcost_script *script, gcost_term_kind kind, const char *text);
gcost_script_term *gcost_term_int(gcost_script *script, int64_t value);
gcost_script_term *gcost_term_real(gcost_script *script, double value);
gcost_script_term *gcost_term_bool(gcost_script *script, bool value);
gcost_script_term *gcost_term_computed(gcost_script *script, gcost_value *value);
gcost_script_term *gcost_term_list(gcost_script *script, gcost_script_term *const *items,
                                   size_t count);
void gcost_term_add(gcost_script *script, gcost_script_term *container, gcost_script_term *item);

/* NULL unless `list` is a list that has such an item. */
gcost_script_term *gcost_term_item(const gcost_script_term *list, size_t index);

static inline bool gcost_term_is(const gcost_script_term *term, gcost_term_kind kind)
{
    return term && term->kind == kind;
}

static inline bool gcost_term_is_int(const gcost_script_term *term)
{
    return gcost_term_is(term, GCOST_TERM_NUMBER) && !term->number.is_real;
}

static inline bool gcost_term_is_constant(const gcost_script_term *term)
{
    return term && term->kind <= GCOST_TERM_GLOBAL;
}

/* The same term, or constants of one type and value. */
bool gcost_terms_identical(const gcost_script_term *a, const gcost_script_term *b);

/* Call before changing a term, so that the change can be undone at the region's end. */
gcost_status gcost_term_edit(gcost_script *script, gcost_script_term *term);

/* Gives `term` the contents of another, for everything that refers to it. */
gcost_status gcost_term_become(gcost_script *script, gcost_script_term *term,
                               const gcost_script_term *other);

gcost_script_term *gcost_term_get(const gcost_script_term *object,
                                  const char *name); /* NULL if unset */
gcost_status gcost_term_set(gcost_script *script, gcost_script_term *object, const char *name,
                            gcost_script_term *content);

#endif
