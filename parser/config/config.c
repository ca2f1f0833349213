#include "parser/builder/build.h"
#include "parser/config/storage.h"
#include "parser/config/types.h"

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
    if (weights)
        GCOST_TRY(gcost_compare_with_weights(&c, misfit));
    return gcost_arena_status(&model->arena, err);
}
