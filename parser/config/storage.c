/* The weight files say which type each tensor has. The config says it for those that they name
 * otherwise than transformers does, and for all if there are none. */
#include "parser/config/storage.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 256, SPELLINGS = 4 };

/* A module's path as transformers has it, and as checkpoints may. */
typedef struct {
    char at[SPELLINGS][LONGEST_PATH];
} spellings;

static void spell(const gcost_config *c, const char *path, spellings *out)
{
    const size_t base = strlen(c->base);
    const char *rest = strncmp(path, c->base, base) == 0 ? path + base : path;
    snprintf(out->at[0], LONGEST_PATH, "%s", path);
    snprintf(out->at[1], LONGEST_PATH, "%s%s", c->usual_base, rest);
    snprintf(out->at[2], LONGEST_PATH, "%s", rest);
    snprintf(out->at[3], LONGEST_PATH, "language_model.%s%s", rest == path ? "" : c->usual_base,
             rest);
}

static const gcost_listed *find(const gcost_config *c, const spellings *paths, const char *ending)
{
    for (int i = 0; c->weights && i < SPELLINGS; i++) {
        char name[2 * LONGEST_PATH];
        snprintf(name, sizeof name, "%s%s", paths->at[i], ending);
        const gcost_listed *listed = gcost_listed_tensor(c->weights, name);
        if (listed)
            return listed;
    }
    return NULL;
}

static bool is_in(const gcost_module_set *set, const spellings *paths)
{
    for (int i = 0; i < SPELLINGS; i++)
        if (gcost_module_set_has(set, paths->at[i]))
            return true;
    return false;
}

gcost_storage gcost_storage_of_listed(const gcost_listed *listed)
{
    return listed->format ? (gcost_storage){listed->format}
                          : (gcost_storage){.dtype = listed->dtype};
}

static bool is_expert(gcost_part part)
{
    return part >= GCOST_PART_EXPERT_GATE && part <= GCOST_PART_EXPERT_DOWN;
}

/* Quantizers convert linear modules, but for routers. */
static bool is_converted(gcost_part part)
{
    return (part >= GCOST_PART_QUERY && part <= GCOST_PART_QKV) ||
           (part >= GCOST_PART_GATE && part <= GCOST_PART_EXPERT_DOWN) ||
           (part >= GCOST_PART_SCAN_IN && part <= GCOST_PART_SCAN_SELECT) ||
           part == GCOST_PART_SCAN_OUT || part == GCOST_PART_QUERY_DOWN ||
           part == GCOST_PART_QUERY_UP || part == GCOST_PART_LATENT_DOWN ||
           part == GCOST_PART_LATENT_UP;
}

static gcost_storage storage_at(const gcost_config *c, const gcost_quantization *q,
                                const char *path, bool converted)
{
    spellings paths;
    spell(c, path, &paths);
    const gcost_listed *listed = find(c, &paths, ".weight");
    listed = listed ? listed : find(c, &paths, "");
    gcost_storage stored = {0};
    if (listed && !listed->uncounted)
        stored = listed->format && q->stored.format ? q->stored : gcost_storage_of_listed(listed);
    else if (converted && q->stored.format && !is_in(&q->skipped, &paths) &&
             (!q->chosen.listed || is_in(&q->chosen, &paths)))
        stored = q->stored;
    const gcost_listed *bias = find(c, &paths, ".bias");
    stored.bias_dtype = bias ? bias->dtype : GCOST_NO_DTYPE;
    return stored;
}

static gcost_storage part_storage(const gcost_config *c, const gcost_quantization *q,
                                  const gcost_stack *stack, int64_t layer, gcost_part part)
{
    const char *name = stack->parts[part].name;
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s.%" PRId64 ".%s", stack->path, layer, name);
    /* Most checkpoints, and the lists of quantizers, have a module for each expert. */
    if (is_expert(part) && !stack->transposed_experts)
        snprintf(path, sizeof path, "%s.%" PRId64 ".%.*s.0.%s", stack->path, layer,
                 (int)(strrchr(name, '.') - name), name,
                 part == GCOST_PART_EXPERT_DOWN ? "down_proj" : "up_proj");
    return storage_at(c, q, path, is_converted(part) && (is_expert(part) || !q->experts_only));
}

