/* Nodes whose children run many times: Loop, Scan and SequenceMap.
 *
 * Where every trip is alike, the body is resolved once and counted that many times. Otherwise the
 * loop is followed trip by trip for as long as its course is known. */
#include "ops/resolver/resolver.h"

typedef struct {
    gcost_node *node;
    const gcost_block *body;
    size_t carried, scanned;
    gcost_tensor **state; /* the body's arguments: trip number, condition, then what is carried */
    gcost_shape *slices;  /* of each scan output, as one trip makes it */
    gcost_dim limit;      /* on the trips */
    bool endless;         /* only the condition ends it */
    bool conditional;
    bool loses_values; /* a typical trip is right but for a counter, which may steer what follows */
} loop;

static gcost_tensor *new_scalar(gcost_node *node, gcost_dtype dtype, gcost_scalar value)
{
    gcost_tensor *tensor = gcost_new_tensor(node->resolver, "", NULL);
    if (!tensor)
        return NULL;
    gcost_set_number(node, tensor, value, dtype);
    tensor->origin = GCOST_FROM_SHAPE;
    if (!gcost_format_of(node->resolver->graph->model)->python_values)
        tensor->kind = GCOST_TENSOR;
    return tensor;
}

/* Stands for `like` on any trip: its type, without its values. */
static gcost_tensor *stand_in(gcost_node *node, gcost_tensor *like)
{
    gcost_tensor *tensor = like ? gcost_new_tensor(node->resolver, like->name, NULL) : NULL;
    if (tensor) {
        node->resolver->spent_bytes += node->resolver->repeats ? GCOST_TENSOR_BYTES : 0;
        gcost_forward(tensor, like);
        tensor->values = NULL;
        tensor->origin |= GCOST_FROM_SHAPE;
    }
    return tensor;
}

static gcost_tensor *result_of(const loop *l, size_t index)
{
    return gcost_fetch(l->node->resolver, l->body->outputs.at[index]);
}

static gcost_status run_body(gcost_node *node, const gcost_block *body,
                             gcost_tensor *const *arguments, size_t count, gcost_error *err)
{
    gcost_resolver *resolver = node->resolver;
    GCOST_TRY(gcost_arena_status(resolver->arena, err));
    resolver->repeats++;
    const gcost_status status = gcost_run_block(node, body, arguments, count, err);
    resolver->repeats--;
    return status;
}

static gcost_status run_trip(loop *l, gcost_scalar number, gcost_error *err)
{
    l->state[0] = new_scalar(l->node, GCOST_INT64, number);
    l->state[1] = new_scalar(l->node, GCOST_BOOL, gcost_integer(1));
    GCOST_TRY(run_body(l->node, l->body, l->state, l->carried + 2, err));
    for (size_t i = 0; i < l->scanned; i++) {
        gcost_tensor *slice = result_of(l, 1 + l->carried + i);
        if (!slice)
            return gcost_bad_model(err, "scan output %zu has no value", i);
        l->node->out[l->carried + i]->dtype = slice->dtype;
        l->node->out[l->carried + i]->origin |= slice->origin;
        l->slices[i] = *slice->shape;
        gcost_add_result(l->node, slice);
    }
    gcost_add_result(l->node, result_of(l, 0));
    return GCOST_OK;
}

static gcost_scalar next_condition(const loop *l)
{
    return l->conditional ? gcost_value_at(result_of(l, 0), 0) : gcost_integer(1);
}

