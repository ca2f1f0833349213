/* The ONNX pre-pass, the reader and the resolver.
 *
 * Most changes to a file's bytes break a length, and get no further than the pre-pass. So three in
 * four changes are made to a field of the decoded model instead. */
#include "ops/registry.h"
#include "parser/onnx/reader.h"
#include "tests/fuzz/sending.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static void analyze(gcost_model *model, const char *option, const char *value, const char *format)
{
    gcost_options *options = gcost_options_new();
    gcost_result *result = NULL;
    gcost_error err = {""};
    const char *text = NULL;
    if (option && gcost_options_set(options, option, value, &err) != GCOST_OK)
        abort();
    if (gcost_analyze(model, options, &result, &err) == GCOST_OK)
        (void)gcost_result_text(result, format, &text, &err);
    if (!text && !*err.message)
        abort();
    gcost_result_free(result);
    gcost_options_free(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const options[][2] = {
        {"batch", "3"}, {"assume", "y=2"}, {"dim", "n=5"}, {"value", "x=1"}};
    gcost_model *model = NULL;
    if (!size || gcost_model_open_memory(data, size, "fuzzed", &model, NULL) != GCOST_OK)
        return 0;
    const char *const *option = options[size % GCOST_COUNT_OF(options)];
    analyze(model, NULL, NULL, "table");
    analyze(model, option[0], option[1], "json");
    analyze(model, "train", NULL, "csv");
    prepare_to_send(data, size, model);
    gcost_model_close(model);
    return 0;
}

/* One value of a field. `count` is NULL unless the field is a list. */
typedef struct {
    const ProtobufCFieldDescriptor *field;
    char *value;
    char **list;
    size_t *count;
} place;

typedef struct {
    gcost_arena *arena;
    GCOST_LIST(place) places;
    gcost_strings operators;
    unsigned seed;
} mutator;

static size_t pick(mutator *m, size_t count)
{
    return (size_t)rand_r(&m->seed) % count;
}

static size_t width_of(const ProtobufCFieldDescriptor *field)
{
    if (field->type == PROTOBUF_C_TYPE_BYTES)
        return sizeof(ProtobufCBinaryData);
    if (field->type == PROTOBUF_C_TYPE_STRING || field->type == PROTOBUF_C_TYPE_MESSAGE)
        return sizeof(void *);
    return field->type == PROTOBUF_C_TYPE_INT32 || field->type == PROTOBUF_C_TYPE_FLOAT ? 4 : 8;
}

static void find_places(mutator *m, ProtobufCMessage *message)
{
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        char *member = (char *)message + field->offset;
        void *quantifier = (char *)message + field->quantifier_offset;
        place at = {.field = field, .value = member};
        size_t count = field->quantifier_offset ? 0 : *(void **)member != NULL;
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            at = (place){field, *(char **)member, (char **)member, quantifier};
            count = *at.count;
        } else if (field->quantifier_offset) {
            count = *(protobuf_c_boolean *)quantifier != 0;
        }
        for (size_t j = 0; j < count; j++, at.value += width_of(field)) {
            (void)gcost_push(m->arena, &m->places, at);
            if (field->type == PROTOBUF_C_TYPE_MESSAGE)
                find_places(m, *(ProtobufCMessage **)at.value);
        }
    }
}

static void add_operator(void *context, const char *domain, const gcost_op *row)
{
    mutator *m = context;
    if (!*domain || strstr(domain, "com.microsoft"))
        (void)gcost_push(m->arena, &m->operators, row->name);
}

static int64_t awkward_number(mutator *m)
{
    static const int64_t edges[] = {
        INT64_MIN, -INT64_MAX, INT32_MIN,        INT32_MAX,        1024,
        1025,      65536,      INT64_C(1) << 32, INT64_C(1) << 62, INT64_MAX};
    return pick(m, 3) ? (int64_t)pick(m, pick(m, 2) ? 7 : 33) - 3
                      : edges[pick(m, GCOST_COUNT_OF(edges))];
}

/* Drops the value from its list, or gives it twice. */
static void change_length(mutator *m, const place *at)
{
    const size_t width = width_of(at->field), bytes = *at->count * width;
    char *longer = gcost_arena_array(m->arena, 1, bytes + width);
    if (!longer || pick(m, 2)) {
        memmove(at->value, at->value + width, (size_t)(*at->list + bytes - at->value) - width);
        --*at->count;
        return;
    }
    memcpy(longer, *at->list, bytes);
    memcpy(longer + bytes, at->value, width);
    *at->list = longer;
    ++*at->count;
}

/* Another name of the model's rewires the graph; an empty one omits an operand. */
static const char *other_text(mutator *m, const ProtobufCFieldDescriptor *field)
{
    if (strcmp(field->name, "op_type") == 0) {
        gcost_each_op(add_operator, m);
        return m->operators.at[pick(m, m->operators.count)];
    }
    for (int i = 0; i < 6; i++) {
        const place *other = &m->places.at[pick(m, m->places.count)];
        if (other->field->type == PROTOBUF_C_TYPE_STRING)
            return *(const char **)other->value;
    }
    return "";
}

static void change_value(mutator *m, const place *at)
{
    const int64_t number = awkward_number(m);
    if (at->field->type == PROTOBUF_C_TYPE_STRING) {
        *(const char **)at->value = other_text(m, at->field);
    } else if (at->field->type == PROTOBUF_C_TYPE_BYTES) {
        const ProtobufCBinaryData *bytes = (const ProtobufCBinaryData *)at->value;
        if (bytes->len >= sizeof number && pick(m, 4))
            memcpy(bytes->data + pick(m, bytes->len / sizeof number) * sizeof number, &number,
                   sizeof number);
        else if (bytes->len)
            LLVMFuzzerMutate(bytes->data, bytes->len, bytes->len);
    } else if (at->field->type == PROTOBUF_C_TYPE_FLOAT) {
        *(float *)at->value = (float)number / 2;
    } else if (at->field->type != PROTOBUF_C_TYPE_MESSAGE) {
        memcpy(at->value, &number, width_of(at->field));
    }
}

/* Returns the new size, or 0 if the file does not decode or would not fit. */
static size_t change_field(gcost_onnx_reader *reader, uint8_t *data, size_t most, unsigned seed)
{
    mutator m = {.arena = &reader->scratch, .seed = seed};
    if (gcost_onnx_unpack(reader, NULL) != GCOST_OK)
        return 0;
    ProtobufCMessage *model = (ProtobufCMessage *)reader->proto;
    find_places(&m, model);
    if (!m.places.count)
        return 0;
    const place *at = &m.places.at[pick(&m, m.places.count)];
    if (at->count && (at->field->type == PROTOBUF_C_TYPE_MESSAGE || !pick(&m, 4)))
        change_length(&m, at);
    else
        change_value(&m, at);
    return protobuf_c_message_get_packed_size(model) <= most ? protobuf_c_message_pack(model, data)
                                                             : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    gcost_onnx_reader reader = {.source =
                                    &(gcost_source){.fd = -1, .data = data, .size = (int64_t)size}};
    const size_t changed = seed % 4 ? change_field(&reader, data, most, seed) : 0;
    gcost_arena_free(&reader.scratch);
    return changed ? changed : LLVMFuzzerMutate(data, size, most);
}
