/* Evaluates a graph of cuDNN's operations from its descriptors alone. */
#include "tests/runner/cuda/reference.h"
#include "tests/runner/cuda/simulator/simulator.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { RANK = 5, MAX_TENSORS = 32 };

typedef struct {
    int64_t at[RANK];
} point;

typedef struct {
    const recorded *descriptor;
    point dim, stride; /* padded with axes of size 1 */
    int64_t elements;
    gcost_cuda_type type;
    void *data;
    bool is_virtual; /* held as floats */
} tensor;

typedef struct {
    const recorded *pack;
    tensor tensors[MAX_TENSORS];
    int count, bound;
    bool computes, valid;
} evaluation;

static void bind(evaluation *e, tensor *t, int64_t span)
{
    const attribute *ids = attribute_of(e->pack, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS);
    for (int64_t i = 0; i < ids->count; i++)
        if (ids->integers[i] ==
            attribute_of(t->descriptor, CUDNN_ATTR_TENSOR_UNIQUE_ID)->integers[0])
            t->data = attribute_of(e->pack, CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS)->pointers[i];
    const int alignment =
        (int)attribute_of(t->descriptor, CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT)->integers[0];
    const bool by_value = attribute_of(t->descriptor, CUDNN_ATTR_TENSOR_IS_BY_VALUE)->flag;
    e->valid &= t->data &&
                by_value != is_on_device(t->data, span * gcost_cuda_type_bytes(t->type), alignment);
    e->bound++;
}

/* NULL if the operation has no such operand. */
static const tensor *operand(evaluation *e, const recorded *op, cudnnBackendAttributeName_t name)
{
    const recorded *d = attribute_of(op, name)->parts[0];
    for (int i = 0; i < e->count; i++)
        if (e->tensors[i].descriptor == d)
            return &e->tensors[i];
    if (!d)
        return NULL;
    cr_assert_lt(e->count, MAX_TENSORS);
    tensor *t = &e->tensors[e->count++];
    *t = (tensor){d, .elements = 1,
                  .is_virtual = attribute_of(d, CUDNN_ATTR_TENSOR_IS_VIRTUAL)->flag};
    const attribute *dims = attribute_of(d, CUDNN_ATTR_TENSOR_DIMENSIONS);
    int64_t span = 1;
    for (int i = 0; i < RANK; i++) {
        t->dim.at[i] = i < dims->count ? dims->integers[i] : 1;
        t->stride.at[i] =
            t->dim.at[i] > 1 ? attribute_of(d, CUDNN_ATTR_TENSOR_STRIDES)->integers[i] : 0;
        t->elements *= t->dim.at[i];
        span += (t->dim.at[i] - 1) * t->stride.at[i];
    }
    const int type =
        t->is_virtual ? CUDNN_DATA_FLOAT : attribute_of(d, CUDNN_ATTR_TENSOR_DATA_TYPE)->choice;
    t->type = type == CUDNN_DATA_FLOAT  ? GCOST_CUDA_FLOAT
              : type == CUDNN_DATA_HALF ? GCOST_CUDA_HALF
                                        : GCOST_CUDA_BFLOAT;
    if (!t->is_virtual)
        bind(e, t, span);
    else if (e->computes)
        t->data = calloc((size_t)span, sizeof(float));
    return t;
}

/* How many of an output's elements to compute. */
static int64_t wanted(const evaluation *e, const tensor *t)
{
    return e->computes && e->valid ? t->elements : 0;
}

static point point_at(const tensor *t, int64_t index)
{
    point p;
    for (int i = RANK - 1; i >= 0; index /= t->dim.at[i--])
        p.at[i] = index % t->dim.at[i];
    return p;
}

/* An axis of size 1 is broadcast. */
static int64_t offset_of(const tensor *t, point p)
{
    int64_t offset = 0;
    for (int i = 0; i < RANK; i++)
        offset += p.at[i] * t->stride.at[i];
    return offset;
}

static double get(const tensor *t, point p)
{
    return t ? load_element(t->type, t->data, offset_of(t, p)) : 0;
}

static void put(const tensor *t, point p, double value)
{
    store_element(t->type, t->data, offset_of(t, p), value);
}

/* y[n, k, p] += x[n, c, p * stride + r * dilation - pad] * w[k, c within k's group, r]. The
 * gradient with respect to x goes over the same triples, and adds to x. */
static void convolve(evaluation *e, const recorded *how, const tensor *x, const tensor *w,
                     const tensor *y, bool backward)
{
    const tensor *result = backward ? x : y;
    if (!wanted(e, result))
        return;
    const int64_t *pads = attribute_of(how, CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS)->integers;
    const int64_t *strides = attribute_of(how, CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES)->integers;
    const int64_t *dilations = attribute_of(how, CUDNN_ATTR_CONVOLUTION_DILATIONS)->integers;
    const int64_t depth = w->dim.at[1], width = w->dim.at[0] / (x->dim.at[1] / depth);
    cr_assert_eq(attribute_of(how, CUDNN_ATTR_CONVOLUTION_CONV_MODE)->choice,
                 CUDNN_CROSS_CORRELATION);
    double *sums = calloc((size_t)result->elements, sizeof *sums);
    for (int64_t i = 0; i < y->elements; i++) {
        const point out = point_at(y, i);
        for (int64_t j = 0; j < w->elements / w->dim.at[0]; j++) {
            point tap = point_at(w, j), in = {{out.at[0], out.at[1] / width * depth + tap.at[1]}};
            bool inside = true;
            tap.at[0] = out.at[1];
            for (int a = 2; a < RANK; a++) {
                in.at[a] = out.at[a] * strides[a - 2] + tap.at[a] * dilations[a - 2] - pads[a - 2];
                inside &= in.at[a] >= 0 && in.at[a] < x->dim.at[a];
            }
            if (inside)
                sums[offset_of(result, backward ? in : out)] +=
                    get(w, tap) * (backward ? get(y, out) : get(x, in));
        }
    }
    for (int64_t i = 0; i < result->elements; i++)
        store_element(result->type, result->data, i, sums[i]);
    free(sums);
}