/* Loosens `state` so that it describes `next` too. Returns whether it had to. */
static bool widen(gcost_tensor *state, const gcost_tensor *next)
{
    if (!state || !next || state == next)
        return false;
    const unsigned origin = state->origin;
    state->origin |= next->origin;
    bool changed = (state->origin ^ origin) & GCOST_FROM_DATA;
    if (state->kind == GCOST_SEQUENCE) {
        if (gcost_is_known(state->length) && !gcost_dims_equal(state->length, next->length)) {
            state->length = gcost_unknown();
            state->items = next->items;
            state->item_count = next->item_count > 0;
            changed = true;
        }
        return changed;
    }
    if (state->shape->rank != next->shape->rank && state->shape->rank != GCOST_NO_RANK) {
        *gcost_edit_shape(state) = gcost_shape_of_rank(GCOST_NO_RANK);
        return true;
    }
    for (int i = 0; i < state->shape->rank; i++) {
        if (gcost_is_known(state->shape->dim[i]) &&
            !gcost_dims_equal(state->shape->dim[i], next->shape->dim[i])) {
            gcost_edit_shape(state)->dim[i] = gcost_unknown();
            state->strides = NULL;
            changed = true;
        }
    }
    return changed;
}

static void restart(loop *l, gcost_mark mark)
{
    gcost_roll_back(l->node, mark);
    l->node->reads.count = 0;
    for (size_t i = 0; i < l->carried; i++)
        l->state[2 + i] = l->node->in[2 + i];
}

/* Resolves one trip that stands for all. *alike says that it lost nothing by not knowing which. */
static gcost_status run_typical_trip(loop *l, gcost_mark mark, bool *alike, gcost_error *err)
{
    gcost_node *node = l->node;
    restart(l, mark);
    for (size_t i = 0; i < l->carried; i++)
        l->state[2 + i] = stand_in(node, l->state[2 + i]);
    gcost_status status = GCOST_OK;
    node->resolver->trials++;
    for (bool changed = true; changed && status == GCOST_OK;) {
        gcost_roll_back(node, mark);
        node->reads.count = 0;
        status = run_trip(l, (gcost_scalar){0}, err);
        changed = false;
        for (size_t i = 0; status == GCOST_OK && i < l->carried; i++)
            changed |= widen(l->state[2 + i], result_of(l, 1 + i));
    }
    node->resolver->trials--;
    *alike = status == GCOST_OK && gcost_mark_graph(node).gaps == mark.gaps;
    for (size_t i = 0; *alike && i < l->carried; i++) {
        const gcost_tensor *state = l->state[2 + i];
        *alike = state && state->kind == GCOST_TENSOR &&
                 gcost_shapes_equal(state->shape, node->in[2 + i]->shape);
        l->loses_values |= *alike && !(state->origin & GCOST_FROM_DATA) &&
                           node->in[2 + i]->values && !gcost_dtype_is_float(state->dtype);
    }
    return status;
}

static void finish(loop *l, gcost_dim trips)
{
    for (size_t i = 0; i < l->carried && i < l->node->call->out_count; i++)
        gcost_hand_back(l->node, i, l->state[2 + i]);
    for (size_t i = 0; i < l->scanned; i++) {
        gcost_tensor *out = l->node->out[l->carried + i];
        *gcost_edit_shape(out) = l->slices[i];
        gcost_shape_insert(gcost_edit_shape(out), 0, trips);
    }
}

static void finish_typical(loop *l, gcost_mark mark, gcost_dim trips)
{
    gcost_repeat_children(l->node, mark.nodes, trips);
    for (size_t i = 0; i < l->carried; i++) {
        gcost_tensor *result = result_of(l, 1 + i), *state = l->state[2 + i];
        gcost_add_result(l->node, result);
        if (state && result && state->kind == GCOST_TENSOR && !gcost_dim_is(trips, 0)) {
            l->state[2 + i] = stand_in(l->node, state);
            if (l->state[2 + i])
                gcost_share(l->state[2 + i], result);
        } else if (gcost_dim_is(trips, 0)) {
            l->state[2 + i] = l->node->in[2 + i];
        }
    }
    finish(l, trips);
}

/* The name by which --assume gives this loop's trip count. */
static const char *trip_name(const gcost_node *node)
{
    return gcost_has_output(node, 0) ? node->out[0]->name : node->call->name;
}

/* Follows the loop trip by trip. *trips is unknown if its course depends on the data. Where only
 * its end does, and `may_bound`, it is followed to its limit, and the count is a bound. */
