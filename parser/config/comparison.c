/* Holds a model that was built from a config against the weight files beside it. */
#include "parser/builder/build.h"
#include "parser/config/storage.h"
#include "parser/config/types.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 3, MOST_OTHER_PARTS = 64 };

/* Shares of the graph's parameters: by which its layers may differ from the files', as they do by a
 * buffer of an unknown name; and that the parts which transformers drops may come to. */
#define MOST_LAYER_DIFFERENCE 0.001
#define MOST_DROPPED 0.05

/* The module at the top that holds a tensor of another part than the text's, or 0: its length. */
static size_t other_part(const char *name)
{
    static const char *const words[] = {"vis",     "audio",     "image", "video",
                                        "project", "connector", "modal"};
    const size_t outer = strncmp(name, "model.", 6) == 0 ? 6 : 0;
    const size_t length = outer + strcspn(name + outer, ".");
    for (size_t i = 0; i < GCOST_COUNT_OF(words); i++) {
        const char *found = strstr(name, words[i]);
        if (found && found < name + length)
            return length;
    }
    return 0;
}

/* One parameter stands for all that a part has of one type. */
static void add_other_tensor(gcost_config *c, size_t first, const gcost_listed *listed,
                             size_t length)
{
    gcost_steps *steps = &c->description->main.after;
    const gcost_storage stored = gcost_storage_of_listed(listed);
    const char *name = gcost_arena_printf(&c->model->arena, "%.*s.(%s)", (int)length, listed->name,
                                          gcost_dtype_name(listed->dtype));
    gcost_step *step = NULL;
    for (size_t i = first; i < steps->count && !step; i++)
        step = strcmp(steps->at[i].name, name) == 0 ? &steps->at[i] : NULL;
    if (!step && steps->count - first >= MOST_OTHER_PARTS)
        return;
    step = step ? step : gcost_head(c, GCOST_STEP_UNUSED, name, 0);
    step->parameter = true;
    step->stored = stored;
    if (__builtin_add_overflow(step->size, listed->values, &step->size))
        gcost_config_fail(c, "the size of its weights overflows 64 bits");
}

void gcost_add_other_parts(gcost_config *c)
{
    gcost_arena *arena = &c->model->arena;
    const size_t first = c->description->main.after.count;
    for (size_t i = 0; c->weights && i < c->weights->tensors.count; i++) {
        const gcost_listed *listed = c->weights->tensors.at[i];
        const size_t length = other_part(listed->name);
        if (length && listed->role == GCOST_LISTED_PARAMETER && listed->values && listed->dtype)
            add_other_tensor(c, first, listed, length);
    }
    const bool sees = json_object_get(c->whole, "vision_config");
    const bool hears = json_object_get(c->whole, "audio_config");
    gcost_strings_add(arena, &c->model->notes, "Only the text model is costed. %s left out%s.",
                      sees && hears ? "The vision and audio encoders and their projectors are"
                      : sees        ? "The vision encoder and its projector are"
                      : hears       ? "The audio encoder and its projector are"
                                    : "The model's other parts are",
                      c->description->main.after.count > first
                          ? " of MACs and latency; their weights are counted, as unused"
                          : " of every figure");
}

/* Checkpoints differ in how their names start. */
static const char *without_base(const gcost_config *c, const char *name)
{
    const char *const bases[] = {"language_model.", c->base, c->usual_base};
    for (size_t i = 0; i < GCOST_COUNT_OF(bases); i++)
        name += strncmp(name, bases[i], strlen(bases[i])) == 0 ? strlen(bases[i]) : 0;
    return name;
}

typedef struct {
    const char *text;
    size_t count;
} examples;

static void add_example(gcost_arena *arena, examples *list, const char *name)
{
    if (list->count++ < MOST_NAMED)
        list->text =
            gcost_arena_printf(arena, "%s%s%.200s", list->text, *list->text ? ", " : "", name);
}

static const char *sentence(gcost_arena *arena, const char *start, examples list)
{
    if (list.count <= MOST_NAMED)
        return list.count ? gcost_arena_printf(arena, " %s %s.", start, list.text) : "";
    return gcost_arena_printf(arena, " %s %s and %zu more.", start, list.text,
                              list.count - MOST_NAMED);
}

/* Experts and old names of norms are left out, since files rarely name them as the graph does. */
static bool is_comparable(const char *name)
{
    return !strstr(name, ".experts.") && !strstr(name, "LayerNorm.");
}