static double apply(const recorded *function, point p, double x, double b, double t)
{
    switch (attribute_of(function, CUDNN_ATTR_POINTWISE_MODE)->choice) {
    case CUDNN_POINTWISE_ADD:
        return x + b;
    case CUDNN_POINTWISE_SUB:
        return x - b;
    case CUDNN_POINTWISE_MUL:
        return x * b;
    case CUDNN_POINTWISE_DIV:
        return x / b;
    case CUDNN_POINTWISE_EXP:
        return exp(x);
    case CUDNN_POINTWISE_LOG:
        return log(x);
    case CUDNN_POINTWISE_RELU_FWD:
        return fmax(x, 0);
    case CUDNN_POINTWISE_CMP_GE:
        return x >= b;
    case CUDNN_POINTWISE_BINARY_SELECT:
        return t != 0 ? x : b;
    case CUDNN_POINTWISE_GEN_INDEX:
        return (double)p.at[attribute_of(function, CUDNN_ATTR_POINTWISE_AXIS)->integers[0]];
    default:
        return NAN;
    }
}

static void pointwise(evaluation *e, const recorded *op)
{
    const recorded *function =
        attribute_of(op, CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR)->parts[0];
    const tensor *x = operand(e, op, CUDNN_ATTR_OPERATION_POINTWISE_XDESC);
    const tensor *b = operand(e, op, CUDNN_ATTR_OPERATION_POINTWISE_BDESC);
    const tensor *t = operand(e, op, CUDNN_ATTR_OPERATION_POINTWISE_TDESC);
    const tensor *y = operand(e, op, CUDNN_ATTR_OPERATION_POINTWISE_YDESC);
    for (int64_t i = 0; i < wanted(e, y); i++) {
        const point p = point_at(y, i);
        put(y, p, apply(function, p, get(x, p), get(b, p), get(t, p)));
    }
}

/* Over [batch, head, row, column]. Consecutive heads share one of the right factor's. */
static void multiply(evaluation *e, const recorded *op)
{
    const tensor *a = operand(e, op, CUDNN_ATTR_OPERATION_MATMUL_ADESC);
    const tensor *b = operand(e, op, CUDNN_ATTR_OPERATION_MATMUL_BDESC);
    const tensor *c = operand(e, op, CUDNN_ATTR_OPERATION_MATMUL_CDESC);
    for (int64_t i = 0; i < wanted(e, c); i++) {
        const point p = point_at(c, i);
        point left = p, right = p;
        double sum = 0;
        right.at[1] /= c->dim.at[1] / b->dim.at[1];
        for (left.at[3] = right.at[2] = 0; left.at[3] < a->dim.at[3]; left.at[3]++, right.at[2]++)
            sum += get(a, left) * get(b, right);
        put(c, p, sum);
    }
}

static void reduce(evaluation *e, const recorded *op)
{
    const recorded *how = attribute_of(op, CUDNN_ATTR_OPERATION_REDUCTION_DESC)->parts[0];
    const bool sums =
        attribute_of(how, CUDNN_ATTR_REDUCTION_OPERATOR)->choice == CUDNN_REDUCE_TENSOR_ADD;
    const tensor *x = operand(e, op, CUDNN_ATTR_OPERATION_REDUCTION_XDESC);
    const tensor *y = operand(e, op, CUDNN_ATTR_OPERATION_REDUCTION_YDESC);
    for (int64_t i = 0; i < wanted(e, y); i++)
        put(y, point_at(y, i), sums ? 0 : -INFINITY);
    for (int64_t i = 0; i < wanted(e, x); i++) {
        const point p = point_at(x, i);
        put(y, p, sums ? get(y, p) + get(x, p) : fmax(get(y, p), get(x, p)));
    }
}

static void evaluate(evaluation *e, const recorded *op)
{
    switch (op->type) {
    case CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR:
        convolve(e, attribute_of(op, CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC)->parts[0],
                 operand(e, op, CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X),
                 operand(e, op, CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W),
                 operand(e, op, CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y), false);
        break;
    case CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR:
        convolve(e, attribute_of(op, CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_CONV_DESC)->parts[0],
                 operand(e, op, CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DX),
                 operand(e, op, CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_W),
                 operand(e, op, CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DY), true);
        break;
    case CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR:
        multiply(e, op);
        break;
    case CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR:
        reduce(e, op);
        break;
    default:
        pointwise(e, op);
    }
}

bool evaluate_graph(const recorded *graph, const recorded *pack, bool computes)
{
    evaluation e = {.pack = pack, .computes = computes, .valid = true};
    const attribute *operations = attribute_of(graph, CUDNN_ATTR_OPERATIONGRAPH_OPS);
    for (int64_t i = 0; i < operations->count; i++)
        evaluate(&e, operations->parts[i]);
    for (int i = 0; i < e.count; i++)
        if (e.tensors[i].is_virtual)
            free(e.tensors[i].data);
    return e.valid && e.bound == attribute_of(pack, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS)->count;
}
