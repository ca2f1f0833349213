/* The start of the graph is resolved twice, with one axis at two sizes. A batch changes how many
 * sequences a layer runs; a sequence changes how long they are. */
#include "ops/resolver/batch_axis.h"

#include "ops/resolver/trial.h"

#include <string.h>

enum { MOST_AXES_TRIED = 4, OPEN_SIZE = 32, LEAST_HALVED = 16 };

typedef enum {
    UNDECIDED,
    BATCH,
    LENGTH,
    POURED, /* a length grows faster than the axis, as after a reshape that fixes the batch */
    REFUSED /* the graph does not run at another size */
} verdict;

typedef struct {
    size_t input;
    int axis;
} place;

typedef struct {
    const gcost_model *model;
    const gcost_bindings *bindings;
    const int *supposed;
    size_t count;
    gcost_arena *arena;
    gcost_shape *shapes;
    gcost_trial usual; /* at `shapes` */
} inquiry;

/* NULL unless the file leaves it free. */
static const gcost_declared_dim *free_dim(const inquiry *q, place at)
{
    const gcost_declared *declared = q->model->main.inputs.at[at.input]->declared;
    return declared && declared->dim && at.axis < declared->rank && declared->dim[at.axis].size < 0
               ? &declared->dim[at.axis]
               : NULL;
}

static bool share_a_name(const inquiry *q, place a, place b)
{
    const gcost_declared_dim *left = free_dim(q, a), *right = free_dim(q, b);
    return left && right && left->name && right->name && strcmp(left->name, right->name) == 0;
}

static int64_t size_at(const inquiry *q, place at)
{
    return gcost_dim_at(&q->shapes[at.input], at.axis).size;
}

/* Free axes go by their names. Fixed ones, and free ones if `loosely`, go by place and size. */
static bool go_together(const inquiry *q, place a, place b, bool loosely)
{
    const bool fixed = !free_dim(q, a);
    return (a.input == b.input && a.axis == b.axis) || share_a_name(q, a, b) ||
           (fixed == !free_dim(q, b) && (fixed || loosely) && a.axis == b.axis &&
            size_at(q, a) == size_at(q, b));
}

/* A convolution or a product may take the frames of a sequence as its batch, so it proves none. */
static verdict compare(const gcost_mixer *usual, const gcost_mixer *other, int64_t change)
{
    const int64_t longer = (other->length - usual->length) * (change < 0 ? -1 : 1);
    if (longer > 0 && longer <= (change < 0 ? -change : change))
        return LENGTH;
    if (usual->kind == GCOST_WORK_CONV || usual->kind == GCOST_WORK_MATMUL)
        return UNDECIDED;
    return longer > 0 ? POURED : other->count != usual->count ? BATCH : UNDECIDED;
}

/* An unrolled recurrence takes one step at a time from the axis, whatever its size. */
static bool steps_through(const inquiry *q, place at, const gcost_mixer *layer)
{
    return (layer->kind == GCOST_WORK_RECURRENT || layer->kind == GCOST_WORK_MATMUL) &&
           layer->length == 1 && at.axis == 0 && q->shapes[at.input].rank > 1 &&
           layer->count == size_at(q, (place){at.input, 1});
}

static verdict resize(inquiry *q, place at, bool loosely)
{
    const int64_t size = size_at(q, at), other = size >= LEAST_HALVED ? size / 2 : 2 * size + !size;
    gcost_shape *shapes = gcost_arena_copy(q->arena, q->shapes, q->count, sizeof *shapes);
    for (size_t i = 0; shapes && i < q->count; i++)
        for (int axis = 0; axis < shapes[i].rank; axis++)
            if (go_together(q, at, (place){i, axis}, loosely))
                shapes[i].dim[axis] = gcost_exact(other);
    gcost_trial resized = {q->usual.asker, q->bindings, shapes};
    verdict found = UNDECIDED;
    bool stepped = false;
    const gcost_mixer *usual = NULL;
    for (size_t i = 0; shapes && !found && (usual = gcost_trial_mixer(&q->usual, i)); i++) {
        const gcost_mixer *layer = gcost_trial_mixer(&resized, i);
        found = layer && layer->call == usual->call ? compare(usual, layer, other - size) : REFUSED;
        stepped =
            stepped || (!found && layer->count == usual->count && steps_through(q, at, usual));
    }
    q->arena->failed |= resized.arena.failed;
    gcost_arena_free(&resized.arena);
    return stepped && (found == UNDECIDED || found == REFUSED) ? LENGTH : found;
}

