/* The types that an exported graph records for its values, with their symbolic sizes. */
#include "parser/torch/export/reader.h"

#include <stdio.h>
#include <string.h>

enum { MAX_EXPRESSION_BYTES = 256 };

int64_t gcost_export_scalar_type(int64_t code)
{
    static const int8_t from_uint16[] = {27, 24, 23, 26, 25, 44, 28, 29};
    enum { BYTE = 1, BOOL = 12, BFLOAT16 = 13, UINT16 = 28, C10_BFLOAT16 = 15 };
    if (code >= BYTE && code <= BOOL)
        return code - 1;
    if (code >= UINT16 && code < UINT16 + (int64_t)GCOST_COUNT_OF(from_uint16))
        return from_uint16[code - UINT16];
    return code == BFLOAT16 ? C10_BFLOAT16 : -1;
}

typedef struct {
    const char *srepr;
    char text[MAX_EXPRESSION_BYTES];
    size_t size;
} infix;

static bool take(infix *e, const char *text)
{
    const bool found = strncmp(e->srepr, text, strlen(text)) == 0;
    e->srepr += found ? strlen(text) : 0;
    return found;
}

static bool put(infix *e, const char *text, size_t size)
{
    if (size >= sizeof e->text - e->size)
        return false;
    memcpy(e->text + e->size, text, size);
    e->size += size;
    return true;
}

/* Rewrites SymPy's "Add(Mul(Integer(2), Symbol('s0', ...)), Integer(1))" as "2*s0 + 1". False for
 * any other function, and for a negative factor. `binding` is how tightly the enclosing operator
 * binds. */
static bool rewrite(infix *e, int binding, int depth)
{
    static const struct {
        const char *head, *sign;
        int binds, operands_bind;
    } operators[] = {{"Add(", " + ", 1, 0}, {"Mul(", "*", 2, 2}, {"FloorDiv(", " // ", 2, 2}};

    if (take(e, "Symbol('") || take(e, "Integer(")) {
        if (*e->srepr == '-') {
            if (e->size < 2 || e->text[e->size - 2] != '+')
                return false;
            e->text[e->size - 2] = *e->srepr++;
        }
        const char *close = strchr(e->srepr, ')');
        if (!close || !put(e, e->srepr, strcspn(e->srepr, "')")))
            return false;
        e->srepr = close + 1;
        return true;
    }
    for (size_t i = 0; depth < GCOST_MAX_NESTING && i < GCOST_COUNT_OF(operators); i++) {
        if (!take(e, operators[i].head))
            continue;
        const bool bracket = operators[i].binds <= binding;
        bool good = put(e, "(", bracket) && rewrite(e, operators[i].operands_bind, depth + 1);
        while (good && take(e, ", "))
            good = put(e, operators[i].sign, strlen(operators[i].sign)) &&
                   rewrite(e, operators[i].operands_bind, depth + 1);
        return good && take(e, ")") && put(e, ")", bracket);
    }
    return false;
}

static int64_t fixed_size(const json_t *size)
{
    const json_t *fixed = json_object_get(size, "as_int");
    return json_is_integer(fixed) ? json_integer_value(fixed) : -1;
}

static gcost_declared_dim read_dim(gcost_arena *arena, const json_t *size)
{
    const json_t *symbolic = json_object_get(size, "as_expr");
    if (!symbolic)
        return (gcost_declared_dim){.size = fixed_size(size)};
    const int64_t hint = fixed_size(json_object_get(symbolic, "hint"));
    infix e = {.srepr = json_string_value(json_object_get(symbolic, "expr_str"))};
    /* A symbol that export later found to be one number. */
    if (e.srepr && hint >= 0 && strncmp(e.srepr, "Integer(", strlen("Integer(")) == 0)
        return (gcost_declared_dim){.size = hint};
    return (gcost_declared_dim){
        .size = -1,
        .name = e.srepr && rewrite(&e, 0, 0) ? gcost_arena_text(arena, e.text, e.size) : NULL,
        .example = hint > 0 ? hint : 0};
}

/* The Python package adds these counts to the types of a live model's sparse and packed tensors. */
static gcost_dim recorded_count(const json_t *json, const char *key)
{
    const json_t *count = json_object_get(json, key);
    return json_is_integer(count) && json_integer_value(count) >= 0
               ? gcost_exact(json_integer_value(count))
               : gcost_unknown();
}

