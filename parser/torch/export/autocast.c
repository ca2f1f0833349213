/* Inside torch.autocast, export leaves the casts implicit but records each result's type. Where
 * that is not its operands', they were cast to it. */
#include "parser/torch/export/reader.h"

#include <string.h>

static gcost_dtype float_type(const gcost_value *value)
{
    gcost_dtype dtype = value->stored ? value->stored->dtype : GCOST_NO_DTYPE;
    if (value->declared && value->declared->kind == GCOST_TENSOR)
        dtype = value->declared->dtype;
    return dtype == GCOST_FLOAT32 || dtype == GCOST_FLOAT16 || dtype == GCOST_BFLOAT16
               ? dtype
               : GCOST_NO_DTYPE;
}

/* These take their result's type from an argument, or from the tensor that they write to. */
static bool chooses_type(const gcost_operator *op, const gcost_export_operands *operands)
{
    static const char *const names[] = {"to",        "_to_copy",  "type_as", "view",
                                        "copy",      "expand_as", "view_as", "reshape_as",
                                        "index_put", "layer_norm"};
    for (size_t i = 0; i < GCOST_COUNT_OF(names); i++)
        if (strcmp(op->name, names[i]) == 0)
            return true;
    for (size_t i = 0; i < operands->keywords.count; i++)
        if (operands->keywords.at[i] && strcmp(operands->keywords.at[i], "dtype") == 0)
            return true;
    return !*op->name || op->name[strlen(op->name) - 1] == '_';
}

static gcost_status add_cast(gcost_export_graph *graph, const gcost_scope *scope, gcost_dtype dtype,
                             gcost_value **value)
{
    enum { C10_HALF = 5, C10_FLOAT = 6, C10_BFLOAT16 = 15 };
    gcost_model *model = graph->reader->model;
    const int64_t code = dtype == GCOST_FLOAT32   ? C10_FLOAT
                         : dtype == GCOST_FLOAT16 ? C10_HALF
                                                  : C10_BFLOAT16;
    gcost_call *call = NULL;
    GCOST_TRY(gcost_call_new(model, graph->block, gcost_operator_get(model, "aten", "to", 0), 2, 1,
                             &call, graph->reader->err));
    call->scope = scope;
    call->name = gcost_arena_printf(&model->arena, "autocast_%zu", model->call_count);
    call->in[0] = *value;
    call->in[1] = gcost_value_number(model, gcost_integer(code), GCOST_INT64);
    call->out[0] = gcost_value_new(model, call->name);
    GCOST_TRY(gcost_export_check_memory(graph->reader));
    *value = call->out[0];
    return GCOST_OK;
}

gcost_status gcost_export_autocast(gcost_export_graph *graph, const gcost_operator *op,
                                   const gcost_scope *scope, const char *result,
                                   gcost_export_operands *operands)
{
    const gcost_archive_span *recorded = result ? gcost_map_get(&graph->recorded, result) : NULL;
    const gcost_export_type *type = NULL;
    if (!recorded || chooses_type(op, operands))
        return GCOST_OK;
    GCOST_TRY(gcost_export_read_type(graph->reader, *recorded, &type));
    const gcost_dtype wanted = float_type(&(gcost_value){.declared = &type->declared});
    /* With one operand in float32, a result in float32 is only type promotion. */
    for (size_t i = 0; i < operands->values.count; i++)
        if (!wanted || (wanted == GCOST_FLOAT32 && float_type(operands->values.at[i]) == wanted))
            return GCOST_OK;
    for (size_t i = 0; i < operands->values.count; i++) {
        gcost_value **value = &operands->values.at[i];
        if (float_type(*value) && float_type(*value) != wanted)
            GCOST_TRY(add_cast(graph, scope, wanted, value));
        if (!(*value)->item_count)
            continue;
        /* Lists are shared between nodes, so this one gets its own. */
        const size_t count = (*value)->item_count;
        gcost_value **items =
            gcost_arena_copy(graph->reader->scratch, (*value)->items, count, sizeof(gcost_value *));
        for (size_t k = 0; items && wanted != GCOST_FLOAT32 && k < count; k++)
            if (float_type(items[k]) && float_type(items[k]) != wanted)
                GCOST_TRY(add_cast(graph, scope, wanted, &items[k]));
        GCOST_TRY(gcost_export_check_memory(graph->reader));
        GCOST_TRY(gcost_value_list(graph->reader->model, items, count, value, graph->reader->err));
    }
    return GCOST_OK;
}