/* Where constants fix every size, the layer whose length is the axis's size must tell. */
static bool looks_like_a_length(inquiry *q, place at)
{
    const int rank = q->shapes[at.input].rank;
    const int64_t size = size_at(q, at), next = size_at(q, (place){at.input, !at.axis});
    bool convolved = false;
    const gcost_mixer *layer = NULL;
    for (size_t i = 0; size > 1 && (layer = gcost_trial_mixer(&q->usual, i)); i++) {
        const bool among_count = layer->count % size == 0;
        if (layer->kind == GCOST_WORK_MATMUL && !steps_through(q, at, layer))
            continue;
        if (layer->kind == GCOST_WORK_CONV) {
            convolved = convolved || among_count;
            if (!convolved && (layer->length == size || (layer->window->in_channels.size == size &&
                                                         rank == layer->window->axes + 1)))
                return true;
        } else if (layer->length == size && next != size) {
            return !among_count || (rank <= 3 && next && layer->count % next == 0);
        } else if (steps_through(q, at, layer) || among_count) {
            return steps_through(q, at, layer) && next != size;
        }
    }
    return false;
}

static verdict try_axis(inquiry *q, place at)
{
    const verdict found = resize(q, at, false);
    return found == REFUSED && free_dim(q, at) && q->count > 1 ? resize(q, at, true) : found;
}

/* The axis beside a sequence is the batch, as in [time, batch, features], unless it is a length or
 * the features. */
static int batch_beside(inquiry *q, place length, gcost_dtype dtype, bool *poured)
{
    const place at = {length.input, !length.axis};
    const int rank = q->shapes[at.input].rank;
    const gcost_mixer *first = gcost_trial_mixer(&q->usual, 0);
    if (rank < 2 || length.axis > 1 || !first || !size_at(q, at) || share_a_name(q, at, length))
        return GCOST_NO_BATCH_AXIS;
    const verdict found = try_axis(q, at);
    const bool fits = found != LENGTH && first->count % size_at(q, at) == 0 &&
                      (rank > 2 || gcost_dtype_is_integer(dtype));
    *poured = *poured || (fits && found == POURED);
    return found == BATCH || fits ? at.axis : GCOST_NO_BATCH_AXIS;
}

/* The batch axis of another input of a time-major model: a second sequence or a state has it where
 * the first has, and a padding mask or a list of lengths in front. */
static int batch_like(const inquiry *q, size_t input, place batch)
{
    const int rank = q->shapes[input].rank;
    for (int axis = 0; axis < rank; axis++)
        if (share_a_name(q, (place){input, axis}, batch))
            return axis;
    const place same = {input, batch.axis}, front = {input, 0};
    const bool square = rank == 2 && share_a_name(q, front, (place){input, 1});
    if (rank >= q->shapes[batch.input].rank && !square &&
        (free_dim(q, same) ? free_dim(q, batch) != NULL : size_at(q, same) == size_at(q, batch)))
        return batch.axis;
    return rank > 0 && !square &&
                   (free_dim(q, front) ? free_dim(q, batch) != NULL
                                       : size_at(q, front) == size_at(q, batch))
               ? 0
               : GCOST_NO_BATCH_AXIS;
}

static void decide(inquiry *q, const gcost_tensors *inputs, gcost_batch_layout *layout)
{
    place tried[MOST_AXES_TRIED];
    verdict verdicts[MOST_AXES_TRIED];
    size_t count = 0;
    for (size_t i = 0; i < q->count; i++) {
        const place at = {i, q->supposed[i]};
        size_t known = 0;
        while (at.axis >= 0 && known < count && !go_together(q, tried[known], at, false))
            known++;
        if (at.axis >= 0 && known == count && count < MOST_AXES_TRIED) {
            const verdict found = try_axis(q, at);
            tried[count] = at;
            verdicts[count++] = found == REFUSED && looks_like_a_length(q, at) ? LENGTH : found;
        }
        const verdict found = at.axis >= 0 && known < count ? verdicts[known] : UNDECIDED;
        const bool first = count && tried[0].input == i;
        layout->poured = layout->poured || (first && found == POURED);
        layout->axes[i] = GCOST_AXIS_AS_NAMED;
        if (count && !first && found != BATCH && verdicts[0] == LENGTH &&
            layout->axes[tried[0].input] >= 0)
            layout->axes[i] =
                batch_like(q, i, (place){tried[0].input, layout->axes[tried[0].input]});
        else if (found == LENGTH && tried[known].input == i)
            layout->axes[i] = batch_beside(q, at, inputs->at[i]->dtype, &layout->poured);
        else if (found == LENGTH)
            layout->axes[i] =
                layout->axes[tried[known].input] < 0
                    ? GCOST_NO_BATCH_AXIS
                    : batch_like(q, i,
                                 (place){tried[known].input, layout->axes[tried[known].input]});
    }
}

