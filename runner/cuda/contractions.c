/* Lowers the kernels that go to cuBLASLt and cuDNN. */
#include "runner/cuda/lowering.h"

enum {
    AMPERE = 80,         /* the first with TF32 and BF16 */
    MAX_BATCH = 65535,   /* a grid's limit along the axis that counts matrices */
    MAX_SCORES = 1 << 28 /* held at once by attention that is not fused */
};

static int64_t divide_up(int64_t a, int64_t b)
{
    return (a + b - 1) / b;
}

/* Cuts a batch into the fewest equal parts of at most `most`, and returns how many there are. */
static int64_t cut_batch(int64_t *batch, int64_t most)
{
    const int64_t parts = divide_up(*batch, most > 1 ? most : 1);
    *batch = divide_up(*batch, parts);
    return parts;
}

static gcost_cuda_call library_call(const gcost_cuda_lowering *l, gcost_cuda_op op)
{
    const gcost_math math = l->task->kernel->math;
    return (gcost_cuda_call){.op = op,
                             .tf32 = l->type == GCOST_CUDA_FLOAT && math == GCOST_MATH_TF32 &&
                                     l->libraries->capability >= AMPERE,
                             .half_accumulator = l->type == GCOST_CUDA_HALF &&
                                                 math == GCOST_MATH_FP16_ACC16 &&
                                                 op == GCOST_CUDA_MATMUL};
}

static size_t count_activations(const gcost_node *node)
{
    size_t count = 0;
    for (size_t i = 0; i < node->reads.count; i++)
        count += !gcost_is_constant(node->reads.at[i]);
    return count;
}

/* What the kernel absorbed shows in its nodes and its arithmetic. A sum of two activations is a
 * residual, and any other sum a bias. Every activation runs as ReLU. */
static void find_epilogue(const gcost_cuda_lowering *l, gcost_cuda_call *call)
{
    const gcost_kernel *k = l->task->kernel;
    const bool absorbs_own_steps = k->other_flops > (double)k->work->other_flops.size;
    call->bias = k->work->traits & GCOST_BIASED && k->other_flops > 0 && !l->bias_apart;
    call->relu = k->other_flops > 2 * (double)gcost_cuda_elements(call, GCOST_CUDA_Y);
    for (size_t i = absorbs_own_steps ? 0 : 1; i < k->nodes.count; i++) {
        const gcost_node *node = k->nodes.at[i];
        for (size_t j = 0; j < node->work_count; j++) {
            const unsigned traits = node->work[j].traits;
            const bool residual = traits & GCOST_SUM && count_activations(node) > 1;
            call->residual |= residual;
            call->bias |= traits & (GCOST_AFFINE | GCOST_SUM) && !residual;
            call->relu |= (traits & GCOST_ACTIVATION) != 0;
        }
    }
}

/* As one call if the library has one, and else with the epilogue apart. */
static gcost_status emit_fused(gcost_cuda_lowering *l, gcost_cuda_call call, int64_t repeats)
{
    const gcost_status status = gcost_cuda_emit(l, call, repeats);
    if (status != GCOST_UNSUPPORTED || !(call.residual || call.bias || call.relu))
        return status;
    const double outputs = (double)gcost_cuda_elements(&call, GCOST_CUDA_Y);
    const gcost_cuda_call epilogue =
        gcost_cuda_map_call(l->type, GCOST_CUDA_PACKED, outputs * (1 + call.residual),
                            (double)gcost_cuda_elements(&call, GCOST_CUDA_BIAS), outputs, 2);
    call.residual = call.bias = call.relu = false;
    l->split_kernels++;
    GCOST_TRY(gcost_cuda_emit(l, call, repeats));
    return gcost_cuda_emit(l, epilogue, repeats);
}

static gcost_status emit_product(gcost_cuda_lowering *l, gcost_cuda_matmul size, int64_t repeats)
{
    gcost_cuda_call call = library_call(l, GCOST_CUDA_MATMUL);
    call.matmul = size;
    return size.k > 0 ? gcost_cuda_emit(l, call, repeats) : GCOST_OK;
}

