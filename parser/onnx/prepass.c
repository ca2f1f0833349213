/* Copies an ONNX file's messages, seeking past the weights, and hands the copy to protobuf-c.
 *
 * Unpacking the file itself would read every weight and hold it twice. The walk follows
 * protobuf-c's descriptors, so it reaches tensors wherever they nest. It also caps the nesting,
 * which protobuf-c does not. Mapping the file was no help: read-ahead pulls in the whole of a cold
 * one. */
#include "parser/onnx/fields.h"
#include "parser/onnx/reader.h"
#include "parser/onnx/wire.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_BYTES = 64 << 10,
    FIRST_READ_BYTES = 2 << 10, /* after a seek: what follows is likely a header and another seek */
    MAX_MESSAGE_DEPTH =
        3 * GCOST_MAX_NESTING + 8, /* a subgraph is a graph, a node and an attribute */
    STACKED_FIELDS = 16,           /* protobuf-c scans this many of a message without allocating */
    SCANNED_FIELD_BYTES = 64,
    COPIES = 4, /* of the data: ours with its spare room, protobuf-c's, and the model's */
    MAX_SINGLE_MESSAGES = 16
};

typedef struct {
    const gcost_source *source;
    int64_t at, window_at;
    size_t window_bytes, read_bytes;
    unsigned char *window;
    unsigned char *copy;
    size_t copy_bytes, copy_capacity, nodes;
    uint64_t decoded_bytes; /* what protobuf-c will need, besides the data */
    gcost_error *err;
} prepass;

static gcost_status damaged(const prepass *p, const char *what)
{
    return gcost_fail(p->err, GCOST_BAD_MODEL,
                      "not an ONNX model, or a damaged one: %s at byte %" PRId64, what, p->at);
}

static gcost_status truncated(const prepass *p)
{
    return gcost_fail(p->err, GCOST_BAD_MODEL,
                      "the file is truncated: it ends at byte %" PRId64
                      ", in the middle of the model",
                      p->source->size);
}

static gcost_status move_window(prepass *p)
{
    if (p->at >= p->source->size)
        return truncated(p);
    const bool follows = p->at == p->window_at + (int64_t)p->window_bytes && p->read_bytes;
    p->read_bytes = follows ? 2 * p->read_bytes : FIRST_READ_BYTES;
    p->read_bytes = p->read_bytes < WINDOW_BYTES ? p->read_bytes : WINDOW_BYTES;
    const int64_t left = p->source->size - p->at;
    p->window_at = p->at;
    p->window_bytes = left < (int64_t)p->read_bytes ? (size_t)left : p->read_bytes;
    return gcost_source_read(p->source, p->at, p->window, p->window_bytes, p->err);
}

/* The bytes from p->at on that are at hand, at least one. */
static inline gcost_status peek(prepass *p, const unsigned char **bytes, size_t *count)
{
    if (p->at >= p->window_at + (int64_t)p->window_bytes)
        GCOST_TRY(move_window(p));
    *bytes = p->window + (p->at - p->window_at);
    *count = p->window_bytes - (size_t)(p->at - p->window_at);
    return GCOST_OK;
}

/* It may lie across the end of the window, which then starts again from it. */
static gcost_status read_any_varint(prepass *p, uint64_t *value)
{
    const unsigned char *bytes = NULL;
    size_t count = 0;
    GCOST_TRY(peek(p, &bytes, &count));
    size_t size = gcost_decode_varint(bytes, count, value);
    if (!size && count < GCOST_VARINT_BYTES) {
        p->window_bytes -= count;
        GCOST_TRY(peek(p, &bytes, &count));
        size = gcost_decode_varint(bytes, count, value);
    }
    if (!size && count < GCOST_VARINT_BYTES)
        return truncated(p);
    p->at += size ? (int64_t)size : GCOST_VARINT_BYTES;
    return size ? GCOST_OK : damaged(p, "a number that does not end");
}

/* Most are one byte, which is in the window. */
static inline gcost_status read_varint(prepass *p, uint64_t *value)
{
    const uint64_t place = (uint64_t)(p->at - p->window_at);
    if (place >= p->window_bytes || p->window[place] >= 0x80)
        return read_any_varint(p, value);
    *value = p->window[place];
    p->at++;
    return GCOST_OK;
}

