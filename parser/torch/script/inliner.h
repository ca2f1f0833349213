/* What the parts of the TorchScript inliner share. */
#ifndef GCOST_PARSER_TORCH_SCRIPT_INLINER_H
#define GCOST_PARSER_TORCH_SCRIPT_INLINER_H

#include "parser/torch/script/syntax.h"

/* The results that a call is to give. A count of 0 or more gives a list of that many. */
enum { GCOST_ONE_RESULT = -1 };

/* A use of an operator, or of a function. */
typedef struct {
    const char *domain, *name;
    gcost_script_term **in;
    const char **keywords; /* NULL, or for each operand its keyword or NULL */
    size_t count;
    ptrdiff_t results;
} gcost_use;

/* One with no keywords: GCOST_USE("aten", "len", list). */
#define GCOST_USE(use_domain, use_name, ...)                                                       \
    (&(gcost_use){.domain = (use_domain),                                                          \
                  .name = (use_name),                                                              \
                  .in = (gcost_script_term *[]){__VA_ARGS__},                                      \
                  .count =                                                                         \
                      sizeof((gcost_script_term *[]){__VA_ARGS__}) / sizeof(gcost_script_term *),  \
                  .results = GCOST_ONE_RESULT})

/* ---- emit.c: terms into the model ---- */

/* With a `side` of 0 or 1, terms are read as that branch of the `if` being merged left them. */
enum { GCOST_NO_SIDE = -1 };
gcost_status gcost_term_value(gcost_script *script, gcost_script_term *term, int side,
                              gcost_value **out);

/* Puts the call in the current module, names it after its operator, and makes its results. */
gcost_status gcost_name_call(gcost_script *script, gcost_call *call);

gcost_status gcost_emit(gcost_script *script, const gcost_use *use, gcost_script_term **out);

/* The model's code raises an exception: fails, with script->raised set. */
gcost_status gcost_raise(gcost_script *script, const char *format, ...) GCOST_PRINTF(2, 3);

/* ---- operators.c, numbers.c, text.c, containers.c, packed.c ---- */

/* Works the operator out if its operands allow, and otherwise adds a call of it. */
gcost_status gcost_apply_operator(gcost_script *script, const gcost_use *use,
                                  gcost_script_term **out);

/* Each of these leaves *out NULL, or returns NULL, where it cannot work the result out. */
gcost_script_term *gcost_fold_numbers(gcost_script *script, const gcost_use *use);
gcost_status gcost_fold_list(gcost_script *script, const gcost_use *use, gcost_script_term **out);
gcost_status gcost_fold_dict(gcost_script *script, const gcost_use *use, gcost_script_term **out);
gcost_script_term *gcost_fold_prepack(gcost_script *script, const gcost_use *use);

gcost_script_term *gcost_fold_text(gcost_script *script, const gcost_use *use);

/* Python's str.format(). A part that is not known here is written "?". */
gcost_script_term *gcost_format_text(gcost_script *script, const char *format,
                                     gcost_script_term *const *parts, size_t count);

/* Python's ==, as a term. */
gcost_script_term *gcost_fold_equal(gcost_script *script, const gcost_script_term *a,
                                    const gcost_script_term *b);

/* Turns an object of one of PyTorch's C++ classes into the list of what it holds. */
gcost_status gcost_unpack_native(gcost_script *script, gcost_script_term *object, const char *path);

/* ---- expressions.c, statements.c ---- */

gcost_status gcost_evaluate(gcost_script *script, const gcost_expr *expr, ptrdiff_t results,
                            gcost_script_term **out);

/* A method's first operand is its object. */
gcost_status gcost_inline(gcost_script *script, const gcost_definition *function,
                          const gcost_use *use, gcost_script_term **out);
gcost_status gcost_call_method(gcost_script *script, const gcost_use *use, gcost_script_term **out);

gcost_status gcost_execute(gcost_script *script, const gcost_statement *first);
gcost_status gcost_assign(gcost_script *script, const gcost_expr *target, gcost_script_term *term);

/* ---- region.c, branch.c, loop.c ---- */

/* Code that may or may not run. Its calls go to a block of its own, and its changes to outer terms
 * are taken back at its end. */
typedef struct {
    gcost_place outer;
    size_t trail_start;
    gcost_changes changes; /* once left: the states in which it left outer terms */
    bool raised;           /* once left: it always ends in an exception */
} gcost_region;

gcost_status gcost_region_enter(gcost_script *script, gcost_block *block, gcost_region *region);

/* `status` is that of the region's code. An exception is caught here. */
gcost_status gcost_region_leave(gcost_script *script, gcost_region *region, gcost_status status);

/* A term as branch `side` of the `if` being merged left it. */
gcost_script_term *gcost_term_on_side(gcost_script_term *term, int side);

gcost_status gcost_execute_if(gcost_script *script, const gcost_statement *s);
gcost_status gcost_execute_loop(gcost_script *script, const gcost_statement *s);

/* ---- modules.c ---- */

/* Restores the objects under `term`, and names its modules and tensors from `path` on. */
gcost_status gcost_restore(gcost_script *script, gcost_script_term *term, const char *path,
                           gcost_stored_kind kind);

/* Names a pickled tensor, unless a claim of the same or a more definite kind came first. */
void gcost_claim_tensor(gcost_script *script, gcost_script_term *term, const char *name,
                        gcost_stored_kind kind);

/* Sets term->value. */
gcost_status gcost_store_tensor(gcost_script *script, gcost_script_term *term);

/* ---- inputs.c ---- */

/* Makes the arguments of `forward` after `self`. Call gcost_list_inputs() once it is inlined. */
typedef GCOST_LIST(struct gcost_open_input *) gcost_input_groups;
gcost_status gcost_make_inputs(gcost_script *script, const gcost_definition *forward,
                               gcost_script_terms *arguments, gcost_input_groups *groups);
void gcost_list_inputs(gcost_script *script, const gcost_input_groups *groups);

/* The code shows that an input list has `count` items, or that an input dictionary has `key`. */
gcost_status gcost_grow_input_list(gcost_script *script, gcost_script_term *list, size_t count);
gcost_status gcost_grow_input_dict(gcost_script *script, gcost_script_term *dict,
                                   gcost_script_term *key);

#endif