static gcost_status lower_matmul(gcost_cuda_lowering *l, const gcost_matmul *p)
{
    gcost_cuda_call call = library_call(l, GCOST_CUDA_MATMUL);
    call.matmul = (gcost_cuda_matmul){p->batch.size, p->m.size, p->n.size, p->k.size};
    find_epilogue(l, &call);
    const int64_t parts = cut_batch(&call.matmul.batch, MAX_BATCH);
    return emit_fused(l, call, parts);
}

/* cuDNN's engines pad both sides alike, and insist that the sizes agree:
 *     strided = (dense + 2 * pad - span) / stride + 1.
 * Where they do not, the dense side is resized, as if it had been padded or cropped beforehand. The
 * MACs depend on the strided side alone. */
static void even_out_padding(gcost_cuda_axis *a, bool transposed)
{
    int64_t *dense = transposed ? &a->out : &a->in;
    const int64_t strided = transposed ? a->in : a->out;
    const int64_t reach = (strided - 1) * a->stride + (a->kernel - 1) * a->dilation + 1;
    if (a->pad < 0 || reach - 2 * a->pad < 1)
        a->pad = 0;
    const int64_t least = reach - 2 * a->pad;
    if (*dense < least || *dense >= least + a->stride)
        *dense = least;
}

static gcost_status lower_conv(gcost_cuda_lowering *l)
{
    gcost_cuda_call call = library_call(l, GCOST_CUDA_CONV);
    gcost_cuda_window *c = &call.window;
    GCOST_TRY(gcost_cuda_window_of(l->task->kernel, c, l->err));
    find_epilogue(l, &call);
    /* With an epilogue, cuDNN offers its general engine in place of a depthwise one. A bias and an
     * activation add no traffic, so the bare convolution is nearer to a runtime's fused kernel. */
    if (c->groups > 1 && c->groups == c->in_channels && !call.residual)
        call.bias = call.relu = false;
    for (int i = 0; i < GCOST_CUDA_AXES; i++)
        even_out_padding(&c->axis[i], c->transposed);

    /* Most engines index with 32 bits. */
    const int64_t x = gcost_cuda_elements(&call, GCOST_CUDA_X),
                  y = gcost_cuda_elements(&call, GCOST_CUDA_Y);
    const int64_t image = (x > y ? x : y) / c->batch;
    const int64_t parts = cut_batch(&c->batch, INT32_MAX / image);
    return emit_fused(l, call, parts);
}

/* The heads that share their keys count as more rows of one matrix. */
static gcost_status lower_attention_apart(gcost_cuda_lowering *l, const gcost_cuda_attention *a)
{
    int64_t batch = a->batch * a->kv_heads, rows = divide_up(a->heads, a->kv_heads) * a->queries;
    const int64_t row_parts = cut_batch(&rows, MAX_SCORES / a->keys);
    const int64_t fitting = MAX_SCORES / (rows * a->keys);
    const int64_t parts = row_parts * cut_batch(&batch, fitting < MAX_BATCH ? fitting : MAX_BATCH);
    const gcost_cuda_call softmax = {.op = GCOST_CUDA_SOFTMAX, .rows = {batch * rows, a->keys, 1}};
    l->split_attentions++;
    GCOST_TRY(emit_product(l, (gcost_cuda_matmul){batch, rows, a->keys, a->head_size}, parts));
    GCOST_TRY(gcost_cuda_emit(l, softmax, parts));
    return emit_product(l, (gcost_cuda_matmul){batch, rows, a->value_size, a->keys}, parts);
}

/* cuDNN fuses 16-bit attention, from Ampere on, for heads in multiples of 8. Its causal mask starts
 * at the first key, which is the model's only if there are as many queries as keys; with fewer,
 * nearly every key is seen. */
