#include "tests/support/builder.h"

#include "report/result.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    gcost_model *model;
    gcost_map results;
    const char *at;
    int names;
} builder;

static const char *take(builder *b, const char *stops)
{
    const size_t length = strcspn(b->at, stops);
    b->at += length;
    return gcost_arena_text(&b->model->arena, b->at - length, length);
}

static bool skip(builder *b, const char *text)
{
    const bool found = strncmp(b->at, text, strlen(text)) == 0;
    b->at += found ? strlen(text) : 0;
    return found;
}

static gcost_dtype dtype_named(const char *name)
{
    static const char *const short_names[GCOST_DTYPE_COUNT] = {
        [GCOST_FLOAT16] = "f16", [GCOST_BFLOAT16] = "bf16", [GCOST_FLOAT32] = "f32",
        [GCOST_FLOAT64] = "f64", [GCOST_INT4] = "i4",       [GCOST_INT8] = "i8",
        [GCOST_INT32] = "i32",   [GCOST_INT64] = "i64",     [GCOST_UINT4] = "u4",
        [GCOST_UINT8] = "u8"};
    for (int i = 1; i < GCOST_DTYPE_COUNT; i++)
        if ((short_names[i] && strcmp(short_names[i], name) == 0) ||
            strcmp(gcost_dtype_name((gcost_dtype)i), name) == 0)
            return (gcost_dtype)i;
    cr_assert_fail("no dtype '%s'", name);
    return GCOST_NO_DTYPE;
}

static gcost_scalar take_number(builder *b)
{
    const char *text = take(b, ",;) \n");
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return gcost_integer(*text == 't');
    return strpbrk(text, ".en") ? gcost_real(strtod(text, NULL))
                                : gcost_integer(strtoll(text, NULL, 10));
}

static gcost_stored *take_stored(builder *b, const char *name, const gcost_declared *type)
{
    int64_t dims[2 * GCOST_MAX_RANK];
    for (int i = 0; i < type->rank; i++)
        dims[i] = type->dim[i].size;
    const bool has_values = skip(b, "=");
    const gcost_stored_kind torch_kind = has_values ? GCOST_STORED_LITERAL : GCOST_STORED_PARAMETER;
    gcost_stored *stored = NULL;
    gcost_error err;
    cr_assert_eq(
        gcost_stored_new(b->model, name,
                         b->model->format == GCOST_ONNX ? GCOST_STORED_INITIALIZER : torch_kind,
                         type->dtype, dims, (size_t)type->rank, &stored, &err),
        GCOST_OK, "%s", err.message);
    const size_t count = has_values ? (size_t)gcost_shape_elements(stored->shape).size : 0;
    gcost_scalar *values = gcost_new_array(&b->model->arena, gcost_scalar, count);
    for (size_t i = 0; i < count; i++)
        values[i] =
            i == 0 || skip(b, ",") ? gcost_scalar_cast(take_number(b), type->dtype) : values[i - 1];
    stored->values = has_values ? values : NULL;
    return stored;
}

static gcost_value *take_tensor(builder *b)
{
    gcost_arena *arena = &b->model->arena;
    const bool is_stored = skip(b, "w:");
    gcost_declared *type = gcost_new(arena, gcost_declared);
    type->dtype = dtype_named(take(b, "["));
    type->dim = gcost_new_array(arena, gcost_declared_dim, (size_t)2 * GCOST_MAX_RANK);
    for (skip(b, "["); !skip(b, "]"); skip(b, ",")) {
        const char *size = take(b, ",]");
        type->dim[type->rank++] = isdigit(*size) ? (gcost_declared_dim){strtoll(size, NULL, 10)}
                                                 : (gcost_declared_dim){-1, size};
    }
    const char *name = gcost_arena_printf(arena, "x%d", b->names++);
    if (is_stored || *b->at == '=')
        return gcost_value_stored(b->model, take_stored(b, name, type));
    gcost_value *input = gcost_value_new(b->model, name);
    input->declared = type;
    (void)gcost_push(arena, &b->model->main.inputs, input);
    return input;
}

static bool at_tensor(const builder *b)
{
    return b->at[strcspn(b->at, "[ ,;)(=\n")] == '[';
}

