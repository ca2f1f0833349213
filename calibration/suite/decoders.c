/* The files are GGUF version 3, as ggml's gguf.h describes it, and have no tokenizer. */
#include "calibration/suite/decoders.h"

#include "base/buffer.h"
#include "base/temporary.h"
#include "parser/parse.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Small ones stay in a CPU's cache and so show the arithmetic; the wider stream from memory. The
 * last two spend much of their time in attention. */
static const gcost_decoder_shape small = {512, 8, 2, 4096, .prompts = "6,48", .scales = true},
                                 medium = {1024, 8, 4, 16384, .prompts = "128"},
                                 wide = {2048, 32, 8, 16384, .prompts = "32,160"},
                                 many_experts = {512, 8, 4, 4096, 32, 4, "64"},
                                 few_experts = {1024, 8, 2, 4096, 8, 2, "48"},
                                 deep = {256, 4, 2, 2048, .prompts = "64,512", .depth = 1000},
                                 long_heads = {1024, 8, 1, 2048, .prompts = "320", .depth = 640};

/* Each type is in two shapes or more, so that holding a file out does not hide its type. */
const gcost_suite_decoder gcost_suite_decoders[] = {
    {"small-q4_k-mix", &small, 6, 1536, "q4_k", "q6_k"},
    {"medium-q8_0", &medium, 4, 2816, "q8_0"},
    {"small-f16", &small, 5, 1280, "f16"},
    {"medium-q4_0", &medium, 5, 2560, "q4_0"},
    {"small-q5_0", &small, 6, 1280, "q5_0"},
    {"deep-q8_0", &deep, 10, 768, "q8_0"},
    {"small-q6_k", &small, 5, 1536, "q6_k"},
    {"medium-q5_k-mix", &medium, 4, 3072, "q5_k", "q6_k"},
    {"many-experts-q4_k", &many_experts, 4, 512, "q4_k"},
    {"wide-q4_k", &wide, 2, 5632, "q4_k"},
    {"small-q8_0", &small, 7, 1280, "q8_0"},
    {"small-q4_0", &small, 5, 2048, "q4_0"},
    {"medium-q3_k-mix", &medium, 4, 2560, "q3_k", "q5_k"},
    {"small-q2_k", &small, 6, 1792, "q2_k"},
    {"small-iq4_xs", &small, 4, 2048, "iq4_xs"},
    {"long-heads-q4_0", &long_heads, 3, 1024, "q4_0"},
    {"small-bf16", &small, 4, 1536, "bf16"},
    {"small-f32", &small, 4, 1280, "f32"},
    {"small-mxfp4", &small, 7, 1536, "mxfp4"},
    {"medium-f16", &medium, 3, 3072, "f16"},
    {"medium-q6_k", &medium, 3, 4096, "q6_k"},
    {"few-experts-q8_0", &few_experts, 3, 1024, "q8_0"},
    {"small-q5_k", &small, 5, 1792, "q5_k"},
    {"small-q3_k", &small, 4, 1792, "q3_k"},
    {"deep-q4_0-q8_0-cache", &deep, 6, 512, "q4_0", NULL, GCOST_Q8_0},
    {"medium-q5_0", &medium, 3, 3584, "q5_0"},
    {"small-iq4_nl", &small, 6, 2048, "iq4_nl"},
    {"small-q4_1", &small, 7, 1024, "q4_1"},
    {"small-q5_1", &small, 8, 1024, "q5_1"},
    {"small-iq3_s", &small, 6, 1024, "iq3_s"},
    {"small-iq2_xs", &small, 5, 1024, "iq2_xs"},
    {"wide-q8_0", &wide, 2, 5120, "q8_0"},
    {"medium-q2_k-mix", &medium, 3, 2816, "q2_k", "q4_k"},
    {"medium-iq4_xs", &medium, 3, 2560, "iq4_xs"},
    {"medium-bf16", &medium, 4, 2048, "bf16"},
    {"medium-f32", &medium, 2, 3072, "f32"},
    {"many-experts-mxfp4", &many_experts, 3, 768, "mxfp4"},
    {"long-heads-q8_0-q4_0-cache", &long_heads, 2, 1536, "q8_0", NULL, GCOST_Q4_0},
    {"medium-iq4_nl", &medium, 3, 2048, "iq4_nl"},
    {"medium-q4_1", &medium, 2, 4096, "q4_1"},
    {"medium-q5_1", &medium, 2, 3584, "q5_1"},
    {"medium-iq3_s", &medium, 2, 2816, "iq3_s"},
    {"medium-iq2_xs", &medium, 2, 2560, "iq2_xs"},
    {"deep-f16", &deep, 8, 1024, "f16"},
};
const size_t gcost_suite_decoder_count = GCOST_COUNT_OF(gcost_suite_decoders);

enum { ALIGNMENT = 32, UINT32_VALUE = 4, FLOAT32_VALUE = 6, STRING_VALUE = 8, CONTEXT = 8192 };

