#include "scenarios/serving/paged.h"

#include "base/suggest.h"
#include "ops/records.h"
#include "scenarios/serving/exported.h"

typedef struct {
    gcost_graph *graph;
    gcost_arena *arena;
    gcost_dim batch, tokens;
    const int64_t *windows;
    const gcost_tensor **caches;
} pager;

/* 0 for what the graph does not list, such as a literal. The tables here begin with that slot. */
static size_t slot_of(const gcost_graph *graph, const gcost_tensor *tensor)
{
    const gcost_tensor *storage = tensor && tensor->base ? tensor->base : tensor;
    const bool listed =
        storage && storage->id < graph->tensors.count && graph->tensors.at[storage->id] == storage;
    return listed ? storage->id + 1 : 0;
}

static const gcost_work *find_work(const gcost_node *node, gcost_work_class kind)
{
    for (size_t i = 0; node && i < node->work_count; i++)
        if (node->work[i].kind == kind)
            return &node->work[i];
    return NULL;
}

static bool contracts(const gcost_node *node)
{
    for (size_t i = 0; i < node->work_count; i++)
        if (gcost_is_contraction(node->work[i].kind))
            return true;
    return false;
}

static gcost_tensor *operand_in(const gcost_node *node, const gcost_work *work, gcost_role role)
{
    for (size_t i = 0; work && i < work->operand_count; i++)
        if (work->operands[i].role == role)
            return node->reads.at[work->operands[i].read];
    return NULL;
}

static gcost_tensor *operand_of(const gcost_node *node, gcost_role role)
{
    gcost_tensor *found = NULL;
    for (size_t i = 0; !found && i < node->work_count; i++)
        found = operand_in(node, &node->work[i], role);
    return found;
}

static bool is_data(const gcost_tensor *tensor)
{
    return tensor && tensor->kind == GCOST_TENSOR && tensor->origin & GCOST_FROM_DATA &&
           gcost_dtype_is_float(tensor->dtype);
}

/* The node's product by a weight, or NULL. */
static const gcost_work *projection_in(const gcost_node *node)
{
    const gcost_work *product = find_work(node, GCOST_WORK_MATMUL);
    const gcost_tensor *weight = operand_in(node, product, GCOST_ROLE_WEIGHT);
    return weight && !(weight->origin & GCOST_FROM_DATA) ? product : NULL;
}

/* ---- Following the cache ---- */

const gcost_tensor **gcost_trace_caches(const gcost_graph *graph, gcost_arena *arena)
{
    const gcost_tensor **slots =
        gcost_new_array(arena, const gcost_tensor *, graph->tensors.count + 1);
    for (size_t i = 0; slots && i < graph->inputs.count; i++)
        if (gcost_is_cache_input(graph->model->main.inputs.at[i]))
            slots[slot_of(graph, graph->inputs.at[i])] = graph->inputs.at[i];
    for (size_t i = 0; slots && i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        const gcost_tensor *from = NULL;
        slots[0] = NULL;
        for (size_t j = 0; !from && node->work_count && j < node->reads.count; j++)
            from = slots[slot_of(graph, node->reads.at[j])];
        for (size_t j = 0; from && !contracts(node) && j < node->out_count; j++) {
            slots[slot_of(graph, node->out[j])] = from;
            for (size_t k = 0; k < node->out[j]->item_count; k++)
                slots[slot_of(graph, node->out[j]->items[k])] = from;
        }
    }
    if (slots)
        slots[0] = NULL;
    return slots ? slots + 1 : NULL;
}

static const gcost_tensor *cache_behind(const pager *p, const gcost_tensor *tensor)
{
    const size_t slot = slot_of(p->graph, tensor);
    return slot ? p->caches[slot - 1] : NULL;
}

/* The one activation that `tensor` is a view, a copy, a cast or a multiple of; NULL if it is none,
 * or is only a part of one. */