/* Where each input starts with the same axis of size 1, and nothing is to be resized, the batch is
 * 1 whatever that axis is, unless the next one can be the batch. The first layer mostly refuses
 * another size there, whereas a trial of the first axis may resolve the whole model. */
static bool has_one_sample(inquiry *q, const gcost_resolver *resolver)
{
    const gcost_tensors *inputs = &resolver->graph->inputs;
    const place first = {0, 0};
    if (!q->count || q->bindings->batch > 1 || resolver->batch_axes || resolver->resized)
        return false;
    for (size_t i = 0; i < q->count; i++)
        if (gcost_shape_open_axes(inputs->at[i]->shape) != 0 || q->supposed[i] != 0 ||
            size_at(q, (place){i, 0}) != 1 || !go_together(q, first, (place){i, 0}, false))
            return false;
    bool poured = false;
    return batch_beside(q, first, inputs->at[0]->dtype, &poured) == GCOST_NO_BATCH_AXIS;
}

/* Open axes all get one size, so that those which must agree do. One that is arithmetic on others
 * is left for the trial to work out. */
static void choose_sizes(inquiry *q, const gcost_tensors *inputs)
{
    for (size_t i = 0; i < q->count; i++) {
        gcost_shape *shape = &q->shapes[i];
        *shape = *inputs->at[i]->shape;
        for (int axis = 0; axis < shape->rank; axis++) {
            const gcost_declared_dim *dim = free_dim(q, (place){i, axis});
            if (dim && dim->name && strpbrk(dim->name, "+*/"))
                shape->dim[axis] = gcost_unknown();
            else if (!gcost_is_exact(shape->dim[axis]))
                shape->dim[axis] = gcost_exact(dim && dim->example ? dim->example : OPEN_SIZE);
        }
    }
}

gcost_batch_layout gcost_find_batch_layout(const gcost_resolver *resolver,
                                           const gcost_bindings *bindings, const int *supposed)
{
    const gcost_graph *graph = resolver->graph;
    gcost_arena scratch = {0};
    inquiry q = {graph->model, bindings, supposed, graph->inputs.count, &scratch};
    q.shapes = gcost_new_array(&scratch, gcost_shape, q.count);
    q.usual = (gcost_trial){resolver, bindings, q.shapes};
    gcost_batch_layout layout = {gcost_new_array(resolver->arena, int, q.count)};
    if (q.shapes && layout.axes) {
        choose_sizes(&q, &graph->inputs);
        if (has_one_sample(&q, resolver))
            layout.axes = NULL;
        else
            decide(&q, &graph->inputs, &layout);
    }
    resolver->arena->failed |= scratch.failed || q.usual.arena.failed;
    gcost_arena_free(&q.usual.arena);
    gcost_arena_free(&scratch);
    return layout;
}

const int *gcost_batch_axes(const gcost_model *model, const gcost_bindings *bindings,
                            gcost_arena *arena)
{
    gcost_arena scratch = {0};
    gcost_error ignored = {""};
    gcost_bindings lenient = *bindings;
    lenient.dims_found = gcost_new_array(&scratch, bool, lenient.dims.count + 1);
    gcost_resolver *resolver = gcost_new_resolver(model, NULL, &scratch);
    int *axes = gcost_new_array(arena, int, model->main.inputs.count + 1);
    for (size_t i = 0; axes && i < model->main.inputs.count; i++)
        axes[i] = GCOST_NO_BATCH_AXIS;
    if (resolver && axes) {
        resolver->batch_axes = axes;
        (void)gcost_bind_inputs(resolver, &lenient, &ignored);
    }
    arena->failed |= scratch.failed;
    gcost_arena_free(&scratch);
    return arena->failed ? NULL : axes;
}
