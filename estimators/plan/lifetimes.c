/* A buffer that only its own kernel reads is never stored. Views have no buffer of their own, and
 * the graph's tensors say what is held where no primitive writes, as for the results of a loop. */
#include "estimators/plan/lifetimes.h"

#include "estimators/counts/memory.h"

#include <math.h>

typedef struct {
    gcost_block_life block;
    const gcost_node *maker; /* NULL for an input */
    bool stored;             /* something outside its kernel needs it */
} life;

typedef struct {
    gcost_planner *planner;
    gcost_arena arena;
    life **of_primitive, **of_storage; /* by order, and by tensor id; NULL for a weight */
    size_t *step_of_node;              /* the last step that is not after it */
    GCOST_LIST(life *) lives;
} tracer;

static size_t step_of(gcost_primitive *primitive)
{
    return gcost_leader_of(primitive)->last;
}

static double bytes_of(const gcost_plan_buffer *buffer)
{
    return ceil(gcost_buffer_bytes(buffer, buffer->elements));
}

static life *new_life(tracer *t, const gcost_node *maker, size_t step, double bytes, bool exact)
{
    life *made = gcost_new(&t->arena, life);
    if (!made || !gcost_push(&t->arena, &t->lives, made))
        return NULL;
    *made = (life){{bytes, step, step, GCOST_INNER_BLOCK, exact}, maker};
    return made;
}

static life **slot_of(const tracer *t, const gcost_tensor *tensor)
{
    const gcost_tensor *storage = tensor->base ? tensor->base : tensor;
    const gcost_tensors *all = &t->planner->graph->tensors;
    return storage->id < all->count && all->at[storage->id] == storage ? &t->of_storage[storage->id]
                                                                       : NULL;
}

static life *life_of(const tracer *t, const gcost_tensor *tensor)
{
    life **slot = tensor ? slot_of(t, tensor) : NULL;
    return slot ? *slot : NULL;
}

/* Fusion can move a reader before its writer's last primitive. */
static void hold(const tracer *t, life *held, const gcost_node *reader, size_t step)
{
    if (!held)
        return;
    const gcost_node *until = gcost_needed_until(held->maker, reader);
    const size_t last = until == reader ? step : t->step_of_node[until->id];
    held->stored = true;
    held->block.first = step < held->block.first ? step : held->block.first;
    held->block.last = last > held->block.last ? last : held->block.last;
}

/* Gives a tensor that no primitive writes a block of its own size. */
static void allocate(tracer *t, const gcost_tensor *tensor, const gcost_node *maker)
{
    life **slot = slot_of(t, tensor);
    const gcost_dim bytes = gcost_activation_bytes(tensor);
    if (tensor->base || !slot || *slot || gcost_size_of(bytes) == 0)
        return;
    const int stored_bits = gcost_dtype_bits(tensor->dtype);
    const int bits = gcost_dtype_bits(gcost_held_as(t->planner, tensor->dtype));
    *slot = new_life(t, maker, maker ? t->step_of_node[maker->id] : 0,
                     gcost_size_of(bytes) * (stored_bits ? (double)bits / stored_bits : 1),
                     gcost_is_exact(bytes));
    if (*slot && !maker) {
        (*slot)->block.role = GCOST_INPUT_BLOCK;
        (*slot)->stored = true;
    }
}

static void allocate_with_items(tracer *t, const gcost_tensor *tensor, const gcost_node *maker)
{
    allocate(t, tensor, maker);
    for (size_t i = 0; gcost_is_exact(tensor->length) && i < tensor->item_count; i++)
        if (tensor->items[i]->producer == maker)
            allocate(t, tensor->items[i], maker);
}

static void bind(const tracer *t, const gcost_tensor *tensor, life *held)
{
    life **slot = tensor->base ? NULL : slot_of(t, tensor);
    if (slot && !*slot)
        *slot = held;
}

static void bind_outputs(const tracer *t, const gcost_node *node, life *held)
{
    for (size_t i = 0; i < node->out_count; i++) {
        bind(t, node->out[i], held);
        for (size_t j = 0; j < node->out[i]->item_count; j++)
            bind(t, node->out[i]->items[j], held);
    }
}

