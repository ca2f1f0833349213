#include "parser/builder/build.h"
#include "parser/config/storage.h"
#include "parser/config/types.h"
#include "parser/weights/names.h"

#include <string.h>

/* People name such a checkpoint when they mean a classifier or an embedding model made from it. */
static void note_pretraining_head(const gcost_description *description, gcost_model *model)
{
    const char *name = description->class_name;
    if (name && (gcost_ends_with(name, "ForMaskedLM") || gcost_ends_with(name, "ForPreTraining")))
        gcost_strings_add(&model->arena, &model->notes,
                          "This is %s, whose head scores the whole vocabulary at every token. A "
                          "classifier costs less: in a copy of config.json, name its class under "
                          "`architectures`, such as %.*sForSequenceClassification.",
                          name, (int)(strrchr(name, 'F') - name), name);
}

gcost_status gcost_build_from_config(const json_t *config, const gcost_listing *weights,
                                     gcost_model *model, const char **misfit, gcost_error *err)
{
    gcost_config c = {.whole = config, .weights = weights, .model = model, .err = err};
    gcost_describe(&c);
    GCOST_TRY(c.status);
    gcost_read_storage(&c);
    if (c.description->text_only)
        gcost_add_other_parts(&c);
    GCOST_TRY(c.status);
    GCOST_TRY(gcost_arena_status(&model->arena, err));
    GCOST_TRY(gcost_build(c.description, model, err));
    note_pretraining_head(c.description, model);
    if (weights)
        GCOST_TRY(gcost_compare_with_weights(&c, misfit));
    return gcost_arena_status(&model->arena, err);
}