static gcost_tensor *moved_from(const pager *p, const gcost_tensor *tensor)
{
    const gcost_node *node = tensor->producer;
    if (!node || node->in_place || contracts(node))
        return NULL;
    gcost_tensor *from = NULL;
    if (tensor->base) {
        from = node->in_count && slot_of(p->graph, node->in[0]) == slot_of(p->graph, tensor)
                   ? node->in[0]
                   : tensor->base;
    } else if (node->work_count == 1 && !(node->work->traits & GCOST_ACTIVATION)) {
        const bool maps = node->work->kind == GCOST_WORK_ELEMENTWISE;
        if (!maps && node->work->kind != GCOST_WORK_COPY && node->work->kind != GCOST_WORK_GATHER)
            return NULL;
        for (size_t i = 0; i < node->reads.count; i++) {
            gcost_tensor *read = node->reads.at[i];
            if (!from && is_data(read) && !gcost_dim_is(gcost_elements(read), 0))
                from = read;
            else if ((maps || is_data(read)) && gcost_elements(read).size > maps)
                return NULL;
        }
    }
    const bool whole = is_data(from) && gcost_elements(from).size <= gcost_elements(tensor).size;
    return whole || (is_data(from) && cache_behind(p, from)) ? from : NULL;
}

static gcost_tensor *source_of(const pager *p, gcost_tensor *tensor)
{
    for (gcost_tensor *from = tensor; from; from = moved_from(p, from))
        tensor = from;
    return tensor;
}

/* Keys or values as attention gets them: the new ones, and the fewest elements that stand for all,
 * which is before their heads are repeated. */
typedef struct {
    gcost_tensor *fresh;
    gcost_dim elements;
} history;

static history history_of(const pager *p, gcost_tensor *tensor)
{
    history found = {tensor, gcost_elements(tensor)};
    for (gcost_tensor *from = tensor; from; from = moved_from(p, from)) {
        found.fresh = from;
        found.elements = gcost_min(found.elements, gcost_elements(from));
    }
    const gcost_node *join = cache_behind(p, found.fresh) ? found.fresh->producer : NULL;
    for (size_t i = 0;
         join && join->work_count && join->work->traits & GCOST_CONCAT && i < join->reads.count;
         i++)
        if (is_data(join->reads.at[i]) && !cache_behind(p, join->reads.at[i]))
            found.fresh = source_of(p, join->reads.at[i]);
    return found;
}

static int64_t window_of(const pager *p, const gcost_tensor *cache)
{
    for (size_t i = 0; p->windows && i < p->graph->inputs.count; i++)
        if (p->graph->inputs.at[i] == cache && p->windows[i])
            return p->windows[i] + 1; /* with the query's own key */
    return 0;
}

/* ---- Attention ---- */

enum { NEW_KEYS, NEW_VALUES, QUERY, CACHE, PAGED_READS };

static gcost_work_operand operand_at(uint32_t read, gcost_role role, gcost_dim values)
{
    return (gcost_work_operand){.values = values, .read = read, .role = (uint16_t)role};
}

static void set_paged_work(const pager *p, gcost_node *node, gcost_attention a,
                           gcost_tensor *const *reads)
{
    const gcost_dim rows = gcost_mul3(a.batch, a.heads, a.queries), none = gcost_exact(0);
    const gcost_dim widths = gcost_add(a.head_size, a.value_size), scores = gcost_mul(rows, a.keys);
    const gcost_dim heads = gcost_mul(a.batch, a.kv_heads), fresh = gcost_mul(heads, a.queries);
    const gcost_dim queries = gcost_mul(rows, a.head_size), written = gcost_mul(fresh, widths);
    const gcost_dim all = gcost_mul3(heads, a.keys, widths);
    const gcost_work_operand listed[] = {
        operand_at(NEW_KEYS, GCOST_ROLE_KEY, gcost_mul(fresh, a.head_size)),
        operand_at(NEW_VALUES, GCOST_ROLE_VALUE, gcost_mul(fresh, a.value_size)),
        operand_at(QUERY, GCOST_ROLE_QUERY, queries),
        operand_at(CACHE, GCOST_ROLE_CACHE, gcost_max(gcost_sub(all, written), none))};
    const size_t count = reads[CACHE] ? PAGED_READS : CACHE;
    const gcost_work_operand *operands = gcost_arena_copy(p->arena, listed, count, sizeof *listed);
    if (!operands)
        return;
    const gcost_work records[] = {{.kind = GCOST_WORK_COPY,
                                   .traits = GCOST_CACHE_WRITE,
                                   .dtype = reads[NEW_KEYS]->dtype,
                                   .operand_count = QUERY,
                                   .operands = operands,
                                   .macs = none,
                                   .other_flops = none,
                                   .read = written,
                                   .weights = none,
                                   .written = written},
                                  {.kind = GCOST_WORK_ATTENTION,
                                   .traits = GCOST_CAUSAL,
                                   .dtype = reads[QUERY]->dtype,
                                   .operand_count = (uint32_t)count - QUERY,
                                   .operands = operands + QUERY,
                                   .macs = gcost_mul(scores, widths),
                                   .other_flops = gcost_times(scores, 1 + GCOST_FLOPS_SOFTMAX),
                                   .read = gcost_add(queries, all),
                                   .weights = none,
                                   .written = gcost_mul(rows, a.value_size),
                                   .attention = a}};
    node->work = gcost_arena_copy(p->arena, records, GCOST_COUNT_OF(records), sizeof *records);
    node->work_count = GCOST_COUNT_OF(records);
    node->reads = (gcost_tensors){gcost_arena_copy(p->arena, reads, count, sizeof *reads), count};
}

