/* The facts are those of PyTorch 2.10's tools/autograd/derivatives.yaml and FunctionsManual.cpp. An
 * ONNX operator has the rule of the PyTorch operator that is exported as it. */
#include "ops/training/rules.h"

#include <string.h>

enum {
    INPUTS = GCOST_SAVES_INPUTS,
    RESULT = GCOST_SAVES_RESULT,
    INDICES = GCOST_SAVES_INDICES,
    ANY_CLASS = -1
};

static const struct {
    int work; /* the class of work that the row is for */
    gcost_gradient_rule rule;
    const char *names; /* each between spaces */
} rows[] = {
    {ANY_CLASS, {GCOST_DETACHES}, " detach detach_copy data fill zero "},
    {ANY_CLASS, {GCOST_DROPS}, " dropout native_dropout alpha_dropout Dropout "},
    {ANY_CLASS, {GCOST_DROPS_CHANNELS}, " feature_dropout feature_alpha_dropout "},
    {ANY_CLASS, {GCOST_CLASSIFIES}, " cross_entropy_loss SoftmaxCrossEntropyLoss "},
    {ANY_CLASS,
     {GCOST_NORMALIZES_BATCH, INPUTS},
     " batch_norm native_batch_norm cudnn_batch_norm _native_batch_norm_legit"
     " _native_batch_norm_legit_no_training _native_batch_norm_legit_functional"
     " _batch_norm_no_update BatchNormalization "},
    {ANY_CLASS,
     {GCOST_NO_GRADIENT_RULE},
     " cholesky det Det inverse linalg_cholesky linalg_cholesky_ex linalg_det linalg_eigh"
     " linalg_eigvalsh linalg_inv linalg_inv_ex linalg_pinv linalg_qr linalg_slogdet linalg_solve"
     " linalg_solve_triangular linalg_svd linalg_svdvals logdet pinverse slogdet "},
    {ANY_CLASS,
     {GCOST_MAPS, GCOST_SAVES_MASK, 1},
     " fake_quantize_per_channel_affine fake_quantize_per_channel_affine_cachemask"
     " fake_quantize_per_tensor_affine fake_quantize_per_tensor_affine_cachemask"
     " _fake_quantize_per_tensor_affine_cachemask_tensor_qparams fused_moving_avg_obs_fake_quant"
     " fake_quant_per_channel "},
    {ANY_CLASS,
     {GCOST_PASSES},
     " add clone contiguous copy flatten ravel reshape reshape_as to type_as _to_copy"
     " convert_element_type lift_fresh_copy Add Cast CastLike Expand Sum BiasAdd "},
    {ANY_CLASS,
     {GCOST_JOINS},
     " cat concat concatenate stack hstack vstack dstack row_stack column_stack Concat"
     " ConcatFromSequence "},
    {ANY_CLASS, {GCOST_SCATTERS, INDICES}, " sort topk kthvalue cummax cummin TopK "},
    {ANY_CLASS,
     {GCOST_SPREADS, 0, 1},
     " upsample_bicubic2d upsample_bilinear2d upsample_linear1d upsample_nearest1d"
     " upsample_nearest2d upsample_nearest3d upsample_trilinear3d _upsample_bicubic2d_aa"
     " _upsample_bilinear2d_aa _upsample_nearest_exact1d _upsample_nearest_exact2d"
     " _upsample_nearest_exact3d __interpolate Resize Upsample mean ReduceMean GlobalAveragePool"
     " tril triu Trilu index_add index_copy index_fill index_put _index_put_impl _unsafe_index_put"
     " scatter scatter_add masked_scatter select_scatter slice_scatter ScatterElements ScatterND"
     " fft_fft fft_fft2 fft_fftn fft_ifft fft_ifft2 fft_ifftn fft_irfft fft_irfft2 fft_irfftn"
     " fft_rfft fft_rfft2 fft_rfftn _fft_c2c _fft_c2r _fft_r2c stft DFT STFT "},
    {ANY_CLASS, {GCOST_SPREADS, 0, 3}, " cumsum CumSum "},
    {ANY_CLASS, {GCOST_SPREADS, INPUTS | RESULT, 4}, " cumprod logcumsumexp CumProd "},
    {ANY_CLASS,
     {GCOST_SPREADS, INPUTS, 1},
     " glu reflection_pad1d reflection_pad2d reflection_pad3d replication_pad1d replication_pad2d"
     " replication_pad3d mse_loss smooth_l1_loss huber_loss binary_cross_entropy "},
    {ANY_CLASS,
     {GCOST_SCATTERS, INPUTS},
     " gather take_along_dim grid_sampler grid_sampler_2d grid_sampler_3d nll_loss nll_loss_nd"
     " nll_loss_forward GatherElements GridSample NegativeLogLikelihoodLoss "},
    {ANY_CLASS,
     {GCOST_SPREADS, INPUTS | INDICES, 1},
     " max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices"
     " max_pool3d_with_indices adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d"
     " fractional_max_pool2d fractional_max_pool3d MaxPool GlobalMaxPool "},

    {GCOST_WORK_VIEW,
     {GCOST_PERMUTES},
     " permute transpose t swapaxes swapdims movedim moveaxis numpy_T mT mH adjoint "},

    {GCOST_WORK_ELEMENTWISE, {GCOST_SUBTRACTS}, " sub subtract Sub "},
    {GCOST_WORK_ELEMENTWISE, {GCOST_MULTIPLIES}, " mul multiply outer ger Mul "},
    {GCOST_WORK_ELEMENTWISE, {GCOST_DIVIDES}, " div divide true_divide Div "},
    {GCOST_WORK_ELEMENTWISE,
     {GCOST_MAPS, 0, 1},
     " neg negative rsub masked_fill where floor ceil round trunc sign deg2rad rad2deg frac Neg"
     " Where Floor Ceil Round Sign Mean RotaryEmbedding "},
    {GCOST_WORK_ELEMENTWISE,
     {GCOST_MAPS, RESULT, 1},
     " relu sigmoid special_expit tanh exp Relu Sigmoid Tanh Exp "},
    {GCOST_WORK_ELEMENTWISE, {GCOST_MAPS, RESULT, 2}, " sqrt exp2 expm1 Sqrt "},
    {GCOST_WORK_ELEMENTWISE, {GCOST_MAPS, RESULT, 3}, " rsqrt reciprocal tan Reciprocal Tan "},
    {GCOST_WORK_ELEMENTWISE,
     {GCOST_MAPS, INPUTS | GCOST_SAVES_RESULT_IN_PLACE, 1},
     " leaky_relu elu celu selu rrelu "},
    {GCOST_WORK_ELEMENTWISE, {GCOST_MAPS, INPUTS, 2}, " abs sin clamp clip Abs Sin "},
    {GCOST_WORK_ELEMENTWISE, {GCOST_MAPS, INPUTS, 3}, " pow square cos Pow Cos "},
    {GCOST_WORK_ELEMENTWISE, {GCOST_MAPS, INPUTS, 5}, " erf erfc Erf "},

    {GCOST_WORK_NORM, {GCOST_NORMALIZES_RMS, INPUTS}, " rms_norm "},

    {GCOST_WORK_REDUCE, {GCOST_JOINS}, " sum ReduceSum "},
    {GCOST_WORK_REDUCE, {GCOST_SCATTERS, INDICES}, " max min median mode "},
    {GCOST_WORK_REDUCE,
     {GCOST_SPREADS, 0, 1},
     " adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d"
     " _adaptive_avg_pool3d "},
};