/* A tensor is 16-bit words, each of which is some `random` bits and some `fixed` ones. Any bits are
 * valid codes, and every scale lies on a word, so words that are small normal numbers in the
 * scale's type make valid blocks. Infinite or subnormal values would change the time. */
typedef struct {
    const char *name;
    uint32_t id; /* its ggml_type */
    uint16_t random, fixed;
    int value_bytes; /* 0 for blocks */
} ggml_type;

#define HALF_SCALES 0x83FF, 0x0400 /* from 2^-14 to 2^-13 */
static const ggml_type types[] = {
    {"f32", 0, 0x807F, 0x3C00, 4}, {"f16", 1, 0x83FF, 0x2000, 2}, {"bf16", 30, 0x807F, 0x3C00, 2},
    {"mxfp4", 39, 0x0707, 0x7070}, {"q4_0", 2, HALF_SCALES},      {"q4_1", 3, HALF_SCALES},
    {"q5_0", 6, HALF_SCALES},      {"q5_1", 7, HALF_SCALES},      {"q8_0", 8, HALF_SCALES},
    {"q2_k", 10, HALF_SCALES},     {"q3_k", 11, HALF_SCALES},     {"q4_k", 12, HALF_SCALES},
    {"q5_k", 13, HALF_SCALES},     {"q6_k", 14, HALF_SCALES},     {"iq2_xs", 17, HALF_SCALES},
    {"iq4_nl", 20, HALF_SCALES},   {"iq3_s", 21, HALF_SCALES},    {"iq4_xs", 23, HALF_SCALES}};
static const ggml_type gains = {"f32", 0, 0x007F, 0x3F00, 4}; /* of a norm: from 0.5 to 1 */

typedef struct {
    const ggml_type *type;
    int64_t bytes;
} tensor;

typedef struct {
    gcost_arena arena;
    gcost_buffer keys, infos;
    uint64_t key_count;
    GCOST_LIST(tensor) tensors;
    int64_t data_bytes;
} writer;

static const ggml_type *type_named(const char *name)
{
    const ggml_type *type = types;
    while (strcmp(type->name, name) != 0)
        type++;
    return type;
}

static int64_t bytes_of(const ggml_type *type, int64_t values)
{
    for (const gcost_block_format *each = gcost_block_formats; !type->value_bytes; each++)
        if (each->name && strcmp(each->name, type->name) == 0)
            return values / each->values * each->bytes;
    return values * type->value_bytes;
}

static void put_number(gcost_buffer *out, uint64_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        gcost_buffer_add(out, &(unsigned char){(unsigned char)(value >> 8 * i)}, 1);
}

static void put_text(gcost_buffer *out, const char *text)
{
    put_number(out, strlen(text), 8);
    gcost_buffer_add(out, text, strlen(text));
}

static gcost_buffer *start_key(writer *w, const char *key, int kind)
{
    w->key_count++;
    put_text(&w->keys, key);
    put_number(&w->keys, kind, 4);
    return &w->keys;
}

static void add_size(writer *w, const char *key, int value)
{
    put_number(start_key(w, gcost_arena_printf(&w->arena, "llama.%s", key), UINT32_VALUE), value,
               4);
}

static void add_keys(writer *w, const gcost_suite_decoder *decoder)
{
    const gcost_decoder_shape *shape = decoder->shape;
    const uint32_t epsilon = 0x3727C5AC; /* 1e-5 */
    put_text(start_key(w, "general.architecture", STRING_VALUE), "llama");
    put_text(start_key(w, "tokenizer.ggml.model", STRING_VALUE), "none");
    put_number(start_key(w, "llama.attention.layer_norm_rms_epsilon", FLOAT32_VALUE), epsilon, 4);
    add_size(w, "vocab_size", shape->vocabulary);
    add_size(w, "context_length", CONTEXT);
    add_size(w, "embedding_length", shape->hidden);
    add_size(w, "block_count", decoder->layers);
    add_size(w, "feed_forward_length", decoder->feed_forward);
    add_size(w, "attention.head_count", shape->heads);
    add_size(w, "attention.head_count_kv", shape->kv_heads);
    if (shape->experts) {
        add_size(w, "expert_count", shape->experts);
        add_size(w, "expert_used_count", shape->top_k);
    }
}