static gcost_status unroll(loop *l, gcost_mark mark, gcost_scalar condition, bool may_bound,
                           gcost_dim *trips, gcost_error *err)
{
    gcost_tensor **next = gcost_new_array(l->node->resolver->arena, gcost_tensor *, l->carried);
    if (!next)
        return gcost_out_of_memory(err);
    restart(l, mark);
    bool sure = l->endless || gcost_is_exact(l->limit);
    int64_t done = 0;
    for (; l->endless || done < l->limit.size; done++) {
        if (gcost_scalar_is_exact(condition) && gcost_as_real(condition) == 0)
            break;
        sure = sure && gcost_scalar_is_exact(condition);
        if (!sure && (l->endless || !may_bound)) {
            *trips = gcost_unknown();
            return GCOST_OK;
        }
        const size_t first = gcost_mark_graph(l->node).nodes;
        const gcost_status status = run_trip(l, gcost_integer(done), err);
        if (status == GCOST_UNSUPPORTED && l->endless && !l->node->resolver->repeats &&
            l->node->resolver->repeated_nodes > GCOST_MAX_UNROLLED_NODES)
            gcost_error_append(err, ". Give the number of trips with --assume %s=N",
                               trip_name(l->node));
        GCOST_TRY(status);
        if (!sure)
            gcost_repeat_children(l->node, first, gcost_at_most(gcost_exact(1)));
        condition = next_condition(l);
        for (size_t i = 0; i < l->carried; i++)
            next[i] = result_of(l, 1 + i);
        for (size_t i = 0; i < l->carried; i++)
            l->state[2 + i] = next[i];
    }
    /* Had it stopped earlier, what grows would be smaller. */
    for (size_t i = 0; !sure && i < l->carried; i++) {
        const gcost_tensor *first = l->node->in[2 + i];
        gcost_tensor *last = l->state[2 + i] = stand_in(l->node, l->state[2 + i]);
        for (int axis = 0; first && last && axis < last->shape->rank; axis++)
            gcost_edit_shape(last)->dim[axis] =
                gcost_either(last->shape->dim[axis], gcost_dim_at(first->shape, axis));
    }
    *trips = sure ? gcost_exact(done) : gcost_at_most(gcost_exact(done));
    return GCOST_OK;
}

static gcost_status begin_loop(gcost_node *node, loop *l, gcost_error *err)
{
    gcost_resolver *resolver = node->resolver;
    *l = (loop){.node = node, .carried = node->in_count > 2 ? node->in_count - 2 : 0};
    l->scanned = node->call->out_count > l->carried ? node->call->out_count - l->carried : 0;
    GCOST_TRY(gcost_block_of(node, "body", 1 + l->carried + l->scanned, &l->body, err));
    l->state = gcost_new_array(resolver->arena, gcost_tensor *, l->carried + 2);
    l->slices = gcost_new_array(resolver->arena, gcost_shape, l->scanned);

    /* Exporters give a while loop the largest integer as its limit. */
    l->limit = gcost_as_dim(gcost_value_at(gcost_input(node, 0), 0));
    l->endless = !gcost_input(node, 0) || (gcost_is_exact(l->limit) && l->limit.size >= INT32_MAX);
    l->conditional = l->endless || gcost_input(node, 1);
    gcost_assumption *assumed = gcost_map_get(&resolver->assumptions, trip_name(node));
    if (assumed) {
        *assumed = (gcost_assumption){.given = assumed->given, .loop = node, .used = true};
        l->limit = gcost_as_dim(assumed->given->numbers[0]);
        l->endless = l->conditional = false;
    }
    if (l->endless)
        l->limit = gcost_unknown();
    else if (gcost_is_known(l->limit) && l->limit.size <= 0)
        l->limit = gcost_exact(0);
    return gcost_arena_status(resolver->arena, err);
}

/* Whether to follow a loop trip by trip, once a typical trip has been tried. `alike` says that the
 * typical trip stands for every one, and `steady` that the condition always holds. */