static bool stores_alike(const gcost_storage *a, const gcost_storage *b)
{
    for (int part = 0; part < GCOST_PART_COUNT; part++)
        if (a[part].format != b[part].format || a[part].row_bytes != b[part].row_bytes ||
            a[part].dtype != b[part].dtype || a[part].bias_dtype != b[part].bias_dtype)
            return false;
    return true;
}

void gcost_store_layer(gcost_config *c, gcost_stack *stack, int64_t layer,
                       const gcost_storage *stored)
{
    const gcost_storage *kept = NULL;
    for (int64_t i = layer; !kept && i-- > 0;)
        if (stack->layers[i].stored && stores_alike(stack->layers[i].stored, stored))
            kept = stack->layers[i].stored;
    stack->layers[layer].stored =
        kept ? kept : gcost_arena_copy(&c->model->arena, stored, GCOST_PART_COUNT, sizeof *stored);
}

static void store_steps(gcost_config *c, const gcost_quantization *q, const gcost_steps *steps)
{
    for (size_t i = 0; i < steps->count; i++) {
        gcost_step *step = &steps->at[i];
        if (*step->name)
            step->stored = storage_at(c, q, step->shares ? step->shares : step->name,
                                      step->kind == GCOST_STEP_LOGITS && q->logits);
    }
}

static void store_stack(gcost_config *c, const gcost_quantization *q, gcost_stack *stack)
{
    store_steps(c, q, &stack->before);
    store_steps(c, q, &stack->after);
    for (int64_t i = 0; i < stack->layer_count; i++) {
        gcost_storage stored[GCOST_PART_COUNT] = {0};
        for (gcost_part part = 0; part < GCOST_PART_COUNT; part++)
            if (stack->parts[part].name)
                stored[part] = part_storage(c, q, stack, i, part);
        gcost_store_layer(c, stack, i, stored);
    }
}

/* The wide floating-point type of most parameters in the files, or none. */
static gcost_dtype commonest_dtype(const gcost_listing *weights)
{
    double values[GCOST_DTYPE_COUNT] = {0};
    gcost_dtype most = GCOST_NO_DTYPE;
    for (size_t i = 0; weights && i < weights->tensors.count; i++) {
        const gcost_listed *listed = weights->tensors.at[i];
        if (listed->role != GCOST_LISTED_PARAMETER || !gcost_dtype_is_float(listed->dtype) ||
            gcost_dtype_bits(listed->dtype) < 16)
            continue;
        values[listed->dtype] += (double)listed->values;
        most = values[listed->dtype] > values[most] ? listed->dtype : most;
    }
    return most;
}

static gcost_dtype stated_dtype(gcost_config *c)
{
    static const gcost_dtype known[] = {GCOST_FLOAT32, GCOST_FLOAT16, GCOST_BFLOAT16,
                                        GCOST_FLOAT64};
    const json_t *own = c->json;
    const char *name = NULL;
    for (int inner = 0; inner < 2 && !name; inner++) {
        c->json = inner ? own : c->whole;
        name = gcost_key_text(c, "dtype", gcost_key_text(c, "torch_dtype", NULL));
    }
    c->json = own;
    if (!name || strcmp(name, "auto") == 0)
        return GCOST_NO_DTYPE;
    name += strncmp(name, "torch.", 6) == 0 ? 6 : 0;
    for (size_t i = 0; i < GCOST_COUNT_OF(known); i++)
        if (strcmp(name, gcost_dtype_name(known[i])) == 0)
            return known[i];
    gcost_config_refuse(c, "the dtype '%s' is not supported", name);
    return GCOST_NO_DTYPE;
}

void gcost_read_storage(gcost_config *c)
{
    gcost_description *d = c->description;
    const gcost_quantization q = gcost_read_quantization(c);
    d->dtype = commonest_dtype(c->weights);
    d->dtype = d->dtype ? d->dtype : stated_dtype(c);
    if (!d->dtype) {
        /* transformers' default, though no quantizer leaves the rest of a model that wide. */
        d->dtype = q.stored.format ? GCOST_BFLOAT16 : GCOST_FLOAT32;
        gcost_strings_add(&c->model->arena, &c->model->notes,
                          "The config has no dtype, so it is taken as %s.",
                          gcost_dtype_name(d->dtype));
    }
    if (c->status == GCOST_OK && (c->weights || q.stored.format)) {
        store_stack(c, &q, &d->main);
        store_stack(c, &q, &d->encoder);
    }
}
