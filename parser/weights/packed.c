/* The layouts in which quantizers save a weight. Shapes alone tell them apart, so that a file needs
 * no config beside it. A packed weight of any other layout is uncounted. */
#include "parser/weights/names.h"
#include "parser/weights/readers.h"

#include <stdio.h>
#include <string.h>

/* Only a tensor without data can be larger. Below this, no product or sum here overflows. */
#define MOST_BYTES (INT64_C(1) << 56)

typedef struct {
    gcost_listing *listing;
    const json_t *config;
    gcost_listed *tensor;
    const char *leaf;
    int module_length; /* of the name before the leaf, with its dot */
} weight;

/* What a layout finds. */
typedef struct {
    const char *name; /* NULL where the dtype says it all */
    gcost_dtype dtype;
    size_t rank;
    int64_t dims[GCOST_MAX_RANK];
} unpacked;

/* The tensor named as the first `length` bytes of the weight's name, and then `ending`. */
static gcost_listed *relative(const weight *w, size_t length, const char *ending)
{
    char name[GCOST_MAX_TENSOR_NAME_BYTES + 64];
    (void)snprintf(name, sizeof name, "%.*s%s", (int)length, w->tensor->name, ending);
    return gcost_listed_tensor(w->listing, name);
}

static gcost_listed *sibling(const weight *w, const char *leaf)
{
    return relative(w, (size_t)w->module_length, leaf);
}

static gcost_listed *suffixed(const weight *w, const char *ending)
{
    return relative(w, strlen(w->tensor->name), ending);
}

static bool is_matrix(const gcost_listed *tensor)
{
    return tensor && tensor->rank == 2 && tensor->values > 0;
}

static int64_t last_dim(const gcost_listed *tensor)
{
    return tensor->rank ? tensor->dims[tensor->rank - 1] : 1;
}

static unpacked same_shape(const gcost_listed *tensor)
{
    unpacked out = {NULL, tensor->dtype, tensor->rank};
    for (size_t i = 0; i < tensor->rank; i++)
        out.dims[i] = tensor->dims[i];
    return out;
}

/* Integer codes, of as many bits as the tensor's bytes leave for each of rows x columns. */
static bool as_codes(const gcost_listed *tensor, int64_t rows, int64_t columns, unpacked *out)
{
    static const char *const names[] = {NULL,   "int1", "int2", "int3", "int4",
                                        "int5", "int6", "int7", "int8"};
    int64_t values = 0;
    if (rows < 1 || columns < 1 || __builtin_mul_overflow(rows, columns, &values))
        return false;
    const int64_t bits = tensor->bytes * 8 / values;
    if (bits < 1 || bits > 8)
        return false;
    *out = (unpacked){names[bits], gcost_code_dtype(bits), 2, {rows, columns}};
    return true;
}

/* Layouts of `qweight`, with `scales` and `qzeros`, for g groups of 32-bit words:
 *   AutoGPTQ       [in * bits / 32, out]  [g, out]      [g, out * bits / 32]
 *   AWQ GEMM       [in, out / 8]          [g, out]      [g, out / 8]
 *   AWQ GEMV       [out, in / 8]          [out, 8 * z]  [out, z]
 *   AWQ GEMV fast  [out / 4, in] of int16 [g', out] */
static bool gptq_or_awq(const weight *w, unpacked *out)
{
    const gcost_listed *codes = w->tensor, *scales = sibling(w, "scales"),
                       *zeros = sibling(w, "qzeros");
    if (strcmp(w->leaf, "qweight") != 0 || !is_matrix(codes) || !is_matrix(scales))
        return false;
    const int64_t rows = codes->dims[0], columns = codes->dims[1], outputs = scales->dims[1],
                  word = gcost_dtype_bits(codes->dtype);
    if (word == 16 && outputs == 4 * rows && outputs != columns)
        return as_codes(codes, outputs, columns, out);
    if (!is_matrix(zeros) || zeros->dtype != codes->dtype || zeros->dims[0] != scales->dims[0])
        return false;
    const int64_t bits = word * zeros->dims[1] / outputs;
    if (!bits)
        return false;
    if (rows == scales->dims[0] && columns != outputs)
        return as_codes(codes, rows, columns * word / bits, out);
    if (columns == outputs)
        return as_codes(codes, outputs, rows * word / bits, out);
    return columns == zeros->dims[1] && as_codes(codes, outputs, rows, out);
}

/* compressed-tensors' pack-quantized: `weight_packed` of int32, with its shape in `weight_shape`.
 */
static bool pack_quantized(const weight *w, unpacked *out)
{
    const gcost_listed *holder = sibling(w, "weight_shape");
    const gcost_metadatum *shape = holder ? gcost_listed_metadatum(w->listing, holder->name) : NULL;
    return strcmp(w->leaf, "weight_packed") == 0 && w->tensor->dtype == GCOST_INT32 && shape &&
           shape->numbers && shape->count == 2 &&
           as_codes(w->tensor, shape->numbers[0].integer, shape->numbers[1].integer, out);
}