static gcost_sparsity read_sparsity(const json_t *json)
{
    static const gcost_layout layouts[] = {GCOST_STRIDED, GCOST_COO,    GCOST_CSR,
                                           GCOST_CSC,     GCOST_BLOCKS, GCOST_BLOCKS};
    const uint64_t code = (uint64_t)json_integer_value(json_object_get(json, "layout"));
    return (gcost_sparsity){code < GCOST_COUNT_OF(layouts) ? layouts[code] : GCOST_STRIDED,
                            recorded_count(json, "graphcost_values"),
                            recorded_count(json, "graphcost_bytes")};
}

static gcost_status read_tensor(gcost_export *reader, const json_t *json, gcost_export_type *type)
{
    const json_t *sizes = json_object_get(json, "sizes");
    const size_t rank = json_array_size(sizes);
    if (rank > GCOST_MAX_RANK)
        return gcost_fail(reader->err, GCOST_UNSUPPORTED, "a tensor has rank %zu; the limit is %d",
                          rank, GCOST_MAX_RANK);
    gcost_arena *arena = &reader->model->arena;
    gcost_declared_dim *dims = gcost_new_array(arena, gcost_declared_dim, rank);
    if (!dims)
        return gcost_out_of_memory(reader->err);
    const gcost_dtype dtype = gcost_dtype_from_torch(
        gcost_export_scalar_type(json_integer_value(json_object_get(json, "dtype"))));
    type->declared =
        (gcost_declared){.kind = GCOST_TENSOR, .dtype = dtype, .rank = (int)rank, .dim = dims};
    type->view =
        (gcost_storage_view){.dtype = dtype,
                             .rank = rank,
                             .offset = fixed_size(json_object_get(json, "storage_offset")),
                             .requires_grad = json_is_true(json_object_get(json, "requires_grad"))};
    type->declared.sparse = type->view.sparse = read_sparsity(json);
    for (size_t i = 0; i < rank; i++) {
        dims[i] = read_dim(arena, json_array_get(sizes, i));
        type->view.sizes[i] = dims[i].size;
        type->view.strides[i] = fixed_size(json_array_get(json_object_get(json, "strides"), i));
    }
    const char *device =
        json_string_value(json_object_get(json_object_get(json, "device"), "type"));
    type->on_meta_device = device && strcmp(device, "meta") == 0;
    return GCOST_OK;
}

static void read_number(gcost_arena *arena, json_t *json, gcost_export_type *type)
{
    const json_t *symbolic = json_object_get(json, "as_expr");
    const char *tag = NULL;
    const json_t *hint =
        gcost_export_variant(symbolic ? json_object_get(symbolic, "hint") : json, &tag);
    gcost_scalar example = {0};
    type->declared.kind = GCOST_NUMBER;
    if (json_is_real(hint)) {
        type->declared.dtype = GCOST_FLOAT64;
        example = gcost_real(json_real_value(hint));
    } else if (json_is_integer(hint) || json_is_boolean(hint)) {
        type->declared.dtype = json_is_boolean(hint) ? GCOST_BOOL : GCOST_INT64;
        example = gcost_integer(json_integer_value(hint) + json_is_true(hint));
    }
    if (gcost_scalar_is_exact(example))
        type->declared.example = gcost_arena_copy(arena, &example, 1, sizeof example);
}

gcost_status gcost_export_read_type(gcost_export *reader, gcost_archive_span text,
                                    const gcost_export_type **out)
{
    const size_t size = gcost_span_size(text);
    if (size && (*out = gcost_map_get_text(&reader->types, text.at, size)))
        return GCOST_OK;
    gcost_export_type *type = gcost_new(&reader->model->arena, gcost_export_type);
    if (!type)
        return gcost_out_of_memory(reader->err);
    json_t *json = NULL;
    GCOST_TRY(gcost_outline_parse(text, &json, reader->err));
    gcost_status status = GCOST_OK;
    if (json_object_get(json, "sizes"))
        status = read_tensor(reader, json, type);
    else
        read_number(&reader->model->arena, json, type);
    json_decref(json);
    gcost_map_put(reader->scratch, &reader->types, gcost_arena_text(reader->scratch, text.at, size),
                  type);
    *out = type;
    return status;
}
