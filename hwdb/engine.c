#include "hwdb/engine.h"

#include "base/yaml/write.h"
#include "hwdb/figures.h"
#include "hwdb/precision.h"

#include <string.h>

const char *const gcost_fraction_meaning_names[] = {"all", "weights-and-cache", "free", NULL};

gcost_engine_limits gcost_engine_limits_for(const gcost_engine *engine, double memory_bytes,
                                            const char *architecture)
{
    size_t at = 0;
    while (at + 1 < engine->limit_count && memory_bytes >= engine->limits[at + 1].memory_bytes)
        at++;
    const char *not_on = engine->limits[at].not_on;
    return engine->limits[at - (at > 0 && not_on && strcmp(not_on, architecture) == 0)];
}

static gcost_status read_limits(const gcost_yaml *item, gcost_engine_limits *limits,
                                gcost_error *err)
{
    const gcost_yaml_figure figures[] = {
        {"from_memory", GCOST_QUANTITY_BYTES, &limits->memory_bytes, 0, 1e15},
        {"step_tokens", GCOST_QUANTITY_NUMBER, &limits->step_tokens, 1, 1e9},
        {"most_sequences", GCOST_QUANTITY_NUMBER, &limits->most_sequences, 1, 1e6},
        {"graph_tokens", GCOST_QUANTITY_NUMBER, &limits->graph_tokens, 0, 1e9},
        {"fraction", GCOST_QUANTITY_PERCENT, &limits->fraction, 0.01, 1},
        {"reserve", GCOST_QUANTITY_BYTES, &limits->reserve_bytes, 0, 1e13},
        {0}};
    GCOST_TRY(
        gcost_yaml_keys(item,
                        GCOST_YAML_KEYS("from_memory", "not_on", "step_tokens", "most_sequences",
                                        "graph_tokens", "fraction", "reserve"),
                        err));
    limits->not_on = NULL;
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(item, "not_on"), &limits->not_on, err));
    return gcost_read_figures(item, figures, err);
}

/* Each item changes the one before it. */
static gcost_status read_defaults(const gcost_yaml *list, gcost_engine *engine, gcost_error *err)
{
    const size_t count = gcost_yaml_count(list);
    if (list->kind != GCOST_YAML_LIST || !count || count > GCOST_MAX_ENGINE_LIMITS)
        return gcost_yaml_fail(list, err, "expected a list of 1 to %d items",
                               GCOST_MAX_ENGINE_LIMITS);
    gcost_engine_limits limits =
        engine->limit_count ? engine->limits[0] : (gcost_engine_limits){.fraction = 1};
    for (size_t i = 0; i < count; i++) {
        const gcost_yaml *item = gcost_yaml_at(list, i);
        GCOST_TRY(read_limits(item, &limits, err));
        if (!limits.step_tokens || !limits.most_sequences)
            return gcost_yaml_fail(item, err, "an engine needs `step_tokens` and `most_sequences`");
        if (i && limits.memory_bytes <= engine->limits[i - 1].memory_bytes)
            return gcost_yaml_fail(item, err, "`from_memory` must grow from each item to the next");
        engine->limits[i] = limits;
    }
    engine->limit_count = count;
    return GCOST_OK;
}