static void page_attention(const pager *p, gcost_node *node, gcost_attention a, gcost_tensor *query,
                           gcost_tensor *key, gcost_tensor *value)
{
    if (!query || !key || !value)
        return;
    const history keys = history_of(p, key);
    const gcost_tensor *own = operand_of(node, GCOST_ROLE_CACHE);
    const gcost_tensor *cache = cache_behind(p, own ? own : key);
    const gcost_dim heads = gcost_div(keys.elements, gcost_mul3(a.batch, a.keys, a.head_size));
    if (!own && gcost_is_exact(heads) && heads.size > 0)
        a.kv_heads = gcost_min(a.kv_heads, heads);
    a.window = a.window ? a.window : window_of(p, cache);
    set_paged_work(p, node, a,
                   (gcost_tensor *[]){[NEW_KEYS] = keys.fresh,
                                      [NEW_VALUES] = history_of(p, value).fresh,
                                      [QUERY] = source_of(p, query),
                                      [CACHE] = cache ? p->graph->tensors.at[cache->id] : NULL});
}

/* Replaces the node's records with a copy that may be changed, and gives that of `work`. */
static gcost_work *edit_work(const pager *p, gcost_node *node, const gcost_work *work)
{
    gcost_work *copy = gcost_arena_copy(p->arena, node->work, node->work_count, sizeof *copy);
    if (!copy)
        return NULL;
    const ptrdiff_t place = work - node->work;
    node->work = copy;
    return &copy[place];
}

/* An operator that also projects its input keeps its records. */
static void page_fused(const pager *p, gcost_node *node, const gcost_work *work)
{
    gcost_tensor *query = operand_of(node, GCOST_ROLE_QUERY);
    gcost_tensor *key = operand_of(node, GCOST_ROLE_KEY);
    gcost_tensor *value = operand_of(node, GCOST_ROLE_VALUE);
    gcost_work *kept = NULL;
    if (query && !projection_in(node))
        page_attention(p, node, work->attention, query, key ? key : query, value ? value : query);
    else if ((kept = edit_work(p, node, work)))
        kept->traits |= GCOST_CAUSAL;
}

/* The two factors of a product of activations; false if the node is no such product. */
static bool find_factors(const gcost_node *node, gcost_tensor **factors)
{
    const gcost_work *product = projection_in(node) ? NULL : find_work(node, GCOST_WORK_MATMUL);
    size_t count = 0;
    for (size_t i = 0; product && i < product->operand_count; i++) {
        const gcost_work_operand *operand = &product->operands[i];
        const bool multiplied =
            operand->role == GCOST_ROLE_ACTIVATION || operand->role == GCOST_ROLE_WEIGHT;
        if (multiplied && count < 2)
            factors[count++] = node->reads.at[operand->read];
    }
    return count == 2;
}

/* Its second product takes the place of all that an exporter has spelt out. */
static void page_spelt_out(const pager *p, const gcost_node *first, gcost_node *second,
                           gcost_tensor *value)
{
    gcost_tensor *factors[2];
    if (!find_factors(first, factors))
        return;
    const gcost_matmul qk = find_work(first, GCOST_WORK_MATMUL)->matmul;
    const gcost_dim heads = gcost_div(gcost_mul(qk.batch, qk.m), gcost_mul(p->batch, p->tokens));
    if (heads.size > 0)
        page_attention(p, second,
                       (gcost_attention){p->batch, heads, heads, p->tokens, qk.n, qk.k,
                                         find_work(second, GCOST_WORK_MATMUL)->matmul.n},
                       factors[0], factors[1], value);
}