static gcost_value *take_operand(builder *b)
{
    if (skip(b, "(")) {
        gcost_values items = {0};
        gcost_value *list = NULL;
        for (; !skip(b, ")"); (void)(skip(b, ",") || skip(b, ";")))
            (void)gcost_push(&b->model->arena, &items, take_operand(b));
        cr_assert_eq(gcost_value_list(b->model, items.at, items.count, &list, NULL), GCOST_OK);
        return list;
    }
    if (skip(b, "%")) {
        const char *name = take(b, ",;) \n");
        gcost_value *result = gcost_map_get(&b->results, name);
        cr_assert(result, "no result '%s'", name);
        return result;
    }
    if (skip(b, "'")) {
        gcost_value *text = gcost_value_text(b->model, take(b, "'"));
        skip(b, "'");
        return text;
    }
    if (at_tensor(b))
        return take_tensor(b);
    if (skip(b, "_"))
        return NULL;
    if (skip(b, "none"))
        return gcost_value_none(b->model);
    const gcost_dtype whole = *b->at == 't' || *b->at == 'f' ? GCOST_BOOL : GCOST_INT64;
    const gcost_scalar number = take_number(b);
    return gcost_value_number(b->model, number, number.is_real ? GCOST_FLOAT64 : whole);
}

static gcost_attribute take_attribute(builder *b)
{
    gcost_arena *arena = &b->model->arena;
    gcost_attribute attribute = {.name = take(b, "="), .count = 1};
    skip(b, "=");
    if (at_tensor(b)) {
        attribute.tensor = take_tensor(b)->stored;
        return attribute;
    }
    const char *text = take(b, " \n");
    if (!*text || text[strspn(text, "0123456789-.,e")] || *text == 'e' || *text == '.') {
        attribute.strings = gcost_arena_copy(arena, &text, 1, sizeof text);
        return attribute;
    }
    int64_t *ints = gcost_new_array(arena, int64_t, strlen(text));
    float *floats = gcost_new_array(arena, float, strlen(text));
    attribute.ints = strpbrk(text, ".e") ? NULL : ints;
    attribute.floats = attribute.ints ? NULL : floats;
    for (attribute.count = 0; *text; text += *text == ',') {
        ints[attribute.count] = strtoll(text, NULL, 10);
        floats[attribute.count++] = strtof(text, NULL);
        text += strcspn(text, ",");
    }
    return attribute;
}

static const gcost_operator *take_operator(builder *b)
{
    const char *label = take(b, "@ \n"), *colons = strstr(label, "::"), *dot = strrchr(label, '.');
    const char *end = colons ? colons : dot;
    int64_t version = colons ? 0 : dot ? 1 : 23;
    if (skip(b, "@"))
        version = take_number(b).integer;
    return gcost_operator_get(
        b->model, end ? gcost_arena_text(&b->model->arena, label, (size_t)(end - label)) : "",
        end ? end + (colons ? 2 : 1) : label, version);
}

static void take_line(builder *b)
{
    gcost_model *model = b->model;
    gcost_arena *arena = &model->arena;
    gcost_values inputs = {0}, outputs = {0};
    gcost_strings keywords = {0};
    GCOST_LIST(gcost_attribute) attributes = {0};
    for (; !skip(b, " = "); skip(b, ","))
        (void)gcost_push(arena, &outputs, gcost_value_new(model, take(b, ", ")));
    const gcost_operator *op = take_operator(b);
    for (bool past_bar = false; *(b->at += strspn(b->at, " ")) && !skip(b, "\n");) {
        if (skip(b, "|")) {
            past_bar = true;
        } else if (past_bar) {
            (void)gcost_push(arena, &attributes, take_attribute(b));
        } else {
            const bool named = b->at[strcspn(b->at, "=[(' \n")] == '=';
            (void)gcost_push(arena, &keywords, named ? take(b, "=") : NULL);
            skip(b, "=");
            (void)gcost_push(arena, &inputs, take_operand(b));
        }
    }
    gcost_call *call = NULL;
    cr_assert_eq(gcost_call_new(model, &model->main, op, 0, 0, &call, NULL), GCOST_OK);
    call->name = outputs.count ? outputs.at[0]->name : "";
    call->in = inputs.at;
    call->in_count = inputs.count;
    call->out = outputs.at;
    call->out_count = outputs.count;
    call->keywords = keywords.at;
    call->attributes = attributes.at;
    call->attribute_count = attributes.count;
    call->unpacks = model->format != GCOST_ONNX && outputs.count > 1;
    for (size_t i = 0; i < outputs.count; i++)
        (void)gcost_map_put(arena, &b->results, outputs.at[i]->name, outputs.at[i]);
    for (size_t i = 0; i < inputs.count; i++)
        if (inputs.at[i] && *inputs.at[i]->name)
            (void)gcost_map_put(arena, &b->results, inputs.at[i]->name, inputs.at[i]);
    model->main.outputs = outputs;
}