/* Whether the planner dropped its work as needless, such as a cast to the type that is held. */
static bool is_elided(const gcost_node *node)
{
    bool works = false;
    for (size_t i = 0; i < node->work_count; i++)
        works |= node->work[i].kind != GCOST_WORK_VIEW && gcost_is_known(node->work[i].written);
    return works && node->known && node->counts & GCOST_COUNTS_FLOPS;
}

static void trace_without_primitives(tracer *t, const gcost_node *node)
{
    if (is_elided(node)) {
        bind_outputs(t, node, node->reads.count ? life_of(t, node->reads.at[0]) : NULL);
        return;
    }
    const size_t step = t->step_of_node[node->id];
    bool allocates = false;
    for (size_t i = 0; i < node->out_count; i++) {
        allocate_with_items(t, node->out[i], node);
        allocates |= !node->out[i]->base;
    }
    for (size_t i = 0; allocates && i < node->reads.count; i++)
        hold(t, life_of(t, node->reads.at[i]), node, step);
    for (size_t i = 0; i < node->in_count; i++)
        if (node->in[i] && node->in[i]->kind == GCOST_SEQUENCE)
            hold(t, life_of(t, node->in[i]), node, step);
}

static life *life_of_operand(const tracer *t, const gcost_operand *operand)
{
    const gcost_primitive *writer = operand->buffer->writer;
    return writer ? t->of_primitive[writer->order] : life_of(t, operand->tensor);
}

/* The block that a primitive overwrites, or NULL. A bias is added where the product lies. */
static life *destination_of(const tracer *t, const gcost_primitive *primitive)
{
    const gcost_node *node = primitive->node;
    if (!primitive->work)
        return primitive->traits & GCOST_SUM ? life_of_operand(t, primitive->operands.at) : NULL;
    if (!node->in_place || primitive->work != &node->work[node->work_count - 1])
        return NULL;
    for (size_t i = 0; i < primitive->operands.count; i++)
        if (primitive->operands.at[i].tensor == node->in[0])
            return life_of_operand(t, &primitive->operands.at[i]);
    return life_of(t, node->in[0]);
}

static void trace_primitive(tracer *t, gcost_primitive *primitive)
{
    const gcost_plan_buffer *result = primitive->result;
    const gcost_node *node = primitive->node;
    const size_t step = step_of(primitive);
    bool exact = gcost_is_exact(node->runs);
    for (size_t i = 0; i < primitive->operands.count; i++) {
        const gcost_operand *operand = &primitive->operands.at[i];
        gcost_primitive *writer = operand->buffer->writer;
        life *read = life_of_operand(t, operand);
        if (!writer || gcost_leader_of(writer) != gcost_leader_of(primitive))
            hold(t, read, node, step);
        exact &= primitive->work || !read || read->block.exact;
    }
    exact &= !primitive->work || gcost_is_exact(primitive->work->written);
    life *written = destination_of(t, primitive);
    if (written && written->stored)
        hold(t, written, node, step);
    else
        written = new_life(t, node, step, bytes_of(result), exact);
    t->of_primitive[primitive->order] = written;
    if (!written)
        return;
    written->stored |= result->returned || !result->readers;
    /* Autocast caches its casts of weights until the call ends. */
    if (result->constant && !primitive->work && primitive->traits & GCOST_CAST &&
        gcost_holds(&t->planner->provider->memory, GCOST_WEIGHT_CASTS))
        written->block.last = t->planner->list.count;
    if (result->returned && written->block.role == GCOST_INNER_BLOCK)
        written->block.role = GCOST_OUTPUT_BLOCK;
}

static void keep_output(const tracer *t, const gcost_tensor *tensor)
{
    life *held = life_of(t, tensor);
    const bool copied = tensor->base && tensor->strides &&
                        !gcost_plans_with(t->planner, GCOST_STRIDED_VIEWS); /* by a primitive */
    if (held && !copied && held->block.role == GCOST_INNER_BLOCK) {
        held->stored = true;
        held->block.role = GCOST_OUTPUT_BLOCK;
    }
}