/* Parameters. Each side's add up to less than 2^63. */
typedef struct {
    int64_t all, layers;
} tally;

typedef struct {
    gcost_config *c;
    gcost_arena scratch;
    gcost_map unseen; /* the graph's tensors that the files have not shown yet */
    gcost_map copies; /* the names under which the graph's tied tensors may be saved again */
    tally built, held;
    int64_t dropped;
    gcost_dtype extra_dtype;
    examples extra;
    const char *resized;
} comparison;

/* The index of the stack's layer that holds a tensor, or -1. */
static int64_t layer_of(const gcost_config *c, const gcost_stack *stack, const char *name)
{
    const char *path = stack->path ? without_base(c, stack->path) : NULL;
    const size_t length = path ? strlen(path) : 0;
    return path && strncmp(name, path, length) == 0 && name[length] == '.'
               ? strtoll(name + length + 1, NULL, 10)
               : -1;
}

static void add_to(const gcost_config *c, tally *to, const char *name, int64_t values)
{
    to->all += values;
    if (layer_of(c, &c->description->main, name) >= 0 ||
        layer_of(c, &c->description->encoder, name) >= 0)
        to->layers += values;
}

/* What published files hold, and transformers does not load: the heads that an encoder was
 * pretrained with, the layers that predict further tokens, and leftovers in BART and T5. */
