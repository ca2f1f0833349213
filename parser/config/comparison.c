/* Holds a model that was built from a config against the weight files beside it. */
#include "parser/config/storage.h"
#include "parser/config/types.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NAMED = 3, MOST_OTHER_PARTS = 64 };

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

int64_t gcost_built_parameters(const gcost_model *model)
{
    gcost_dim count = gcost_exact(0);
    for (size_t i = 0; i < model->stored.count; i++)
        if (model->stored.at[i]->kind == GCOST_STORED_PARAMETER)
            count = gcost_add(count, gcost_shape_elements(model->stored.at[i]->shape));
    return gcost_is_exact(count) ? count.size : -1;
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

/* The tensors whose sizes differ or, if there are none, those that only one side has. */
static const char *differences(const gcost_config *c, gcost_arena *arena)
{
    const gcost_model *model = c->model;
    gcost_map unseen = {0};
    examples resized = {""}, extra = {""}, absent = {""};
    for (size_t i = 0; i < model->stored.count; i++)
        (void)gcost_map_put(arena, &unseen, without_base(c, model->stored.at[i]->name),
                            model->stored.at[i]);
    for (size_t i = 0; i < c->weights->tensors.count; i++) {
        const gcost_listed *listed = c->weights->tensors.at[i];
        const char *name = without_base(c, listed->name);
        const gcost_stored *own = gcost_map_get(&unseen, name);
        if (own)
            (void)gcost_map_put(arena, &unseen, name, NULL);
        if (own && gcost_shape_elements(own->shape).size != listed->values)
            add_example(arena, &resized, listed->name);
        else if (!own && listed->role == GCOST_LISTED_PARAMETER && is_comparable(name) &&
                 !(c->description->text_only && other_part(listed->name)))
            add_example(arena, &extra, listed->name);
    }
    for (size_t i = 0; i < model->stored.count; i++) {
        const char *name = model->stored.at[i]->name;
        if (gcost_map_get(&unseen, without_base(c, name)) && is_comparable(name) &&
            !strchr(name, '('))
            add_example(arena, &absent, name);
    }
    if (resized.count)
        return sentence(arena, "Sizes differ in", resized);
    return gcost_arena_printf(arena, "%s%s", sentence(arena, "Only the files have", extra),
                              sentence(arena, "Only the config has", absent));
}

void gcost_compare_with_weights(gcost_config *c)
{
    gcost_model *model = c->model;
    gcost_dim held = gcost_exact(0);
    for (size_t i = 0; i < c->weights->tensors.count; i++) {
        const gcost_listed *listed = c->weights->tensors.at[i];
        if (listed->role == GCOST_LISTED_PARAMETER)
            held =
                gcost_add(held, listed->uncounted ? gcost_unknown() : gcost_exact(listed->values));
    }
    const int64_t built = gcost_built_parameters(model);
    if (!gcost_is_exact(held)) {
        gcost_strings_add(&model->arena, &model->notes,
                          "The weight files' parameters cannot be counted, so the config's are not "
                          "checked against them.");
    } else if (held.size != built) {
        gcost_arena scratch = {0};
        gcost_strings_add(&model->arena, &model->notes,
                          "The weight files hold %" PRId64
                          " parameters, but the config describes %" PRId64
                          ", which are the ones counted.%s",
                          held.size, built, differences(c, &scratch));
        model->arena.failed |= scratch.failed;
        gcost_arena_free(&scratch);
    }
}
