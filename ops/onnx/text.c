/* Operators that decode an input before the network proper: text, n-grams and encoded images. */
#include "ops/onnx/families.h"

/* Stop words are dropped, but one empty string remains if they all are. */
static gcost_status normalizer_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 1, 2, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    const gcost_attribute *stop_words = gcost_attr(node, "stopwords");
    gcost_dim *words = &gcost_edit_shape(node->out[0])->dim[node->out[0]->shape->rank - 1];
    if (stop_words && stop_words->count)
        *words = gcost_at_most(gcost_max(*words, gcost_exact(1)));
    return GCOST_OK;
}

static gcost_status string_split_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    const int64_t splits = gcost_attr_int(node, "maxsplit", -1);
    const gcost_dim parts =
        splits < 0 ? gcost_unknown() : gcost_at_most(gcost_plus(gcost_exact(splits), 1));
    const bool empty = gcost_dim_is(gcost_elements(node->in[0]), 0);
    gcost_shape_append(gcost_edit_shape(node->out[0]), empty ? gcost_exact(0) : parts);
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, node->in[0]->shape);
    return GCOST_OK;
}

/* One count for each place that `ngram_indexes` names. */
static gcost_status tf_idf_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 1, 2, "the input", err));
    const gcost_attribute *places = gcost_attr(node, "ngram_indexes");
    if (!places || !places->ints)
        return gcost_bad_model(err, "needs the attribute 'ngram_indexes'");
    int64_t last = -1;
    for (size_t i = 0; i < places->count; i++)
        last = places->ints[i] > last ? places->ints[i] : last;
    gcost_tensor *out = node->out[0];
    gcost_set_type(out, GCOST_FLOAT32, node->in[0]->shape);
    gcost_edit_shape(out)->dim[out->shape->rank - 1] = gcost_plus(gcost_exact(last), 1);
    return GCOST_OK;
}

static gcost_status image_decoder_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const int channels = gcost_onnx_attr_is(node, "pixel_format", "Grayscale") ? 1 : 3;
    gcost_set_type(node->out[0], GCOST_UINT8,
                   &GCOST_SHAPE(gcost_unknown(), gcost_unknown(), gcost_exact(channels)));
    return GCOST_OK;
}

#define DECODER(op, rule)                                                                          \
    {                                                                                              \
        .name = (op), .inputs = {1, 1}, .shape = (rule), .work = gcost_copy_work,                  \
        .traits = GCOST_SEQUENTIAL                                                                 \
    }

const gcost_op gcost_onnx_text_ops[] = {
    DECODER("ImageDecoder", image_decoder_shape),
    DECODER("StringNormalizer", normalizer_shape),
    DECODER("StringSplit", string_split_shape),
    DECODER("TfIdfVectorizer", tf_idf_shape),
    {0},
};