/* What a tensor has come from since the last product of two activations. */
typedef struct {
    const gcost_node *product;
    bool normalized; /* by a softmax */
} lineage;

static lineage lineage_of(const gcost_graph *graph, const gcost_node *node, const lineage *known)
{
    lineage latest = {0};
    for (size_t i = 0; node->work_count && !contracts(node) && i < node->reads.count; i++) {
        const lineage *read = &known[slot_of(graph, node->reads.at[i])];
        if (read->product && (!latest.product || read->product->id > latest.product->id))
            latest = *read;
    }
    const gcost_work *norm = find_work(node, GCOST_WORK_NORM);
    latest.normalized |= norm && norm->traits & GCOST_SOFTMAX;
    return latest;
}

static void page_all_attention(const pager *p)
{
    const gcost_graph *graph = p->graph;
    lineage *known = gcost_new_array(p->arena, lineage, graph->tensors.count + 1);
    for (size_t i = 0; i < graph->nodes.count && !p->arena->failed; i++) {
        gcost_node *node = graph->nodes.at[i];
        const gcost_work *fused = find_work(node, GCOST_WORK_ATTENTION);
        gcost_tensor *factors[2];
        if (!node->live || !node->out_count)
            continue;
        lineage own = lineage_of(graph, node, known);
        if (fused) {
            page_fused(p, node, fused);
        } else if (find_factors(node, factors)) {
            const lineage left = known[slot_of(graph, factors[0])];
            if (left.product && left.normalized)
                page_spelt_out(p, left.product, node, factors[1]);
            else
                own.product = node;
        }
        if (own.product && slot_of(graph, node->out[0]))
            known[slot_of(graph, node->out[0])] = own;
    }
}

/* ---- Products by weights ---- */

/* The kernel writes its heads where the next product reads them. */
static void skip_copies_of_heads(const pager *p, gcost_node *node)
{
    for (size_t i = 0; i < node->reads.count; i++) {
        gcost_tensor *read = node->reads.at[i], *source = source_of(p, read);
        if (source == read || !find_work(source->producer, GCOST_WORK_ATTENTION) ||
            source->dtype != read->dtype)
            continue;
        gcost_tensor **own =
            gcost_arena_copy(p->arena, node->reads.at, node->reads.count, sizeof *own);
        if (!own)
            return;
        own[i] = source;
        node->reads = (gcost_tensors){own, node->reads.count};
    }
}

/* A product that reads a part of a stack of weights is the experts', and the last one before it
 * that gives a score for each of them is their router. */
static void mark_experts(const pager *p, gcost_node *node, const gcost_work *product)
{
    const gcost_shape *stack = operand_in(node, product, GCOST_ROLE_WEIGHT)->shape;
    const gcost_dim top_k = gcost_div(product->matmul.m, gcost_mul(p->batch, p->tokens));
    if (stack->rank != 3 || !gcost_dim_is(product->matmul.batch, 1) || stack->dim[0].size < 2 ||
        top_k.size < 1 || top_k.size > stack->dim[0].size)
        return;
    gcost_work *work = edit_work(p, node, product);
    if (!work)
        return;
    work->traits |= GCOST_GROUPED;
    work->matmul.experts = stack->dim[0].size;
    work->matmul.top_k = top_k.size;
    for (size_t i = node->id; i-- > 0 && !find_work(p->graph->nodes.at[i], GCOST_WORK_ATTENTION);) {
        gcost_node *before = p->graph->nodes.at[i];
        const gcost_work *scores = projection_in(before);
        gcost_work *router = NULL;
        if (scores && !(scores->traits & GCOST_GROUPED) &&
            gcost_dims_equal(scores->matmul.n, stack->dim[0]) &&
            (router = edit_work(p, before, scores))) {
            router->traits |= GCOST_ROUTER;
            return;
        }
    }
}

/* Leaves a node that works on every token with one token of each sequence. */
static void keep_last_token(const pager *p, gcost_node *node, unsigned traits)
{
    gcost_work *work = edit_work(p, node, node->work);
    for (size_t i = 0; work && i < node->work_count; i++, work++) {
        const gcost_dim weights = work->weights;
        work->macs = gcost_ceil_div(work->macs, p->tokens);
        work->other_flops = gcost_ceil_div(work->other_flops, p->tokens);
        work->written = gcost_ceil_div(work->written, p->tokens);
        work->read = gcost_add(weights, gcost_ceil_div(gcost_sub(work->read, weights), p->tokens));
        if (work->kind == GCOST_WORK_MATMUL) {
            work->matmul.m = gcost_ceil_div(work->matmul.m, p->tokens);
            work->traits |= traits;
        }
    }
}