/* The innermost size comes first. One of 0 is left out, as is a negative `layer`. */
static void add_tensor(writer *w, int layer, const char *name, const ggml_type *type, int in,
                       int out, int experts)
{
    const int sizes[] = {in, out, experts}, rank = experts ? 3 : out ? 2 : 1;
    const char *block = layer < 0 ? "" : gcost_arena_printf(&w->arena, "blk.%d.", layer);
    put_text(&w->infos,
             gcost_arena_printf(&w->arena, "%s%s%s.weight", block, name, experts ? "_exps" : ""));
    put_number(&w->infos, rank, 4);
    int64_t values = 1;
    for (int i = 0; i < rank; i++) {
        put_number(&w->infos, sizes[i], 8);
        values *= sizes[i];
    }
    put_number(&w->infos, type->id, 4);
    put_number(&w->infos, w->data_bytes, 8);
    const int64_t bytes = (bytes_of(type, values) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    (void)gcost_push(&w->arena, &w->tensors, (tensor){type, bytes});
    w->data_bytes += bytes;
}

static void add_tensors(writer *w, const gcost_suite_decoder *decoder)
{
    const gcost_decoder_shape *shape = decoder->shape;
    const ggml_type *type = type_named(decoder->type);
    const ggml_type *wider = decoder->wider ? type_named(decoder->wider) : type;
    const int hidden = shape->hidden, inner = decoder->feed_forward, experts = shape->experts;
    const int keys = hidden / shape->heads * shape->kv_heads;
    add_tensor(w, -1, "token_embd", type, hidden, shape->vocabulary, 0);
    add_tensor(w, -1, "output_norm", &gains, hidden, 0, 0);
    add_tensor(w, -1, "output", wider, hidden, shape->vocabulary, 0);
    for (int i = 0; i < decoder->layers; i++) {
        add_tensor(w, i, "attn_norm", &gains, hidden, 0, 0);
        add_tensor(w, i, "attn_q", type, hidden, hidden, 0);
        add_tensor(w, i, "attn_k", type, hidden, keys, 0);
        add_tensor(w, i, "attn_v", type, hidden, keys, 0);
        add_tensor(w, i, "attn_output", type, hidden, hidden, 0);
        add_tensor(w, i, "ffn_norm", &gains, hidden, 0, 0);
        if (experts)
            add_tensor(w, i, "ffn_gate_inp", type_named("f32"), hidden, experts, 0);
        add_tensor(w, i, "ffn_gate", type, hidden, inner, experts);
        add_tensor(w, i, "ffn_up", type, hidden, inner, experts);
        add_tensor(w, i, "ffn_down", i % 2 ? type : wider, inner, hidden, experts);
    }
}

/* One run of words is repeated. Its length is a prime, so that no two rows are the same. */
static void write_weights(const tensor *t, uint32_t *seed, FILE *file)
{
    unsigned char run[2 * 16381];
    for (size_t i = 0; i < sizeof run; i += 2) {
        *seed = *seed * 1664525 + 1013904223;
        const unsigned word = (*seed >> 16 & t->type->random) | t->type->fixed;
        run[i] = (unsigned char)word;
        run[i + 1] = (unsigned char)(word >> 8);
    }
    for (int64_t left = t->bytes; left > 0 && !ferror(file); left -= (int64_t)sizeof run)
        (void)fwrite(run, 1, left < (int64_t)sizeof run ? (size_t)left : sizeof run, file);
}

static gcost_status write_file(writer *w, gcost_buffer *head, bool weights, FILE *file,
                               gcost_error *err)
{
    if (w->arena.failed || w->keys.failed || w->infos.failed)
        return gcost_out_of_memory(err);
    gcost_buffer_print(head, "GGUF");
    put_number(head, 3, 4);
    put_number(head, w->tensors.count, 8);
    put_number(head, w->key_count, 8);
    gcost_buffer_add(head, w->keys.data, w->keys.size);
    gcost_buffer_add(head, w->infos.data, w->infos.size);
    while (!head->failed && head->size % ALIGNMENT)
        put_number(head, 0, 1);
    if (head->failed)
        return gcost_out_of_memory(err);
    (void)fwrite(head->data, 1, head->size, file);
    uint32_t seed = 1;
    for (size_t i = 0; weights && i < w->tensors.count; i++)
        write_weights(&w->tensors.at[i], &seed, file);
    if (fflush(file) != 0 || ferror(file) ||
        ftruncate(fileno(file), (off_t)head->size + w->data_bytes) != 0)
        return gcost_fail(err, GCOST_IO, "cannot write a temporary model: %s", strerror(errno));
    return GCOST_OK;
}

gcost_status gcost_write_suite_decoder(const gcost_suite_decoder *decoder, bool weights, FILE *file,
                                       gcost_error *err)
{
    writer w = {0};
    gcost_buffer head = {0};
    add_keys(&w, decoder);
    add_tensors(&w, decoder);
    const gcost_status status = write_file(&w, &head, weights, file, err);
    free(head.data);
    free(w.keys.data);
    free(w.infos.data);
    gcost_arena_free(&w.arena);
    return status;
}

gcost_status gcost_open_suite_decoder(const char *name, gcost_model **model, gcost_error *err)
{
    size_t at = 0;
    while (at < gcost_suite_decoder_count && strcmp(gcost_suite_decoders[at].name, name) != 0)
        at++;
    if (at == gcost_suite_decoder_count)
        return gcost_fail(err, GCOST_BAD_OPTION, "the suite has no model '%.60s'", name);
    FILE *file = NULL;
    GCOST_TRY(gcost_temporary_file(&file, err));
    gcost_status status = gcost_write_suite_decoder(&gcost_suite_decoders[at], false, file, err);
    const gcost_source source = {.fd = fileno(file), .size = lseek(fileno(file), 0, SEEK_END)};
    if (status == GCOST_OK)
        status = gcost_parse(&source, name, model, err);
    (void)fclose(file);
    return status;
}