static gcost_gradient_rule rule_of_map(const gcost_work *work)
{
    if (work->traits & (GCOST_SUM | GCOST_CAST) || gcost_dim_is(work->other_flops, 0))
        return (gcost_gradient_rule){GCOST_PASSES};
    return (gcost_gradient_rule){GCOST_MAPS, INPUTS, 1};
}

gcost_gradient_rule gcost_rule_of_class(const gcost_work *work)
{
    if (work->traits & GCOST_SCAN) /* the fused kernels compute the states again */
        return (gcost_gradient_rule){GCOST_ATTENDS, INPUTS};
    if (work->traits & (GCOST_SEQUENTIAL | GCOST_QUANTIZATION))
        return (gcost_gradient_rule){GCOST_NO_GRADIENT_RULE};
    switch (work->kind) {
    case GCOST_WORK_VIEW:
        return (gcost_gradient_rule){GCOST_RESHAPES};
    case GCOST_WORK_MATMUL:
        return (gcost_gradient_rule){GCOST_CONTRACTS_FACTORS};
    case GCOST_WORK_CONV: /* it saves both factors, whichever gradient is needed */
        return (gcost_gradient_rule){GCOST_CONTRACTS_FACTORS, INPUTS};
    case GCOST_WORK_ATTENTION:
        return (gcost_gradient_rule){GCOST_ATTENDS, INPUTS | RESULT};
    case GCOST_WORK_RECURRENT:
        return (gcost_gradient_rule){GCOST_RECURS, INPUTS | RESULT};
    case GCOST_WORK_NORM:
        return (gcost_gradient_rule){GCOST_NORMALIZES,
                                     work->traits & GCOST_SOFTMAX ? RESULT : INPUTS};
    case GCOST_WORK_REDUCE:
        return (gcost_gradient_rule){GCOST_SPREADS, INPUTS | RESULT, 2};
    case GCOST_WORK_POOL:
        return (gcost_gradient_rule){GCOST_SPREADS, INPUTS, 1};
    case GCOST_WORK_ELEMENTWISE:
        return rule_of_map(work);
    case GCOST_WORK_GATHER:
        return (gcost_gradient_rule){GCOST_SCATTERS};
    case GCOST_WORK_COPY:
        return (gcost_gradient_rule){work->traits & GCOST_CONCAT ? GCOST_JOINS : GCOST_SPREADS, 0,
                                     1};
    }
    return (gcost_gradient_rule){GCOST_NO_GRADIENT_RULE};
}

static bool lists(const char *names, const char *name, size_t length)
{
    for (; length && (names = strchr(names, ' ')); names++)
        if (strncmp(names + 1, name, length) == 0 && names[1 + length] == ' ')
            return true;
    return false;
}

/* A view that is listed for the copy that it may make, such as reshape, is still a view. */
static bool holds_for_view(gcost_gradient_kind kind)
{
    return kind == GCOST_DETACHES || kind == GCOST_DROPS || kind == GCOST_DROPS_CHANNELS ||
           kind == GCOST_PERMUTES;
}

gcost_gradient_rule gcost_rule_of_operator(const gcost_operator *op, const gcost_work *work)
{
    size_t length = strlen(op->name);
    length -= length > 1 && op->name[length - 1] == '_'; /* the form that works in place */
    for (size_t i = 0; i < GCOST_COUNT_OF(rows); i++)
        if ((rows[i].work == ANY_CLASS || rows[i].work == (int)work->kind) &&
            (work->kind != GCOST_WORK_VIEW || holds_for_view(rows[i].rule.kind)) &&
            lists(rows[i].names, op->name, length))
            return rows[i].rule;
    return gcost_rule_of_class(work);
}