/* A training step's graph says what autograd keeps, and for how long. */
static void trace_step(tracer *t)
{
    const gcost_graph *graph = t->planner->graph;
    const gcost_lifetime *lives = gcost_lifetimes_of(graph, &t->arena);
    for (size_t i = 0; lives && i < graph->tensors.count; i++) {
        const gcost_tensor *tensor = graph->tensors.at[i];
        const gcost_dim bytes = gcost_activation_bytes(tensor);
        life *made = lives[i].held ? new_life(t, tensor->producer, t->step_of_node[lives[i].first],
                                              gcost_size_of(bytes), gcost_is_exact(bytes))
                                   : NULL;
        if (!made)
            continue;
        made->stored = true;
        made->block.last = t->step_of_node[lives[i].last];
        made->block.role = tensor->producer ? GCOST_INNER_BLOCK : GCOST_INPUT_BLOCK;
    }
}

static void trace_graph(tracer *t)
{
    const gcost_planner *planner = t->planner;
    const gcost_graph *graph = planner->graph;
    gcost_primitive *const *primitives = planner->list.at;
    for (size_t i = 0, next = 0; i < graph->nodes.count; i++) {
        while (next < planner->list.count && primitives[next]->node == graph->nodes.at[i])
            next++;
        t->step_of_node[i] = next ? next - 1 : 0;
    }
    if (graph->training) {
        trace_step(t);
        return;
    }
    for (size_t i = 0; i < graph->inputs.count; i++)
        allocate_with_items(t, graph->inputs.at[i], NULL);
    for (size_t i = 0, next = 0; i < graph->nodes.count && !t->arena.failed; i++) {
        const gcost_node *node = graph->nodes.at[i];
        const size_t first = next;
        for (; next < planner->list.count && primitives[next]->node == node; next++)
            trace_primitive(t, primitives[next]);
        if (next > first)
            bind_outputs(t, node, t->of_primitive[next - 1]);
        else if (node->live && !gcost_dim_is(node->runs, 0))
            trace_without_primitives(t, node);
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        const gcost_tensor *output = graph->outputs.at[i];
        keep_output(t, output);
        for (size_t j = 0; j < output->item_count; j++)
            keep_output(t, output->items[j]);
    }
}

/* The stored tensor that an operand is, or is a view or a folded copy of; NULL if there is none. */
static const gcost_tensor *weight_behind(const gcost_operand *operand)
{
    enum { MOST_FOLDED_COPIES = 4 };
    const gcost_tensor *tensor = operand->buffer->constant ? operand->tensor : NULL;
    for (int i = 0; tensor && i <= MOST_FOLDED_COPIES; i++) {
        tensor = tensor->base ? tensor->base : tensor;
        if (tensor->stored)
            return tensor;
        const gcost_node *maker = tensor->producer;
        tensor = maker && maker->reads.count ? maker->reads.at[0] : NULL;
    }
    return NULL;
}

/* A weight is freed once it is packed for its product, unless a lookup reads it too, as it does a
 * tied embedding. */
static double packed_copies(tracer *t)
{
    enum { LOOKED_UP = 1, MULTIPLIED = 2 };
    const gcost_planner *planner = t->planner;
    unsigned char *uses =
        gcost_new_array(&t->arena, unsigned char, planner->graph->tensors.count + 1);
    double bytes = 0;
    for (size_t i = 0; uses && i < planner->list.count; i++) {
        const gcost_primitive *primitive = planner->list.at[i];
        const unsigned use = primitive->kind == GCOST_KERNEL_GATHER   ? LOOKED_UP
                             : primitive->kind == GCOST_KERNEL_MATMUL ? MULTIPLIED
                                                                      : 0;
        for (size_t j = 0; use && j < primitive->operands.count; j++) {
            const gcost_operand *operand = &primitive->operands.at[j];
            const gcost_tensor *weight = weight_behind(operand);
            if (!weight || !slot_of(t, weight) || uses[weight->id] & use)
                continue;
            if (uses[weight->id])
                bytes += bytes_of(operand->buffer);
            uses[weight->id] |= use;
        }
    }
    return bytes;
}

