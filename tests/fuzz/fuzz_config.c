/* A config.json, through its description to the counts of its graph, whole and as an engine's part.
 */
#include "parser/builder/build.h"
#include "parser/config/config.h"
#include "scenarios/summarize.h"

#include <stdlib.h>

static void count(const gcost_model *model)
{
    gcost_arena arena = {0};
    gcost_error err = {""};
    gcost_named_size dims[] = {{"sequence", 1}, {"past", 9}};
    bool found[GCOST_COUNT_OF(dims)];
    const gcost_bindings bindings = {.dims = {dims, GCOST_COUNT_OF(dims)}, .dims_found = found};
    const gcost_summary *summary = NULL;
    const gcost_status status = gcost_summarize_at(model, &bindings, &arena, &summary, &err);
    if (status == GCOST_OK ? summary->total[GCOST_MACS].incomplete : !*err.message)
        abort();
    gcost_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *config = json_loadb((const char *)data, size, 0, NULL);
    gcost_model *model = config ? gcost_model_new("m") : NULL, *part = NULL;
    gcost_error err = {""};
    if (model) {
        model->format = GCOST_HUGGING_FACE;
        const gcost_status status = gcost_build_from_config(config, NULL, model, NULL, &err);
        json_decref(config); /* the model must borrow nothing from it */
        if (status != GCOST_OK && !*err.message)
            abort();
        if (status == GCOST_OK)
            count(model);
        if (status == GCOST_OK &&
            gcost_build_again(model, (gcost_build_options){2, true, true}, &part, &err) == GCOST_OK)
            count(part);
    }
    gcost_model_close(part);
    gcost_model_close(model);
    return 0;
}
