/* What the parts of the torch.export reader share. */
#ifndef GCOST_PARSER_TORCH_EXPORT_READER_H
#define GCOST_PARSER_TORCH_EXPORT_READER_H

#include "parser/torch/export/outline.h"
#include "parser/torch/saved.h"

typedef struct {
    bool absent;      /* saved without its data */
    bool may_be_tied; /* the file does not show whether it is */
    bool read;
} gcost_export_weight_state;

typedef struct {
    gcost_archive *archive;
    gcost_arena *scratch;
    gcost_model *model;
    gcost_error *err;
    /* A file repeats few distinct texts, so each is parsed once. */
    gcost_map types, scopes, operators;
    gcost_map payloads;        /* a stored tensor's name -> where its data is */
    gcost_saved_tensors state; /* the state dict, where it is one pickle */
    gcost_map saved;           /* a name -> its tensor there, or among the constants */
    gcost_map storages;        /* gcost_storage_key() -> value */
    GCOST_LIST(gcost_export_weight_state) weights; /* by stored id */
    int64_t bytes_read;                            /* of graphs, some of which are read twice */
    int depth;
    bool in_autocast;
    bool true_ties; /* weights that name one entry share a storage, even if it is absent */
} gcost_export;

/* One graph of the file, while its nodes are added to a block. */
typedef struct {
    gcost_export *reader;
    gcost_block *block;
    const char *prefix; /* of its values' names */
    const gcost_scope *scope;
    gcost_archive_span inputs, outputs, nodes;
    gcost_map recorded;  /* name -> gcost_archive_span of its recorded type or value */
    gcost_map values;    /* name -> value */
    gcost_map arguments; /* an argument's JSON -> value */
} gcost_export_graph;

static inline gcost_status gcost_export_check_memory(const gcost_export *reader)
{
    return gcost_archive_check_memory(reader->archive, &reader->model->arena, reader->err);
}

/* ---- types.c ---- */

typedef struct {
    gcost_declared declared;
    gcost_storage_view view; /* without `entry`; free sizes are negative */
    bool on_meta_device;
} gcost_export_type;

/* Reads a TensorMeta, or a SymInt, SymFloat or SymBool. */
gcost_status gcost_export_read_type(gcost_export *reader, gcost_archive_span text,
                                    const gcost_export_type **out);

/* c10::ScalarType's code for the schema's; negative if unknown. */
int64_t gcost_export_scalar_type(int64_t code);

/* ---- arguments.c ---- */

/* The member of a union: *tag is its name. NULL, and "", if this is no union. */
json_t *gcost_export_variant(json_t *json, const char **tag);

/* Reads an Argument whose names have been defined. */
gcost_status gcost_export_read_argument(gcost_export_graph *graph, gcost_archive_span text,
                                        gcost_value **out);

/* Appends the names that an Argument introduces to `names`, NULL for each constant in it. */
gcost_status gcost_export_read_names(gcost_export *reader, gcost_archive_span text,
                                     gcost_strings *names, bool *is_list);

/* Defines `name` as a new value, of the type that the graph records for it. */
gcost_status gcost_export_define(gcost_export_graph *graph, const char *name, gcost_value **out);

/* ---- graph.c ---- */

/* A node's arguments. Those that are graphs stand in `values` as None. */
typedef struct {
    gcost_values values;
    gcost_strings keywords;
    size_t positional_count;
    GCOST_LIST(gcost_archive_span) graphs;
    size_t after_graphs; /* the position after the last graph */
} gcost_export_operands;

/* Fills in a graph whose first four fields are set. Bind its inputs before reading its nodes. */
gcost_status gcost_export_open_graph(gcost_export_graph *graph, gcost_archive_span text);
gcost_status gcost_export_read_nodes(gcost_export_graph *graph);

/* ---- control.c ---- */

/* Adds a higher-order operator that we can see through, and gives its results. *followed is false
 * if it is another. */
gcost_status gcost_export_follow(gcost_export_graph *graph, const char *name,
                                 const gcost_scope *scope, const gcost_export_operands *operands,
                                 const gcost_strings *names, bool *followed);

/* ---- autocast.c ---- */

/* Adds the casts that a node inside torch.autocast implies, and puts them in its operands. `result`
 * names its first result, or is NULL. */
gcost_status gcost_export_autocast(gcost_export_graph *graph, const gcost_operator *op,
                                   const gcost_scope *scope, const char *result,
                                   gcost_export_operands *operands);

/* ---- weights.c ---- */

gcost_status gcost_export_read_payloads(gcost_export *reader, const char *program_name);

/* The stored tensor `name`, which the graph takes as its input `input`. */
gcost_status gcost_export_weight(gcost_export_graph *graph, const char *input, const char *name,
                                 gcost_stored_kind kind, gcost_value **out);

/* Before PyTorch 2.8, a weight that no node reads is in the state dict alone. */
gcost_status gcost_export_add_unused(gcost_export *reader);

/* ---- ties.c ---- */

/* Once the graph is read: drops weights that are second names of others, and completes file_bytes.
 */
gcost_status gcost_export_infer_ties(gcost_export *reader);

#endif