gcost_status gcost_read_engine(gcost_arena *arena, const gcost_yaml *section, gcost_engine *engine,
                               gcost_error *err)
{
    const gcost_yaml_figure figures[] = {
        {"parallel_buffers", GCOST_QUANTITY_BYTES, &engine->parallel_bytes, 0, 1e12},
        {"bytes_per_logit", GCOST_QUANTITY_BYTES, &engine->logit_bytes, 0, 1e3},
        {0}};
    GCOST_TRY(gcost_yaml_keys(section,
                              GCOST_YAML_KEYS("defaults", "fraction_holds", "parallel_buffers",
                                              "bytes_per_logit", "kv_precisions", "graphs_prompts",
                                              "mixes_steps", "reserves_whole", "splits_layers",
                                              "not_on", "no_fp16_for", "context_flag", "command"),
                              err));
    const gcost_yaml *defaults = gcost_yaml_get(section, "defaults");
    if (defaults)
        GCOST_TRY(read_defaults(defaults, engine, err));
    if (section && !gcost_is_engine(engine))
        return gcost_yaml_fail(section, err, "an engine needs `defaults`");
    int meaning = (int)engine->fraction_meaning;
    GCOST_TRY(gcost_yaml_choice(gcost_yaml_get(section, "fraction_holds"),
                                gcost_fraction_meaning_names, &meaning, err));
    engine->fraction_meaning = (gcost_fraction_meaning)meaning;
    GCOST_TRY(gcost_yaml_set(gcost_yaml_get(section, "kv_precisions"), gcost_precision_names,
                             &engine->kv_precisions, err));
    GCOST_TRY(
        gcost_yaml_bool(gcost_yaml_get(section, "graphs_prompts"), &engine->graphs_prompts, err));
    GCOST_TRY(gcost_yaml_bool(gcost_yaml_get(section, "mixes_steps"), &engine->mixes_steps, err));
    GCOST_TRY(
        gcost_yaml_bool(gcost_yaml_get(section, "reserves_whole"), &engine->reserves_whole, err));
    GCOST_TRY(
        gcost_yaml_bool(gcost_yaml_get(section, "splits_layers"), &engine->splits_layers, err));
    GCOST_TRY(gcost_yaml_strings(arena, gcost_yaml_get(section, "no_fp16_for"),
                                 &engine->no_fp16_for, err));
    GCOST_TRY(gcost_yaml_strings(arena, gcost_yaml_get(section, "not_on"), &engine->not_on, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(section, "context_flag"), &engine->context_flag, err));
    GCOST_TRY(gcost_read_launch(gcost_yaml_get(section, "command"), &engine->launch, err));
    return gcost_read_figures(section, figures, err);
}

void gcost_write_engine(gcost_arena *arena, gcost_yaml *provider, const gcost_engine *engine)
{
    if (!gcost_is_engine(engine))
        return;
    gcost_yaml *section = gcost_yaml_add(arena, provider, "engine", GCOST_YAML_MAP);
    gcost_yaml *list = gcost_yaml_add(arena, section, "defaults", GCOST_YAML_LIST);
    for (size_t i = 0; i < engine->limit_count; i++) {
        const gcost_engine_limits *limits = &engine->limits[i];
        gcost_yaml *item = gcost_yaml_add(arena, list, NULL, GCOST_YAML_MAP);
        gcost_yaml_add_number(arena, item, "from_memory", limits->memory_bytes / (1 << 20), " MiB");
        gcost_yaml_add_text(arena, item, "not_on", limits->not_on);
        gcost_yaml_add_number(arena, item, "step_tokens", limits->step_tokens, "");
        gcost_yaml_add_number(arena, item, "most_sequences", limits->most_sequences, "");
        gcost_yaml_add_number(arena, item, "graph_tokens", limits->graph_tokens, "");
        gcost_yaml_add_number(arena, item, "fraction", 100 * limits->fraction, "%");
        gcost_yaml_add_number(arena, item, "reserve", limits->reserve_bytes / (1 << 20), " MiB");
    }
    gcost_yaml_add_text(arena, section, "fraction_holds",
                        gcost_fraction_meaning_names[engine->fraction_meaning]);
    gcost_yaml_add_number(arena, section, "parallel_buffers", engine->parallel_bytes / (1 << 20),
                          " MiB");
    gcost_yaml_add_number(arena, section, "bytes_per_logit", engine->logit_bytes, " B");
    gcost_yaml_add_set(arena, section, "kv_precisions", gcost_precision_names,
                       engine->kv_precisions);
    gcost_yaml_add_switch(arena, section, "graphs_prompts", engine->graphs_prompts);
    gcost_yaml_add_switch(arena, section, "mixes_steps", engine->mixes_steps);
    gcost_yaml_add_switch(arena, section, "reserves_whole", engine->reserves_whole);
    gcost_yaml_add_switch(arena, section, "splits_layers", engine->splits_layers);
    gcost_yaml_add_strings(arena, section, "no_fp16_for", engine->no_fp16_for);
    gcost_yaml_add_strings(arena, section, "not_on", engine->not_on);
    gcost_yaml_add_text(arena, section, "context_flag", engine->context_flag);
    gcost_write_launch(arena, section, &engine->launch);
}