/* The activation that a map of the logits, such as a bias or a soft cap, takes. */
static gcost_tensor *mapped_by(const gcost_node *node)
{
    for (size_t i = 0; find_work(node, GCOST_WORK_ELEMENTWISE) && i < node->reads.count; i++)
        if (is_data(node->reads.at[i]))
            return node->reads.at[i];
    return NULL;
}

static void page_head(const pager *p, gcost_tensor *logits)
{
    GCOST_LIST(gcost_node *) maps = {0};
    gcost_node *node = gcost_storage_of(logits)->producer;
    while (node && !projection_in(node) && mapped_by(node) && gcost_push(p->arena, &maps, node))
        node = gcost_storage_of(mapped_by(node))->producer;
    const gcost_work *head = node ? projection_in(node) : NULL;
    if (!head)
        return;
    pager each = *p; /* the graph may have picked the last token itself */
    each.tokens = gcost_max(gcost_div(head->matmul.m, p->batch), gcost_exact(1));
    keep_last_token(&each, node, GCOST_LOGITS);
    for (size_t i = 0; i < maps.count; i++)
        keep_last_token(&each, maps.at[i], 0);
}

static gcost_tensor *find_logits(const pager *p)
{
    gcost_tensor *found = NULL;
    for (size_t i = p->graph->outputs.count; i-- > 0;) {
        gcost_tensor *out = p->graph->outputs.at[i];
        if (out->kind == GCOST_TENSOR && !cache_behind(p, out) &&
            !(found && gcost_has_word(found->name, "logits")))
            found = out;
    }
    return found;
}

/* ---- What no longer runs ---- */

static bool makes_needed(const gcost_graph *graph, const gcost_node *node,
                         const gcost_tensor *tensor, const bool *needed)
{
    bool makes = needed[slot_of(graph, tensor)] &&
                 (node->in_place || (tensor->base ? tensor->base : tensor)->producer == node);
    for (size_t i = 0; i < tensor->item_count; i++)
        makes = makes || makes_needed(graph, node, tensor->items[i], needed);
    return makes;
}

static bool launches(const gcost_node *node)
{
    return !node->known || (node->work_count && node->work->kind != GCOST_WORK_VIEW);
}

static void drop_needless(const pager *p, gcost_tensor *logits)
{
    gcost_graph *graph = p->graph;
    bool *needed = gcost_new_array(p->arena, bool, graph->tensors.count + 1);
    if (!needed)
        return;
    graph->outputs.at[0] = logits;
    graph->outputs.count = 1;
    needed[slot_of(graph, logits)] = true;
    for (size_t i = graph->nodes.count; i-- > 0;) {
        gcost_node *node = graph->nodes.at[i];
        bool runs = !node->known && !node->call->out_count;
        for (size_t j = 0; j < node->out_count; j++)
            runs |= makes_needed(graph, node, node->out[j], needed);
        for (size_t j = 0; runs && j < node->reads.count; j++)
            needed[slot_of(graph, node->reads.at[j])] = true;
        for (size_t j = 0; runs && node->first_descendant < node->id && j < node->in_count; j++)
            needed[slot_of(graph, node->in[j])] = true;
        if (!runs && launches(node)) {
            node->live = false;
            node->counts = 0;
        }
    }
}

void gcost_page_call(gcost_graph *graph, int64_t tokens, const int64_t *windows, gcost_arena *arena)
{
    const pager p = {graph,
                     arena,
                     gcost_exact(graph->batch),
                     gcost_exact(tokens),
                     windows,
                     gcost_trace_caches(graph, arena)};
    gcost_tensor *logits = p.caches ? find_logits(&p) : NULL;
    if (!logits)
        return;
    page_all_attention(&p);
    for (size_t i = 0; i < graph->nodes.count && !arena->failed; i++) {
        gcost_node *node = graph->nodes.at[i];
        if (!node->live || !projection_in(node))
            continue;
        skip_copies_of_heads(&p, node);
        mark_experts(&p, node, projection_in(node));
    }
    if (!arena->failed)
        page_head(&p, logits);
    if (!arena->failed)
        drop_needless(&p, logits);
}