static bool is_dropped(gcost_config *c, const char *name)
{
    static const char *const starts[] = {
        "pooler.",
        "cls.predictions.",
        "cls.seq_relationship.",
        "lm_predictions.",
        "mask_predictions.",
        "mtp.",
        "encoder.version",
        "decoder.version",
        "decoder.block.0.layer.1.EncDecAttention.relative_attention_bias."};
    for (size_t i = 0; i < GCOST_COUNT_OF(starts); i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    const gcost_stack *s = &c->description->main;
    const int64_t layer = layer_of(c, s, name);
    return layer >= s->layer_count &&
           layer - s->layer_count < json_integer_value(gcost_key(c, "num_nextn_predict_layers"));
}

static void allow_copy(comparison *with, const char *module, const char *owner, const char *leaf)
{
    gcost_arena *arena = &with->scratch;
    const char *own = without_base(with->c, gcost_arena_printf(arena, "%s.%s", owner, leaf));
    (void)gcost_map_put(arena, &with->copies,
                        without_base(with->c, gcost_arena_printf(arena, "%s.%s", module, leaf)),
                        gcost_map_get(&with->unseen, own));
}

static void allow_copies(comparison *with, const gcost_steps *steps)
{
    for (size_t i = 0; i < steps->count; i++) {
        const gcost_step *step = &steps->at[i];
        if (step->shares)
            allow_copy(with, step->name, step->shares, "weight");
        if (step->bias_of)
            allow_copy(with, step->name, step->bias_of, "bias");
    }
}

static void count_graph(comparison *with)
{
    const gcost_config *c = with->c;
    for (size_t i = 0; i < c->model->stored.count; i++) {
        gcost_stored *stored = c->model->stored.at[i];
        const char *name = without_base(c, stored->name);
        (void)gcost_map_put(&with->scratch, &with->unseen, name, stored);
        if (stored->kind == GCOST_STORED_PARAMETER)
            add_to(c, &with->built, name, gcost_shape_elements(stored->shape).size);
    }
    allow_copies(with, &c->description->main.before);
    allow_copies(with, &c->description->main.after);
    allow_copies(with, &c->description->encoder.before);
}

static void count_listed(comparison *with, const gcost_listed *listed, const char *name,
                         const gcost_stored *own)
{
    gcost_config *c = with->c;
    const int64_t values = own ? gcost_shape_elements(own->shape).size : 0;
    if (own && values != listed->values && !with->resized)
        with->resized =
            gcost_arena_printf(&with->scratch, "'%.200s' has %" PRId64 " values, not %" PRId64,
                               listed->name, values, listed->values);
    if (own)
        (void)gcost_map_put(&with->scratch, &with->unseen, without_base(c, own->name), NULL);
    if (listed->role != GCOST_LISTED_PARAMETER || (own && own->kind != GCOST_STORED_PARAMETER))
        return;
    const bool dropped = !own && is_dropped(c, name);
    if (dropped)
        with->dropped += listed->values;
    else
        add_to(c, &with->held, name, listed->values);
    if (own || !is_comparable(name) || (c->description->text_only && other_part(listed->name)))
        return;
    add_example(&with->scratch, &with->extra, listed->name);
    if (!dropped && !listed->format)
        with->extra_dtype = listed->dtype;
}

/* Copies come last, since one stands for its original if that was not saved. */
static void count_files(comparison *with)
{
    const gcost_config *c = with->c;
    for (int copies = 0; copies < 2; copies++) {
        for (size_t i = 0; i < c->weights->tensors.count; i++) {
            const gcost_listed *listed = c->weights->tensors.at[i];
            const char *name = without_base(c, listed->name);
            const gcost_stored *original = gcost_map_get(&with->copies, name);
            if ((original != NULL) != copies)
                continue;
            const gcost_stored *own =
                gcost_map_get(&with->unseen, original ? without_base(c, original->name) : name);
            if (own || !original || gcost_shape_elements(original->shape).size != listed->values)
                count_listed(with, listed, name, own);
        }
    }
}

static const char *differences(comparison *with)
{
    const gcost_model *model = with->c->model;
    gcost_arena *arena = &with->scratch;
    examples absent = {""};
    for (size_t i = 0; i < model->stored.count; i++) {
        const char *name = model->stored.at[i]->name;
        if (gcost_map_get(&with->unseen, without_base(with->c, name)) && is_comparable(name) &&
            !strchr(name, '('))
            add_example(arena, &absent, name);
    }
    return gcost_arena_printf(arena, "%s%s", sentence(arena, "Only the files have", with->extra),
                              sentence(arena, "Only the config has", absent));
}

/* Where the files name the layers in another way, only the totals can be compared. */
static const char *find_misfit(comparison *with)
{
    gcost_arena *arena = &with->c->model->arena;
    if (with->resized)
        return gcost_arena_printf(arena, "whose %s.", with->resized);
    const bool named = with->held.layers;
    const int64_t built = named ? with->built.layers : with->built.all;
    const int64_t held = named ? with->held.layers : with->held.all;
    if (fabs((double)held - (double)built) <= MOST_LAYER_DIFFERENCE * (double)built)
        return NULL;
    return gcost_arena_printf(arena, "with %" PRId64 " parameters%s, not %" PRId64 ".%s", built,
                              named ? " in its layers" : "", held, differences(with));
}

static gcost_status count_the_rest(comparison *with)
{
    gcost_config *c = with->c;
    const int64_t built = with->built.all, held = with->held.all + with->dropped;
    const int64_t rest =
        ((double)with->dropped > MOST_DROPPED * (double)built ? held : with->held.all) - built;
    if (held != built)
        gcost_strings_add(&c->model->arena, &c->model->notes,
                          "The weight files hold %" PRId64
                          " parameters, but the config describes %" PRId64 "%s.%s",
                          held, built,
                          rest > 0 ? gcost_arena_printf(&with->scratch,
                                                        ". %" PRId64 " more are counted, as "
                                                        "unused, and add no MACs or latency",
                                                        rest)
                                   : ", which are the ones counted",
                          differences(with));
    if (rest <= 0)
        return GCOST_OK;
    gcost_step *step = gcost_head(c, GCOST_STEP_UNUSED, "(only in the weight files)", rest);
    step->parameter = true;
    step->stored.dtype = with->extra_dtype;
    return gcost_build_unused(step, c->model, c->err);
}

static bool can_count(const gcost_model *model)
{
    gcost_dim count = gcost_exact(0);
    for (size_t i = 0; i < model->stored.count; i++)
        count = gcost_add(count, gcost_shape_elements(model->stored.at[i]->shape));
    return gcost_is_exact(count);
}

gcost_status gcost_compare_with_weights(gcost_config *c, const char **misfit)
{
    if (!gcost_is_exact(gcost_listed_parameters(c->weights)) || !can_count(c->model)) {
        *misfit = "or one whose parameters cannot be checked against theirs.";
        return GCOST_OK;
    }
    comparison with = {c, .extra = {""}};
    count_graph(&with);
    count_files(&with);
    *misfit = find_misfit(&with);
    const gcost_status status = *misfit ? GCOST_OK : count_the_rest(&with);
    c->model->arena.failed |= with.scratch.failed;
    gcost_arena_free(&with.scratch);
    return status;
}