static bool needs_unrolling(const loop *l, bool alike, bool steady, bool affordable)
{
    if (l->endless) /* `while i < 8` ends if it is followed, and `while True` does not */
        return !steady;
    if (!gcost_is_known(l->limit) || (alike && steady))
        return false;
    /* Trips that differ, as a growing cache makes them, must be followed. With equal trips that
     * may stop early, following only sharpens the count. */
    return !alike || affordable;
}

gcost_status gcost_run_loop(gcost_node *node, gcost_error *err)
{
    loop l;
    GCOST_TRY(begin_loop(node, &l, err));
    const gcost_mark mark = gcost_mark_graph(node);
    const gcost_scalar start =
        l.conditional && gcost_input(node, 1) ? gcost_value_at(node->in[1], 0) : gcost_integer(1);
    const bool never =
        gcost_dim_is(l.limit, 0) || (gcost_scalar_is_exact(start) && gcost_as_real(start) == 0);
    if (never && !l.scanned) {
        restart(&l, mark);
        finish(&l, gcost_exact(0));
        return GCOST_OK;
    }

    bool alike = false;
    const gcost_status typical = run_typical_trip(&l, mark, &alike, err);
    if (typical != GCOST_BAD_MODEL || never)
        GCOST_TRY(typical);
    const gcost_scalar again = typical == GCOST_OK ? next_condition(&l) : (gcost_scalar){0};
    const bool steady =
        gcost_scalar_is_exact(start) && gcost_scalar_is_exact(again) && gcost_as_real(again) != 0;
    const gcost_dim cost =
        gcost_times(l.limit, (int64_t)(gcost_mark_graph(node).nodes - mark.nodes + 1));
    const bool affordable =
        gcost_is_known(cost) &&
        cost.size < GCOST_MAX_UNROLLED_NODES - (int64_t)node->resolver->repeated_nodes;

    gcost_dim trips = steady ? l.limit : gcost_at_most(l.limit);
    alike = alike && !(l.loses_values && affordable);
    if (never) {
        trips = gcost_exact(0);
    } else if (needs_unrolling(&l, alike, steady, affordable)) {
        gcost_dim followed;
        GCOST_TRY(unroll(&l, mark, start, !alike, &followed, err));
        if (gcost_is_known(followed)) {
            finish(&l, followed);
            if (!gcost_is_exact(followed))
                gcost_add_gap(node, GCOST_GAP_BOUND, NULL, trip_name(node));
            return GCOST_OK;
        }
        GCOST_TRY(run_typical_trip(&l, mark, &alike, err));
    } else {
        GCOST_TRY(typical);
    }
    finish_typical(&l, mark, trips);
    if (!gcost_is_known(trips))
        node->resolver->graph->gaps.count =
            mark.gaps; /* the trip count is the first thing to settle */
    if (!gcost_is_exact(trips))
        gcost_add_gap(node, gcost_is_known(trips) ? GCOST_GAP_BOUND : GCOST_GAP_TRIPS, NULL,
                      trip_name(node));
    return GCOST_OK;
}

static gcost_status scan_axis(const gcost_node *node, const char *name, size_t index, int rank,
                              int *axis, gcost_error *err)
{
    const gcost_attribute *axes = gcost_attr(node, name);
    *axis = -1;
    if (rank < 0)
        return GCOST_OK;
    return gcost_axis(axes && axes->ints && index < axes->count ? axes->ints[index] : 0, rank, axis,
                      err);
}

