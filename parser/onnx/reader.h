/* What the files of the ONNX reader share. Protobuf's types go no further than this folder. */
#ifndef GCOST_PARSER_ONNX_READER_H
#define GCOST_PARSER_ONNX_READER_H

#include "parser/onnx/onnx.h"

#include <onnx_subset.pb-c.h>
#include <string.h>

typedef Gcost__Onnx__ModelProto onnx_model;
typedef Gcost__Onnx__OperatorSetIdProto onnx_opset;
typedef Gcost__Onnx__GraphProto onnx_graph;
typedef Gcost__Onnx__FunctionProto onnx_function;
typedef Gcost__Onnx__NodeProto onnx_node;
typedef Gcost__Onnx__AttributeProto onnx_attribute;
typedef Gcost__Onnx__StringStringEntryProto onnx_entry;
typedef Gcost__Onnx__TensorProto onnx_tensor;
typedef Gcost__Onnx__SparseTensorProto onnx_sparse_tensor;
typedef Gcost__Onnx__ValueInfoProto onnx_value_info;
typedef Gcost__Onnx__TypeProto onnx_type;

#define GCOST_ONNX_EXPANSION_BYTES ((int64_t)GCOST_MAX_EXPANSION_MIB << 20)

/* One of the model's local functions. */
typedef struct {
    const onnx_function *proto;
    gcost_map opsets;     /* a domain to its onnx_opset */
    gcost_map defaults;   /* an attribute's name to its onnx_attribute */
    gcost_map tensors;    /* those of its body that have been read, since each call shares them */
    int64_t nodes, bytes; /* once inlined */
    bool measured, active;
} gcost_onnx_function;

typedef struct {
    const gcost_source *source;
    gcost_model *model;
    const onnx_model *proto;
    gcost_arena scratch; /* the messages, and whatever else only the reader needs */
    uint64_t most_bytes; /* that the model and the scratch may hold together */
    gcost_map functions, opsets;
    GCOST_LIST(struct gcost_data_file *) data_files;
    gcost_map data_file_index;
    gcost_dim absent_bytes; /* of tensors that have a shape and no data */
    GCOST_LIST(char) path;  /* room to spell a module's path in */
    int depth;
} gcost_onnx_reader;

/* protobuf-c leaves an absent string NULL. */
static inline const char *gcost_or_empty(const char *text)
{
    return text ? text : "";
}

static inline const char *gcost_onnx_domain(const char *domain)
{
    return !domain || strcmp(domain, "ai.onnx") == 0 ? "" : domain;
}

/* prepass.c: the file's messages without the weights, in reader->scratch. */
gcost_status gcost_onnx_unpack(gcost_onnx_reader *reader, gcost_error *err);

/* tensor.c */
gcost_status gcost_onnx_tensor(gcost_onnx_reader *reader, const onnx_tensor *proto,
                               const char *name, gcost_stored_kind kind, gcost_stored **out,
                               gcost_error *err);
gcost_status gcost_onnx_sparse_tensor(gcost_onnx_reader *reader, const onnx_sparse_tensor *proto,
                                      const char *name, gcost_stored_kind kind, gcost_stored **out,
                                      gcost_error *err);
/* The value of a Constant node, from whichever attribute holds it. */
gcost_status gcost_onnx_constant(gcost_onnx_reader *reader, const gcost_call *call,
                                 const char *name, const gcost_stored **out, gcost_error *err);
const gcost_declared *gcost_onnx_type(gcost_model *model, const onnx_type *proto);

/* external.c. The first counts a tensor's external data, and reads it if it is small and present.
 * The second is the size of all the files so named: on disk or, where absent, as declared. */
gcost_status gcost_onnx_external(gcost_onnx_reader *reader, const onnx_tensor *proto,
                                 gcost_stored *stored, gcost_error *err);
gcost_dim gcost_onnx_external_bytes(gcost_onnx_reader *reader);

/* The file that holds all of a tensor's external data, and where; NULL if there is none to read.
 * Either way the file is marked as wanted. */
const char *gcost_onnx_external_place(const gcost_onnx_reader *reader, const onnx_tensor *proto,
                                      int64_t bytes, int64_t *offset);

/* ties.c: finds the initializers, among the main graph's `names`, that are another's transpose. */
void gcost_onnx_find_ties(gcost_onnx_reader *reader, const gcost_map *names);

/* functions.c. Indexing fails on recursion, and on expansion past the limits. */
gcost_status gcost_onnx_index_functions(gcost_onnx_reader *reader, gcost_error *err);
gcost_onnx_function *gcost_onnx_function_of(gcost_onnx_reader *reader, const onnx_node *node);

/* The opset of `domain` inside `function`, or NULL for the model; 1 if it is not imported. */
int64_t gcost_onnx_opset(const gcost_onnx_reader *reader, const gcost_onnx_function *function,
                         const char *domain);

/* Fails once what has been read is out of all proportion to the file. */
gcost_status gcost_onnx_check_growth(const gcost_onnx_reader *reader, gcost_error *err);

/* order.c: sorts a block's calls so that each follows those it reads from, or names a cycle. Their
 * outputs are the values with ids in [first_id, end_id). */
gcost_status gcost_onnx_sort(gcost_onnx_reader *reader, gcost_block *block, size_t first_id,
                             size_t end_id, gcost_error *err);

/* buffers.c: marks the initializers, among the main graph's `names`, that are not learned. */
void gcost_onnx_mark_buffers(gcost_onnx_reader *reader, const gcost_map *names);

/* scope.c: the value of `key` in a list of pairs; the next item of a Python list of strings. */
const char *gcost_onnx_entry(onnx_entry *const *entries, size_t count, const char *key,
                             const char *fallback);
bool gcost_onnx_next_item(const char **list, const char **item, size_t *length);

/* The module that a node came from, or NULL if nothing tells. */
const gcost_scope *gcost_onnx_scope(gcost_onnx_reader *reader, const onnx_node *node,
                                    const gcost_call *call);

#endif