gcost_model *model_of(const char *lines)
{
    builder b = {.model = gcost_model_new("test"), .at = lines};
    b.model->format = strstr(lines, "::") ? GCOST_TORCH_EXPORT : GCOST_ONNX;
    while (*b.at)
        take_line(&b);
    return b.model;
}

gcost_options *options_of(const char *flags)
{
    gcost_options *options = gcost_options_new();
    char *words = strdup(flags), *rest = NULL;
    gcost_error err;
    for (char *name = strtok_r(words, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        if (gcost_options_set(options, name, NULL, NULL) != GCOST_OK)
            cr_assert_eq(gcost_options_set(options, name, strtok_r(NULL, " ", &rest), &err),
                         GCOST_OK, "%s", err.message);
    free(words);
    return options;
}

static int64_t total(const json_t *json, const char *name)
{
    const json_t *value = json_object_get(json_object_get(json, "totals"), name);
    return json_is_integer(value) ? json_integer_value(value) : -1;
}

static void print_output(FILE *out, const json_t *tensor)
{
    const char *dtype = json_string_value(json_object_get(tensor, "dtype"));
    const json_t *shape = json_object_get(tensor, "shape"),
                 *most = json_object_get(tensor, "max_shape");
    fprintf(out, "%s%s", dtype ? dtype : "?", json_is_array(shape) ? "[" : "?");
    for (size_t i = 0; i < json_array_size(shape); i++) {
        const json_t *exact = json_array_get(shape, i), *bound = json_array_get(most, i);
        fputs(i ? "," : "", out);
        if (json_is_integer(exact))
            fprintf(out, "%lld", json_integer_value(exact));
        else if (json_is_integer(bound))
            fprintf(out, "<=%lld", json_integer_value(bound));
        else
            fputs("?", out);
    }
    fputs(json_is_array(shape) ? "]" : "", out);
}

gcost_cost cost_at(gcost_model *model, const char *flags)
{
    gcost_options *options = options_of(flags);
    gcost_result *result = NULL;
    gcost_error err;
    gcost_cost cost = {gcost_analyze(model, options, &result, &err), "", -1, -1, -1, -1, -1, -1};
    gcost_options_free(options);
    if (!result) {
        snprintf(cost.error, sizeof cost.error, "%s", err.message);
        return cost;
    }
    const json_t *json = gcost_result_json(result, GCOST_JSON_WHOLE);
    cost.macs = total(json, "macs");
    cost.flops = total(json, "flops");
    cost.parameters = total(json, "parameters");
    cost.weight_bytes = total(json, "weight_bytes");
    cost.largest_activation_bytes = total(json, "largest_activation_bytes");
    cost.peak_activation_bytes = total(json, "peak_activation_bytes");
    snprintf(cost.macs_certainty, sizeof cost.macs_certainty, "%s",
             json_string_value(json_object_get(json_object_get(json, "certainty"), "macs")));
    const json_t *outputs = json_object_get(json, "outputs"), *gaps = json_object_get(json, "gaps");
    FILE *out = fmemopen(cost.outputs, sizeof cost.outputs - 1, "w");
    for (size_t i = 0; i < json_array_size(outputs); i++) {
        fputs(i ? " " : "", out);
        print_output(out, json_array_get(outputs, i));
    }
    fclose(out);
    out = fmemopen(cost.notes, sizeof cost.notes - 1, "w");
    for (size_t i = 0; gcost_result_note(result, i); i++)
        fprintf(out, "%s\n", gcost_result_note(result, i));
    for (size_t i = 0; i < json_array_size(gaps); i++)
        fprintf(out, "%s\n",
                json_string_value(json_object_get(json_array_get(gaps, i), "message")));
    fclose(out);
    gcost_result_free(result);
    return cost;
}

gcost_cost cost_of_model(const char *lines, const char *flags)
{
    gcost_model *model = model_of(lines);
    const gcost_cost cost = cost_at(model, flags);
    gcost_model_close(model);
    return cost;
}

gcost_cost cost_of_many(const char *op, const char *operands, const char *attributes, int outputs)
{
    char line[4096] = "y";
    for (int i = 1; i < outputs; i++)
        snprintf(line + strlen(line), sizeof line - strlen(line), ",y%d", i);
    snprintf(line + strlen(line), sizeof line - strlen(line), " = %s %s | %s", op, operands,
             attributes);
    return cost_of_model(line, "");
}

gcost_cost cost_of(const char *op, const char *operands, const char *attributes)
{
    return cost_of_many(op, operands, attributes, 1);
}