gcost_status gcost_run_scan(gcost_node *node, gcost_error *err)
{
    /* Opset 8 starts with the sequences' lengths, and gives everything a batch axis. */
    const size_t batched = gcost_opset(node) == 8, count = node->in_count - batched;
    const int64_t scans = gcost_attr_int(node, "num_scan_inputs", 0);
    if (node->in_count <= batched || scans < 1 || (size_t)scans > count)
        return gcost_bad_model(err, "num_scan_inputs does not fit its inputs");
    const size_t states = count - (size_t)scans;
    const gcost_block *body = NULL;
    GCOST_TRY(gcost_block_of(node, "body", node->call->out_count, &body, err));
    gcost_tensor **arguments = gcost_new_array(node->resolver->arena, gcost_tensor *, count);
    gcost_dim trips = gcost_unknown(), batch = gcost_exact(1);
    for (size_t i = 0; i < count; i++) {
        if (!gcost_input(node, batched + i))
            return gcost_bad_model(err, "input %zu is missing", batched + i);
        if (!arguments || !(arguments[i] = stand_in(node, node->in[batched + i])))
            return gcost_out_of_memory(err);
        gcost_shape *shape = gcost_edit_shape(arguments[i]);
        if (batched) {
            batch = gcost_dim_at(shape, 0);
            gcost_shape_remove(shape, 0);
        }
        int axis = -1;
        if (i >= states)
            GCOST_TRY(scan_axis(node, "scan_input_axes", i - states, shape->rank, &axis, err));
        if (axis >= 0) {
            GCOST_TRY(
                gcost_need_equal(trips, shape->dim[axis], "the lengths of its scan inputs", err));
            trips = gcost_surer(trips, shape->dim[axis]);
            gcost_shape_remove(shape, axis);
        }
    }
    GCOST_TRY(run_body(node, body, arguments, count, err));
    gcost_repeat_children(node, node->first_descendant, gcost_mul(batch, trips));
    for (size_t i = 0; i < node->call->out_count; i++) {
        gcost_tensor *result = gcost_fetch(node->resolver, body->outputs.at[i]),
                     *out = node->out[i];
        if (!result)
            return gcost_bad_model(err, "output %zu has no value", i);
        gcost_set_type(out, result->dtype, result->shape);
        gcost_add_result(node, result);
        out->origin |= result->origin;
        int axis = -1;
        if (i >= states && out->shape->rank >= 0)
            GCOST_TRY(
                scan_axis(node, "scan_output_axes", i - states, out->shape->rank + 1, &axis, err));
        gcost_shape_insert(gcost_edit_shape(out), axis, trips);
        gcost_shape_insert(gcost_edit_shape(out), batched ? 0 : -1, batch);
    }
    return GCOST_OK;
}

gcost_status gcost_run_sequence_map(gcost_node *node, gcost_error *err)
{
    const gcost_block *body = NULL;
    GCOST_TRY(gcost_block_of(node, "body", node->call->out_count, &body, err));
    const gcost_dim length = node->in[0]->length;
    const size_t trips = gcost_is_exact(length) ? (size_t)length.size : 1;
    gcost_tensor **arguments =
        gcost_new_array(node->resolver->arena, gcost_tensor *, node->in_count);
    for (size_t i = 0; i < node->call->out_count; i++) {
        GCOST_TRY(gcost_set_list(node, node->out[i], (int64_t)trips, err));
        node->out[i]->length = length;
    }
    GCOST_TRY(gcost_spend(node->resolver, trips * node->in_count, GCOST_REFERENCE_BYTES, err));
    for (size_t trip = 0; arguments && trip < trips; trip++) {
        for (size_t i = 0; i < node->in_count; i++) {
            gcost_tensor *in = arguments[i] = node->in[i];
            if (in && in->kind == GCOST_SEQUENCE)
                arguments[i] = in->item_count ? in->items[trip % in->item_count]
                                              : gcost_new_tensor(node->resolver, "", NULL);
        }
        GCOST_TRY(run_body(node, body, arguments, node->in_count, err));
        for (size_t i = 0; i < node->call->out_count; i++) {
            gcost_tensor *result = gcost_fetch(node->resolver, body->outputs.at[i]);
            if (result && result->kind == GCOST_SEQUENCE)
                return gcost_bad_model(err, "its body gives a sequence, not a tensor");
            gcost_forward(node->out[i]->items[trip], result);
            gcost_add_result(node, result);
        }
    }
    if (!gcost_is_exact(length)) {
        gcost_repeat_children(node, node->first_descendant, length);
        gcost_add_gap(node, GCOST_GAP_TRIPS, NULL, node->in[0]->name);
    }
    return GCOST_OK;
}
