/* The size and place of each call's operands. */
#include "runner/cuda/program.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    int64_t x, w, z, bias, y;
} sizes;

static sizes of_window(const gcost_cuda_call *call)
{
    const gcost_cuda_window *c = &call->window;
    sizes s = {.x = c->batch * c->in_channels, .y = c->batch * c->out_channels};
    s.w = call->op == GCOST_CUDA_CONV ? c->in_channels / c->groups * c->out_channels : 0;
    for (int i = 0; i < GCOST_CUDA_AXES; i++) {
        s.x *= c->axis[i].in;
        s.y *= c->axis[i].out;
        s.w *= c->axis[i].kernel;
    }
    s.z = call->residual ? s.y : 0;
    s.bias = call->bias ? c->out_channels : 0;
    return s;
}

static sizes of_matmul(const gcost_cuda_call *call)
{
    const gcost_cuda_matmul *p = &call->matmul;
    const int64_t y = p->batch * p->m * p->n;
    return (sizes){.x = p->batch * p->m * p->k,
                   .w = p->batch * p->n * p->k,
                   .z = call->residual ? y : 0,
                   .bias = call->bias ? p->n : 0,
                   .y = y};
}

static sizes of_attention(const gcost_cuda_call *call)
{
    const gcost_cuda_attention *a = &call->attention;
    const int64_t queries = a->batch * a->heads * a->queries,
                  keys = a->batch * a->kv_heads * a->keys;
    return (sizes){.x = queries * a->head_size,
                   .w = keys * a->head_size,
                   .z = keys * a->value_size,
                   .bias = call->bias ? a->batch * a->queries * a->keys : 0,
                   .y = queries * a->value_size};
}

static sizes of_rows(const gcost_cuda_call *call)
{
    const int64_t count = call->rows.outer * call->rows.inner, length = call->rows.length;
    const int64_t affine = call->op == GCOST_CUDA_LAYER_NORM ? length : 0;
    return (sizes){.x = count * length,
                   .w = affine,
                   .z = call->residual ? count * length : 0,
                   .bias = affine,
                   .y = call->op == GCOST_CUDA_ROW_MEAN ? count : count * length};
}

static sizes of_call(const gcost_cuda_call *call)
{
    switch (call->op) {
    case GCOST_CUDA_MATMUL:
        return of_matmul(call);
    case GCOST_CUDA_CONV:
    case GCOST_CUDA_POOL:
        return of_window(call);
    case GCOST_CUDA_ATTENTION:
        return of_attention(call);
    case GCOST_CUDA_MAP:
        return (sizes){.x = call->map.read, .w = call->map.weights, .y = call->map.written};
    case GCOST_CUDA_GATHER:
        return (sizes){.w = call->gather.table_rows * call->gather.width,
                       .y = call->gather.rows * call->gather.width};
    default:
        return of_rows(call);
    }
}

int64_t gcost_cuda_elements(const gcost_cuda_call *call, int operand)
{
    const sizes s = of_call(call);
    return (int64_t[GCOST_CUDA_OPERAND_COUNT]){s.x, s.w, s.z, s.bias, s.y}[operand];
}

/* Attention's keys, values and mask are activations, even in a kernel that also reads weights. */
static int buffer_of(const gcost_cuda_task *task, const gcost_cuda_call *call, int operand)
{
    const bool stored =
        task->kernel->weight_bytes > 0 && task->kernel->kind != GCOST_KERNEL_ATTENTION;
    if (operand == GCOST_CUDA_Y)
        return GCOST_CUDA_OUTPUTS;
    if (stored && (operand == GCOST_CUDA_W || operand == GCOST_CUDA_BIAS))
        return GCOST_CUDA_WEIGHTS + (int)call->type;
    return GCOST_CUDA_INPUTS + (int)call->type;
}

