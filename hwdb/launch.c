#include "hwdb/launch.h"

#include "base/yaml/write.h"

static gcost_status read_by_precision(const gcost_yaml *map, const char **flags, gcost_error *err)
{
    GCOST_TRY(gcost_yaml_keys(map, gcost_precision_names, err));
    for (int i = 0; i < GCOST_PRECISION_COUNT; i++)
        GCOST_TRY(gcost_yaml_text(gcost_yaml_get(map, gcost_precision_names[i]), &flags[i], err));
    return GCOST_OK;
}

gcost_status gcost_read_launch(const gcost_yaml *section, gcost_launch *launch, gcost_error *err)
{
    const char *const *keys = GCOST_YAML_KEYS("local", "hub", "flags", "fraction", "model_ending",
                                              "precisions", "kv_precisions");
    const char **const texts[] = {&launch->local, &launch->hub, &launch->flags, &launch->fraction,
                                  &launch->model_ending};
    GCOST_TRY(gcost_yaml_keys(section, keys, err));
    for (size_t i = 0; i < GCOST_COUNT_OF(texts); i++)
        GCOST_TRY(gcost_yaml_text(gcost_yaml_get(section, keys[i]), texts[i], err));
    if (section && !launch->local)
        return gcost_yaml_fail(section, err, "a command needs `local`");
    GCOST_TRY(read_by_precision(gcost_yaml_get(section, "precisions"), launch->precisions, err));
    return read_by_precision(gcost_yaml_get(section, "kv_precisions"), launch->kv_precisions, err);
}

static void write_by_precision(gcost_arena *arena, gcost_yaml *section, const char *key,
                               const char *const *flags)
{
    gcost_yaml *map = NULL;
    for (int i = 0; i < GCOST_PRECISION_COUNT; i++) {
        if (flags[i] && !map)
            map = gcost_yaml_add(arena, section, key, GCOST_YAML_MAP);
        gcost_yaml_add_text(arena, map, gcost_precision_names[i], flags[i]);
    }
}

void gcost_write_launch(gcost_arena *arena, gcost_yaml *engine, const gcost_launch *launch)
{
    if (!launch->local)
        return;
    gcost_yaml *section = gcost_yaml_add(arena, engine, "command", GCOST_YAML_MAP);
    gcost_yaml_add_text(arena, section, "local", launch->local);
    gcost_yaml_add_text(arena, section, "hub", launch->hub);
    gcost_yaml_add_text(arena, section, "flags", launch->flags);
    gcost_yaml_add_text(arena, section, "fraction", launch->fraction);
    gcost_yaml_add_text(arena, section, "model_ending", launch->model_ending);
    write_by_precision(arena, section, "precisions", launch->precisions);
    write_by_precision(arena, section, "kv_precisions", launch->kv_precisions);
}