/* Makes room for `bytes`, and for a tag and a number besides. */
static inline gcost_status reserve(prepass *p, uint64_t bytes)
{
    const uint64_t needed = p->copy_bytes + bytes + 2 * (uint64_t)GCOST_VARINT_BYTES;
    if (needed + p->decoded_bytes / COPIES > ((uint64_t)GCOST_MAX_ONNX_GRAPH_MIB << 20) / COPIES)
        return gcost_fail(p->err, GCOST_UNSUPPORTED,
                          "the graph, without its weights, takes more than the limit of %d MiB",
                          GCOST_MAX_ONNX_GRAPH_MIB);
    if (needed <= p->copy_capacity)
        return GCOST_OK;
    const size_t capacity = needed + needed / 2 + WINDOW_BYTES;
    unsigned char *copy = realloc(p->copy, capacity);
    if (!copy)
        return gcost_out_of_memory(p->err);
    p->copy = copy;
    p->copy_capacity = capacity;
    return GCOST_OK;
}

static inline void write_varint(prepass *p, uint64_t value)
{
    p->copy_bytes += gcost_encode_varint(p->copy + p->copy_bytes, value, 1);
}

typedef struct {
    uint64_t tag, value; /* the number, or the length of what follows */
    uint64_t bytes;      /* that follow */
    ProtobufCWireType wire;
} field;