/* MLX: `weight` of uint32 with `scales` [out, in / group]. Only the config gives the group. */
static bool mlx(const weight *w, unpacked *out)
{
    const gcost_listed *scales = sibling(w, "scales");
    const json_t *all = json_object_get(w->config, "quantization"),
                 *own = json_object_getn(all, w->tensor->name,
                                         (size_t)(w->module_length - (w->module_length > 0)));
    const int64_t group =
        json_integer_value(json_object_get(json_is_object(own) ? own : all, "group_size"));
    if (w->tensor->dtype != GCOST_UINT32 || !scales || group < 1 || w->tensor->rank < 2 ||
        !as_codes(w->tensor, scales->values, group, out) ||
        scales->values / last_dim(scales) != w->tensor->values / last_dim(w->tensor))
        return false;
    unpacked whole = same_shape(w->tensor);
    whole.name = out->name;
    whole.dtype = out->dtype;
    whole.dims[whole.rank - 1] = last_dim(scales) * group;
    *out = whole;
    return true;
}

/* bitsandbytes' 4 bits: flat, two values to a byte, in storage of any type. */
static bool bitsandbytes(const weight *w, unpacked *out)
{
    const bool nf4 = suffixed(w, ".quant_state.bitsandbytes__nf4");
    *out = (unpacked){nf4 ? "nf4" : "fp4", GCOST_UINT4, 1, {2 * w->tensor->bytes}};
    return nf4 || suffixed(w, ".quant_state.bitsandbytes__fp4");
}

/* gpt-oss: NAME_blocks [..., blocks, 16] beside NAME_scales [..., blocks], 32 values to a block. */
static gcost_listed *scales_of_blocks(const weight *w)
{
    return gcost_ends_with(w->leaf, "blocks")
               ? relative(w, strlen(w->tensor->name) - strlen("blocks"), "scales")
               : NULL;
}

static bool mxfp4_blocks(const weight *w, unpacked *out)
{
    const gcost_listed *codes = w->tensor, *scales = scales_of_blocks(w);
    if (!scales || codes->dtype != GCOST_UINT8 || codes->rank < 2 || last_dim(codes) != 16 ||
        scales->values != codes->values / 16)
        return false;
    *out = same_shape(codes);
    out->name = "mxfp4";
    out->dtype = GCOST_FLOAT4_E2M1FN;
    out->dims[--out->rank - 1] *= 32;
    return true;
}

static const gcost_listed *scale_of(const weight *w)
{
    const gcost_listed *scale = NULL;
    for (const char *const *ending = GCOST_NAMES("_scale", "_scale_inv", "_scales", ".absmax");
         *ending && !scale; ending++)
        scale = suffixed(w, *ending);
    for (const char *const *leaf =
             GCOST_NAMES("weight_scale", "SCB", "scales", "scale", "scale_weight");
         *leaf && !scale && gcost_is_among(w->leaf, GCOST_NAMES("weight", "weight_packed")); leaf++)
        scale = sibling(w, *leaf);
    return scale == w->tensor ? NULL : scale;
}

/* Two values to a byte. NVFP4 has an E4M3 scale for each 16 values, and MXFP4 a power of two for
 * each 32. So ModelOpt, compressed-tensors and Quark save them. */
static bool float4_pairs(const weight *w, unpacked *out)
{
    const gcost_listed *codes = w->tensor, *scale = scale_of(w);
    if (!scale || codes->rank < 2 || (codes->dtype != GCOST_UINT8 && codes->dtype != GCOST_INT8))
        return false;
    const bool nvfp4 = scale->dtype == GCOST_FLOAT8_E4M3FN;
    if (gcost_dtype_bits(scale->dtype) != 8 || scale->values > codes->values ||
        codes->values != scale->values * (nvfp4 ? 8 : 16))
        return false;
    *out = same_shape(codes);
    out->name = nvfp4 ? "nvfp4" : "mxfp4";
    out->dtype = GCOST_FLOAT4_E2M1FN;
    out->dims[out->rank - 1] *= 2;
    return true;
}

/* FP8, or int8 as LLM.int8() and SmoothQuant have it. */
static bool scaled_values(const weight *w, unpacked *out)
{
    const gcost_dtype dtype = w->tensor->dtype;
    *out = same_shape(w->tensor);
    return (dtype == GCOST_INT8 || (gcost_dtype_is_float(dtype) && gcost_dtype_bits(dtype) <= 8)) &&
           w->tensor->rank >= 2 && !gcost_ends_with(w->leaf, "_packed") && scale_of(w);
}

static void claim(const weight *w, gcost_listed *helper)
{
    if (!helper || helper == w->tensor || helper->role > GCOST_LISTED_BUFFER || helper->format ||
        helper->bytes > MOST_BYTES)
        return;
    helper->role = GCOST_LISTED_SCALE;
    w->tensor->scale_bytes += helper->bytes;
}