static gcost_status lower_attention(gcost_cuda_lowering *l, const gcost_work *work)
{
    const gcost_attention *a = &work->attention;
    gcost_cuda_call call = {
        .op = GCOST_CUDA_ATTENTION,
        .bias = work->traits & GCOST_MASKED,
        .attention = {a->batch.size, a->heads.size,
                      a->kv_heads.size > 0 ? a->kv_heads.size : a->heads.size, a->queries.size,
                      a->keys.size, a->head_size.size, a->value_size.size,
                      .causal = work->traits & GCOST_CAUSAL && a->queries.size == a->keys.size}};
    const bool fusable = l->type != GCOST_CUDA_FLOAT && l->libraries->capability >= AMPERE &&
                         a->head_size.size % 8 == 0 && a->value_size.size % 8 == 0 &&
                         a->heads.size % call.attention.kv_heads == 0 && a->keys.size > 1;
    const gcost_status status = fusable ? gcost_cuda_emit(l, call, 1) : GCOST_UNSUPPORTED;
    return status == GCOST_UNSUPPORTED ? lower_attention_apart(l, &call.attention) : status;
}

/* The input's share of the gates is one product for all steps. Each step then adds the state's
 * share and applies the gates. */
static gcost_status lower_recurrent(gcost_cuda_lowering *l, const gcost_recurrent *r)
{
    const int64_t batch = r->batch.size, hidden = r->hidden_size.size, units = hidden * r->gates;
    const int64_t steps = r->steps.size * r->directions, projection = r->projection.size;
    const gcost_cuda_call gates =
        gcost_cuda_map_call(l->type, GCOST_CUDA_PACKED, (double)(batch * (2 * units + hidden)), 0,
                            (double)(batch * hidden), 3.0 * r->gates);
    GCOST_TRY(emit_product(l,
                           (gcost_cuda_matmul){1, r->steps.size * batch, units, r->input_size.size},
                           r->directions));
    GCOST_TRY(emit_product(
        l, (gcost_cuda_matmul){1, batch, units, projection ? projection : hidden}, steps));
    GCOST_TRY(gcost_cuda_emit(l, gates, steps));
    return emit_product(l, (gcost_cuda_matmul){1, batch, projection, hidden}, steps);
}

static gcost_status check_type(const gcost_cuda_lowering *l)
{
    const gcost_kernel *k = l->task->kernel;
    const int capability = l->libraries->capability;
    const char *other =
        k->packed                                                  ? "packed weights"
        : k->math == GCOST_MATH_FP8 || k->math == GCOST_MATH_INT8  ? gcost_math_names[k->math]
        : l->type == GCOST_CUDA_FLOAT && k->dtype != GCOST_FLOAT32 ? gcost_dtype_name(k->dtype)
                                                                   : "";
    if (!other || *other)
        return gcost_fail(l->err, GCOST_UNSUPPORTED,
                          "the CUDA back end multiplies in fp32, tf32, fp16 and bf16, not with %s; "
                          "`graphcost predict` can estimate it",
                          other ? other : "an unknown type");
    if (l->type == GCOST_CUDA_BFLOAT && capability < AMPERE)
        return gcost_fail(l->err, GCOST_UNSUPPORTED,
                          "bf16 needs compute capability 8.0, and this GPU has %d.%d; try "
                          "--precision fp16",
                          capability / 10, capability % 10);
    return GCOST_OK;
}

gcost_status gcost_cuda_lower_contraction(gcost_cuda_lowering *l)
{
    const gcost_work *work = l->task->kernel->work;
    GCOST_TRY(check_type(l));
    switch (work->kind) {
    case GCOST_WORK_MATMUL:
        return lower_matmul(l, &work->matmul);
    case GCOST_WORK_CONV:
        return lower_conv(l);
    case GCOST_WORK_ATTENTION:
        return lower_attention(l, work);
    default:
        return lower_recurrent(l, &work->recurrent);
    }
}