static gcost_status read_field(prepass *p, int64_t end, field *f)
{
    *f = (field){0};
    GCOST_TRY(read_varint(p, &f->tag));
    f->wire = (ProtobufCWireType)(f->tag & 7);
    if (f->tag >> GCOST_WIRE_TYPE_BITS == 0 || f->tag > UINT32_MAX)
        return damaged(p, "an impossible field number");
    if (f->wire == PROTOBUF_C_WIRE_TYPE_VARINT || f->wire == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
        GCOST_TRY(read_varint(p, &f->value));
    else if (f->wire != PROTOBUF_C_WIRE_TYPE_32BIT && f->wire != PROTOBUF_C_WIRE_TYPE_64BIT)
        return damaged(p, "an impossible field type");
    if (f->wire == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
        f->bytes = f->value;
    else if (f->wire != PROTOBUF_C_WIRE_TYPE_VARINT)
        f->bytes = f->wire == PROTOBUF_C_WIRE_TYPE_32BIT ? 4 : 8;
    if (p->at > end || f->bytes > (uint64_t)(end - p->at))
        return end == p->source->size ? truncated(p)
                                      : damaged(p, "a field longer than its message");
    return GCOST_OK;
}

static gcost_status copy_field(prepass *p, const field *f)
{
    GCOST_TRY(reserve(p, f->bytes));
    write_varint(p, f->tag);
    if (f->wire == PROTOBUF_C_WIRE_TYPE_VARINT || f->wire == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
        write_varint(p, f->value);
    for (size_t left = f->bytes; left;) {
        const unsigned char *bytes = NULL;
        size_t count = 0;
        GCOST_TRY(peek(p, &bytes, &count));
        count = count < left ? count : left;
        memcpy(p->copy + p->copy_bytes, bytes, count);
        p->copy_bytes += count;
        p->at += (int64_t)count;
        left -= count;
    }
    return GCOST_OK;
}

static gcost_status copy_fields(prepass *p, const ProtobufCMessageDescriptor *message, int64_t end,
                                int depth);

static gcost_status copy_message(prepass *p, const field *f,
                                 const ProtobufCMessageDescriptor *message, int depth)
{
    if (f->wire != PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
        return damaged(p, "a number in place of a message");
    if (depth > MAX_MESSAGE_DEPTH)
        return gcost_fail(p->err, GCOST_UNSUPPORTED, "subgraphs nest deeper than the limit of %d",
                          GCOST_MAX_NESTING);
    if (message == &gcost__onnx__node_proto__descriptor && ++p->nodes > GCOST_MAX_NODES)
        return gcost_fail(p->err, GCOST_UNSUPPORTED,
                          "the model has more than the limit of %d nodes", GCOST_MAX_NODES);
    p->decoded_bytes += message->sizeof_message;
    GCOST_TRY(reserve(p, 0));
    write_varint(p, f->tag);
    const size_t start = p->copy_bytes += GCOST_LENGTH_BYTES;
    GCOST_TRY(copy_fields(p, message, p->at + (int64_t)f->bytes, depth));
    const size_t length = p->copy_bytes - start;
    (void)gcost_encode_varint(p->copy + start - GCOST_LENGTH_BYTES, length, GCOST_LENGTH_BYTES);
    return GCOST_OK;
}

static gcost_status copy_fields(prepass *p, const ProtobufCMessageDescriptor *message, int64_t end,
                                int depth)
{
    const bool is_tensor = message == &gcost__onnx__tensor_proto__descriptor;
    uint64_t data_bytes = 0, kept_bytes = (uint64_t)GCOST_MAX_VALUES * GCOST_VARINT_BYTES;
    size_t fields = 0, single_messages = 0;
    uint64_t data_offset = 0;
    while (p->at < end) {
        field f;
        GCOST_TRY(read_field(p, end, &f));
        const uint32_t number = (uint32_t)(f.tag >> GCOST_WIRE_TYPE_BITS);
        const ProtobufCFieldDescriptor *known =
            protobuf_c_message_descriptor_get_field(message, number);
        if (is_tensor && number == ONNX_TENSOR_DATA_TYPE &&
            !gcost_values_wanted(gcost_dtype_from_onnx((int32_t)f.value),
                                 &GCOST_SHAPE(gcost_exact(GCOST_MAX_VALUES))))
            kept_bytes = (uint64_t)GCOST_MAX_STORED_FLOATS * GCOST_VARINT_BYTES;
        if (is_tensor && gcost_onnx_holds_elements((int)number)) {
            const bool plain = number == ONNX_TENSOR_RAW_DATA || number == ONNX_TENSOR_FLOAT_DATA;
            data_offset = plain && !data_bytes ? (uint64_t)p->at : 0;
            data_bytes += f.wire == PROTOBUF_C_WIRE_TYPE_VARINT ? 1 : f.bytes;
            known = data_bytes <= kept_bytes ? known : NULL;
        }
        /* protobuf-c merges a message that is given twice by copying it, which is quadratic. */
        if (known && known->type == PROTOBUF_C_TYPE_MESSAGE &&
            known->label != PROTOBUF_C_LABEL_REPEATED && ++single_messages > MAX_SINGLE_MESSAGES)
            return damaged(p, "one field given over and over");
        if (known)
            p->decoded_bytes += ++fields > STACKED_FIELDS ? SCANNED_FIELD_BYTES : sizeof(int64_t);
        /* A packed number may take one byte in the file, and takes eight in memory. */
        if (known && known->label == PROTOBUF_C_LABEL_REPEATED &&
            known->type == PROTOBUF_C_TYPE_INT64 && f.bytes < UINT32_MAX)
            p->decoded_bytes += f.bytes * sizeof(int64_t);
        if (!known || number >= GCOST_TENSOR_DATA_BYTES)
            p->at += (int64_t)f.bytes;
        else if (known->type == PROTOBUF_C_TYPE_MESSAGE)
            GCOST_TRY(copy_message(p, &f, known->descriptor, depth + 1));
        else
            GCOST_TRY(copy_field(p, &f));
    }
    if (!is_tensor)
        return GCOST_OK;
    GCOST_TRY(copy_field(p, &(field){.tag = GCOST_TENSOR_DATA_OFFSET << GCOST_WIRE_TYPE_BITS,
                                     .value = data_offset}));
    return copy_field(
        p, &(field){.tag = GCOST_TENSOR_DATA_BYTES << GCOST_WIRE_TYPE_BITS, .value = data_bytes});
}

static void *allocate(void *arena, size_t bytes)
{
    return gcost_arena_array(arena, 1, bytes);
}

static void keep(void *arena, void *memory)
{
    (void)arena;
    (void)memory;
}

gcost_status gcost_onnx_unpack(gcost_onnx_reader *reader, gcost_error *err)
{
    prepass *p = &(prepass){.source = reader->source, .window = malloc(WINDOW_BYTES), .err = err};
    if (!p->window)
        return gcost_out_of_memory(err);
    gcost_status status = copy_fields(p, &gcost__onnx__model_proto__descriptor, p->source->size, 0);
    free(p->window);
    if (status == GCOST_OK) {
        ProtobufCAllocator allocator = {allocate, keep, &reader->scratch};
        reader->proto = gcost__onnx__model_proto__unpack(&allocator, p->copy_bytes, p->copy);
        status = gcost_arena_status(&reader->scratch, err);
    }
    if (status == GCOST_OK && !reader->proto)
        status = gcost_fail(err, GCOST_BAD_MODEL,
                            "not an ONNX model, or a damaged one: a field has the wrong type");
    free(p->copy);
    reader->most_bytes = 4 * (uint64_t)reader->scratch.held_bytes + GCOST_ONNX_EXPANSION_BYTES;
    return status;
}