void gcost_cuda_place_operands(gcost_cuda_program *program, double weight_bytes)
{
    enum { ALIGNMENT = GCOST_CUDA_ALIGNMENT_BYTES };
    int64_t next[GCOST_CUDA_BUFFER_COUNT] = {0};
    double filled[GCOST_CUDA_BUFFER_COUNT] = {0}; /* the same, without the padding */
    for (size_t t = 0; t < program->tasks.count; t++) {
        const gcost_cuda_task *task = &program->tasks.at[t];
        for (size_t s = 0; s < task->steps.count; s++) {
            gcost_cuda_step *step = &task->steps.at[s];
            for (int b = 0; b < GCOST_CUDA_BUFFER_COUNT; b++)
                if (b < GCOST_CUDA_WEIGHTS || b == GCOST_CUDA_OUTPUTS ||
                    filled[b] >= weight_bytes) {
                    next[b] = 0;
                    filled[b] = 0;
                }
            for (int i = 0; i < GCOST_CUDA_OPERAND_COUNT; i++) {
                const int b = buffer_of(task, &step->call, i);
                const int64_t bytes =
                    gcost_cuda_elements(&step->call, i) * gcost_cuda_type_bytes(step->call.type);
                step->operands[i] = (gcost_cuda_place){b, next[b], bytes};
                next[b] += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
                filled[b] += (double)bytes;
                if (next[b] > program->buffer_bytes[b])
                    program->buffer_bytes[b] = next[b];
            }
        }
    }
}

static void put_sizes(FILE *text, const char *name, const int64_t *values, size_t count)
{
    fputs(name, text);
    for (size_t i = 0; i < count; i++)
        fprintf(text, "%c%" PRId64, i ? 'x' : ' ', values[i]);
}

#define PUT_SIZES(text, name, ...)                                                                 \
    put_sizes(text, name, (int64_t[]){__VA_ARGS__}, GCOST_COUNT_OF(((int64_t[]){__VA_ARGS__})))

static void put_conv(FILE *text, const gcost_cuda_window *c)
{
    const gcost_cuda_axis *d = &c->axis[0], *h = &c->axis[1], *w = &c->axis[2];
    fputs(c->transposed ? "transposed convolution" : "convolution", text);
    PUT_SIZES(text, "", c->batch, c->in_channels, d->in, h->in, w->in);
    PUT_SIZES(text, " to", c->out_channels, d->out, h->out, w->out);
    PUT_SIZES(text, " kernel", d->kernel, h->kernel, w->kernel);
    PUT_SIZES(text, " stride", d->stride, h->stride, w->stride);
    PUT_SIZES(text, " dilation", d->dilation, h->dilation, w->dilation);
    PUT_SIZES(text, " pad", d->pad, h->pad, w->pad);
    PUT_SIZES(text, " groups", c->groups);
    fputs(c->channels_last ? " channels-last" : "", text);
}

const char *gcost_cuda_call_text(gcost_arena *arena, const gcost_cuda_call *call)
{
    static const char *const types[] = {"fp32", "fp16", "bf16"};
    char label[1024] = "";
    FILE *text = fmemopen(label, sizeof label - 1, "w");
    if (!text) {
        arena->failed = true;
        return "";
    }
    fprintf(text, "%s ",
            call->tf32               ? "tf32"
            : call->half_accumulator ? "fp16_acc16"
                                     : types[call->type]);
    const gcost_cuda_attention *a = &call->attention;
    if (call->op == GCOST_CUDA_MATMUL)
        PUT_SIZES(text, "matmul", call->matmul.batch, call->matmul.m, call->matmul.n,
                  call->matmul.k);
    else if (call->op == GCOST_CUDA_ATTENTION)
        PUT_SIZES(text, a->causal ? "causal attention" : "attention", a->batch, a->heads,
                  a->kv_heads, a->queries, a->keys, a->head_size, a->value_size);
    else
        put_conv(text, &call->window);
    fprintf(text, "%s%s%s", call->residual ? " +residual" : "", call->bias ? " +bias" : "",
            call->relu ? " +relu" : "");
    fclose(text);
    return gcost_arena_string(arena, label);
}
