/* Reads `quantization_config`. The layouts are those of transformers' utils/quantization_config.py
 * and of the libraries that it names. A scale that a whole tensor shares is not counted. */
#include "parser/config/storage.h"

#include <inttypes.h>

enum { HALF_BYTES = 2, FLOAT_BYTES = 4 };

static gcost_storage in_blocks(gcost_config *c, gcost_dtype dtype, int64_t values, int64_t bytes)
{
    const gcost_block_format format = {dtype, values, bytes};
    return (gcost_storage){gcost_arena_copy(&c->model->arena, &format, 1, sizeof format)};
}

static gcost_storage named(gcost_block_name name)
{
    return (gcost_storage){&gcost_block_formats[name]};
}

/* Each group, or else each row, has a 16-bit scale and perhaps a zero point as wide as a code. */
static gcost_storage integers(gcost_config *c, int64_t bits, int64_t group, bool zero_points)
{
    if (bits > 8) {
        gcost_config_refuse(c, "its weights are quantized to %" PRId64 " bits", bits);
        return (gcost_storage){0};
    }
    const gcost_dtype dtype = bits == 8 ? GCOST_INT8 : gcost_code_dtype(bits);
    c->description->quantized_group = group;
    if (group && zero_points) /* eight groups' zero points fill whole bytes */
        return in_blocks(c, dtype, 8 * group, group * bits + 8 * HALF_BYTES + bits);
    if (group)
        return in_blocks(c, dtype, 8 * group, group * bits + 8 * HALF_BYTES);
    gcost_storage stored = in_blocks(c, dtype, 8, bits);
    stored.row_bytes = HALF_BYTES + zero_points;
    return stored;
}

/* 0 for a group of -1, which is a whole row. */
static int64_t group_size(gcost_config *c, const char *key)
{
    return json_integer_value(gcost_key(c, key)) == -1 ? 0 : gcost_key_count(c, key, 128);
}

static gcost_storage fp8_blocks(gcost_config *c, const char *key)
{
    int64_t block[2];
    gcost_key_pair(c, key, 128, block);
    c->description->quantized_group = block[1];
    return in_blocks(c, GCOST_FLOAT8_E4M3FN, block[0] * block[1],
                     block[0] * block[1] + FLOAT_BYTES);
}

static void fp8(gcost_config *c, gcost_quantization *q)
{
    q->stored = gcost_key(c, "weight_block_size") ? fp8_blocks(c, "weight_block_size")
                                                  : named(GCOST_BLOCK_FP8);
    c->description->quantized_activations = GCOST_FLOAT8_E4M3FN;
}

static void fbgemm_fp8(gcost_config *c, gcost_quantization *q)
{
    fp8(c, q);
    q->stored.row_bytes = FLOAT_BYTES;
}

static void gptq(gcost_config *c, gcost_quantization *q)
{
    gcost_refuse_key(c, "dynamic");
    gcost_read_module_set(c, "modules_in_block_to_quantize", &q->chosen);
    q->stored = integers(c, gcost_key_count(c, "bits", 0), group_size(c, "group_size"), true);
    q->logits = gcost_key_flag(c, "lm_head", false);
}

static void awq(gcost_config *c, gcost_quantization *q)
{
    q->stored =
        integers(c, gcost_key_count(c, "bits|w_bit", 4), group_size(c, "group_size|q_group_size"),
                 gcost_key_flag(c, "zero_point", true));
}

/* Blocks of 64 have a 32-bit scale. Quantized again, each scale is a byte, and 256 share another.
 */
static void bitsandbytes(gcost_config *c, gcost_quantization *q)
{
    enum { BLOCK = 64, SCALES = 256 };
    if (gcost_key_flag(c, "load_in_8bit|_load_in_8bit", false)) {
        q->stored = named(GCOST_BLOCK_INT8);
        q->stored.row_bytes = FLOAT_BYTES;
        c->description->quantized_activations = GCOST_INT8;
    } else if (!gcost_key_flag(c, "load_in_4bit|_load_in_4bit", false)) {
        c->description->quantization = NULL;
    } else if (gcost_key_flag(c, "bnb_4bit_use_double_quant", false)) {
        q->stored =
            in_blocks(c, GCOST_UINT4, SCALES * BLOCK, SCALES * (BLOCK / 2 + 1) + FLOAT_BYTES);
    } else {
        q->stored = in_blocks(c, GCOST_UINT4, BLOCK, BLOCK / 2 + FLOAT_BYTES);
    }
}

static void mxfp4(gcost_config *c, gcost_quantization *q)
{
    (void)c;
    q->stored = named(GCOST_BLOCK_MXFP4);
    q->experts_only = true;
}

/* These two read one of compressed-tensors' schemes, which is c->json. */
static gcost_dtype scheme_dtype(gcost_config *c)
{
    const int64_t bits = gcost_key_count(c, "num_bits", 8);
    if (!c->json || bits > 8)
        return GCOST_NO_DTYPE;
    if (gcost_is_one_of(gcost_key_text(c, "type", "int"), "float"))
        return bits == 4 ? GCOST_FLOAT4_E2M1FN : GCOST_FLOAT8_E4M3FN;
    return bits == 8 ? GCOST_INT8 : gcost_code_dtype(bits);
}