/* What a kernel allocates for itself while it runs. */
static double scratch_bytes(const gcost_kernel *kernel, const gcost_memory_habits *habits)
{
    const gcost_work *work = kernel->work;
    const double width = gcost_dtype_bits(kernel->dtype) / 8.0;
    if (kernel->reorders)
        return kernel->written_bytes;
    if (kernel->signedness == GCOST_SIGNED_SHARED) /* its operands and result, as float32 */
        return sizeof(float) * (kernel->read_bytes + kernel->written_bytes + kernel->weight_bytes);
    if (kernel->kind == GCOST_KERNEL_ATTENTION) {
        const gcost_attention *a = &work->attention;
        /* Spelt out in a library's code, the softmax writes a second matrix. */
        const double matrices = kernel->unfused ? 2 : gcost_holds(habits, GCOST_ATTENTION_SCORES);
        return matrices * width *
               gcost_size_of(gcost_mul(gcost_mul3(a->batch, a->heads, a->queries), a->keys));
    }
    if (kernel->kind == GCOST_KERNEL_RECURRENT) { /* the gates of all steps, from one product */
        const gcost_recurrent *r = &work->recurrent;
        return width * r->gates * gcost_size_of(gcost_mul3(r->steps, r->batch, r->hidden_size));
    }
    if (!gcost_convolves(kernel->kind))
        return 0;
    const gcost_window *window = work->window;
    if (!kernel->unfolds)
        return gcost_holds(habits, GCOST_CONV_REORDERS) && !kernel->channels_last
                   ? fmax(kernel->read_bytes, kernel->written_bytes) + kernel->weight_bytes
                   : 0;
    if (kernel->kind == GCOST_KERNEL_POINTWISE_CONV)
        return 0;
    const gcost_dim columns = window->transposed
                                  ? gcost_mul(window->out_channels, gcost_window_inputs(window))
                                  : gcost_mul(window->in_channels, gcost_window_outputs(window));
    return width * gcost_size_of(gcost_mul(columns, gcost_window_taps(window))) /
           (double)window->groups *
           (gcost_holds(habits, GCOST_BATCH_IM2COL) ? gcost_size_of(window->batch) : 1);
}

static void add_scratch(tracer *t, gcost_plan *plan)
{
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        const double bytes = ceil(scratch_bytes(kernel, &t->planner->provider->memory));
        const bool exact = kernel->work && gcost_is_exact(kernel->work->macs) &&
                           gcost_is_exact(kernel->nodes.at[0]->runs);
        /* These are results of nodes that the runtime adds to the graph. */
        const bool is_tensor = kernel->reorders || kernel->signedness == GCOST_SIGNED_SHARED;
        if (bytes > 0)
            (void)gcost_push(&t->arena, &plan->blocks,
                             (gcost_block_life){bytes, kernel->step, kernel->step,
                                                is_tensor ? GCOST_INNER_BLOCK : GCOST_SCRATCH_BLOCK,
                                                exact || plan->certainty == GCOST_EXACT});
    }
}

void gcost_find_lifetimes(gcost_planner *planner, gcost_plan *plan)
{
    const gcost_graph *graph = planner->graph;
    tracer t = {planner};
    t.of_primitive = gcost_new_array(&t.arena, life *, planner->list.count + 1);
    t.of_storage = gcost_new_array(&t.arena, life *, graph->tensors.count + 1);
    t.step_of_node = gcost_new_array(&t.arena, size_t, graph->nodes.count + 1);
    if (!t.arena.failed && !planner->arena->failed)
        trace_graph(&t);
    plan->steps = planner->list.count + 1;
    for (size_t i = 0; i < t.lives.count; i++) {
        gcost_block_life block = t.lives.at[i]->block;
        block.last = block.role == GCOST_INNER_BLOCK ? block.last : plan->steps - 1;
        if (t.lives.at[i]->stored && block.bytes > 0)
            (void)gcost_push(&t.arena, &plan->blocks, block);
    }
    if (!t.arena.failed && !planner->arena->failed) {
        add_scratch(&t, plan);
        if (gcost_plans_with(planner, GCOST_PREPACKS_WEIGHTS))
            plan->copied_weight_bytes = packed_copies(&t);
    }
    /* The list grew in scratch memory, and the plan keeps only its final size. */
    plan->blocks.capacity = plan->blocks.count;
    if (plan->blocks.count)
        plan->blocks.at = gcost_arena_copy(planner->arena, plan->blocks.at, plan->blocks.count,
                                           sizeof *plan->blocks.at);
    planner->arena->failed |= t.arena.failed;
    gcost_arena_free(&t.arena);
}