static void claim_helpers(const weight *w)
{
    static const char *const endings[] = {"_scale",
                                          "_scale_inv",
                                          "_scale_2",
                                          "_scales",
                                          "_activation_scale",
                                          ".absmax",
                                          ".quant_map",
                                          ".nested_absmax",
                                          ".nested_quant_map",
                                          ".quant_state.bitsandbytes__nf4",
                                          ".quant_state.bitsandbytes__fp4"},
                             *const leaves[] = {"scales",
                                                "qzeros",
                                                "zeros",
                                                "scaled_zeros",
                                                "g_idx",
                                                "biases",
                                                "SCB",
                                                "weight_format",
                                                "weight_shape",
                                                "weight_scale",
                                                "weight_g_idx",
                                                "weight_zero_point",
                                                "weight_global_scale",
                                                "input_scale",
                                                "input_global_scale",
                                                "input_zero_point",
                                                "activation_scale",
                                                "output_scale",
                                                "pre_quant_scale",
                                                "scale",
                                                "zero",
                                                "scale_weight",
                                                "scale_input"};
    for (size_t i = 0; i < GCOST_COUNT_OF(endings); i++)
        claim(w, suffixed(w, endings[i]));
    for (size_t i = 0; i < GCOST_COUNT_OF(leaves); i++)
        claim(w, sibling(w, leaves[i]));
    claim(w, scales_of_blocks(w));
}

/* The name that the layer's plain weight has. */
static const char *plain_name(const weight *w)
{
    const char *name = w->tensor->name;
    gcost_arena *arena = &w->listing->arena;
    if (gcost_is_among(w->leaf, GCOST_NAMES("qweight", "weight_packed")))
        return gcost_arena_printf(arena, "%.*sweight", w->module_length, name);
    if (scales_of_blocks(w) && strlen(name) > strlen("_blocks"))
        return gcost_arena_text(arena, name, strlen(name) - strlen("_blocks"));
    return name;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static void restate(const weight *w, const unpacked *as, gcost_interner *formats)
{
    gcost_listed *tensor = w->tensor;
    gcost_arena *arena = &w->listing->arena;
    claim_helpers(w);
    const char *name = plain_name(w);
    if (name != tensor->name && gcost_index_tensor(w->listing, name, tensor) == tensor)
        tensor->name = name;
    if (as->name)
        tensor->dims = gcost_arena_copy(arena, as->dims, as->rank, sizeof *as->dims);
    tensor->rank = as->rank;
    tensor->dtype = as->dtype;
    tensor->values = 1;
    for (size_t i = 0; i < as->rank; i++)
        tensor->values *= as->dims[i];
    const int64_t bytes = tensor->bytes + tensor->scale_bytes,
                  blocks = common_divisor(tensor->values, bytes);
    gcost_block_format format;
    memset(&format, 0, sizeof format); /* its padding is compared too */
    format.dtype = as->dtype;
    format.values = tensor->values / blocks;
    format.bytes = bytes / blocks;
    format.name = as->name;
    tensor->format = gcost_intern(&w->listing->model->arena, formats, &format, sizeof format);
    arena->failed |= !tensor->format;
}

/* As HQQ, EXL2, EXL3, AQLM, BitNet, Marlin, QuIP# and Quanto save theirs. */
static bool is_packed_otherwise(const weight *w)
{
    return gcost_dtype_is_integer(w->tensor->dtype) && w->tensor->rank >= 2 &&
           (gcost_is_among(w->leaf,
                           GCOST_NAMES("qweight", "weight_packed", "W_q", "q_weight", "trellis",
                                       "codes", "B", "Qidxs", "_weight_qdata")) ||
            gcost_ends_with(w->tensor->name, "._data._data") || scale_of(w));
}

void gcost_unpack_listing(gcost_listing *listing, const json_t *config)
{
    static bool (*const layouts[])(const weight *, unpacked *) = {
        bitsandbytes, gptq_or_awq, pack_quantized, mlx, mxfp4_blocks, float4_pairs, scaled_values};
    gcost_interner formats = {0};
    for (size_t i = 0; i < listing->tensors.count && !listing->arena.failed; i++) {
        gcost_listed *tensor = listing->tensors.at[i];
        if (tensor->role > GCOST_LISTED_BUFFER || !tensor->values || tensor->format ||
            tensor->bytes > MOST_BYTES)
            continue;
        const char *leaf = gcost_leaf_name(tensor->name);
        const weight w = {listing, config, tensor, leaf, (int)(leaf - tensor->name)};
        unpacked as;
        size_t layout = 0;
        while (layout < GCOST_COUNT_OF(layouts) && !layouts[layout](&w, &as))
            layout++;
        if (layout < GCOST_COUNT_OF(layouts))
            restate(&w, &as, &formats);
        else if ((tensor->uncounted = is_packed_otherwise(&w)))
            claim_helpers(&w);
        /* A quantizer registers its weight as a buffer, since it can have no gradient. */
        if (tensor->format || tensor->uncounted)
            tensor->role = GCOST_LISTED_PARAMETER;
    }
}