static gcost_storage scheme_storage(gcost_config *c)
{
    const gcost_dtype dtype = scheme_dtype(c);
    const char *strategy = gcost_key_text(c, "strategy", "tensor");
    const int64_t group = gcost_key(c, "group_size") ? group_size(c, "group_size") : 0;
    if (dtype == GCOST_FLOAT4_E2M1FN)
        return named(group == 32 ? GCOST_BLOCK_MXFP4 : GCOST_BLOCK_NVFP4);
    if (dtype != GCOST_FLOAT8_E4M3FN)
        return integers(c, gcost_key_count(c, "num_bits", 8), group,
                        !gcost_key_flag(c, "symmetric", true));
    if (gcost_is_one_of(strategy, "block"))
        return fp8_blocks(c, "block_structure");
    if (group) /* with a scale of one byte, as MXFP8 has */
        return in_blocks(c, dtype, group, group + 1);
    return (gcost_storage){&gcost_block_formats[GCOST_BLOCK_FP8],
                           gcost_is_one_of(strategy, "channel") ? HALF_BYTES : 0};
}

static void compressed_tensors(gcost_config *c, gcost_quantization *q)
{
    const json_t *own = c->json, *groups = gcost_key_object(c, "config_groups");
    c->json = gcost_key_object(c, "sparsity_config");
    if (!gcost_is_one_of(gcost_key_text(c, "format", "dense"), "dense"))
        gcost_config_refuse(c, "its weights are stored in a sparse format");
    if (json_object_size(groups) > 1)
        gcost_config_refuse(c, "its quantization has several 'config_groups'");
    const json_t *group = json_object_iter_value(json_object_iter((json_t *)groups));
    c->json = group;
    gcost_read_module_set(c, "targets", &q->chosen);
    if (gcost_module_set_has(&q->chosen, "Linear"))
        q->chosen = (gcost_module_set){0};
    c->json = gcost_key_object(c, "weights");
    if (c->json)
        q->stored = scheme_storage(c);
    c->json = json_object_get(group, "input_activations");
    c->description->quantized_activations =
        json_is_object(c->json) ? scheme_dtype(c) : GCOST_NO_DTYPE;
    c->json = own;
    q->logits = true;
}

static void modelopt(gcost_config *c, gcost_quantization *q)
{
    const char *algorithm = gcost_key_text(c, "quant_algo", "");
    if (gcost_is_one_of(algorithm, "FP8|NVFP4"))
        q->stored = named(*algorithm == 'F' ? GCOST_BLOCK_FP8 : GCOST_BLOCK_NVFP4);
    else
        gcost_config_refuse(c, "the quantization algorithm '%s' is not supported", algorithm);
    c->description->quantized_activations =
        q->stored.format ? q->stored.format->dtype : GCOST_NO_DTYPE;
}

static void read_method(gcost_config *c, gcost_quantization *q)
{
    static const struct {
        const char *name;
        void (*read)(gcost_config *c, gcost_quantization *q);
    } methods[] = {{"fp8", fp8},
                   {"fbgemm_fp8", fbgemm_fp8},
                   {"gptq", gptq},
                   {"awq", awq},
                   {"bitsandbytes", bitsandbytes},
                   {"mxfp4", mxfp4},
                   {"modelopt", modelopt},
                   {"compressed-tensors", compressed_tensors}};
    const char *name = c->description->quantization = gcost_key_text(
        c, "quant_method", gcost_key(c, "load_in_4bit|load_in_8bit") ? "bitsandbytes" : "");
    for (size_t i = 0; i < GCOST_COUNT_OF(methods); i++) {
        if (gcost_is_one_of(name, methods[i].name)) {
            methods[i].read(c, q);
            return;
        }
    }
    if (*name)
        gcost_config_refuse(c, "the quantization method '%s' is not supported", name);
    else
        gcost_config_refuse(c, "its quantization has no 'quant_method'");
}

gcost_quantization gcost_read_quantization(gcost_config *c)
{
    static const char key[] = "quantization_config|compression_config|quantization";
    static const char *const skipping[] = {"modules_to_not_convert", "llm_int8_skip_modules",
                                           "ignored_layers", "ignore", "exclude_modules"};
    gcost_quantization q = {0};
    const json_t *own = c->json;
    if (!gcost_key(c, key))
        c->json = c->whole;
    c->json = gcost_key_object(c, key);
    if (json_object_size(c->json)) {
        for (size_t i = 0; i < GCOST_COUNT_OF(skipping); i++)
            gcost_read_module_set(c, skipping[i], &q.skipped);
        read_method(c, &q);
        c->description->quantized_weights = q.stored.format;
        c->json = gcost_key(c, "kv_cache_scheme");
        c->description->quantized_cache =
            json_is_object(c->json) ? scheme_dtype(c) : GCOST_NO_DTYPE;
    }
    c->json = own;
    return q;
}
