#include "scenarios/fleet/launch.h"

#include "base/pattern.h"
#include "base/suggest.h"
#include "ir/description.h"
#include "parser/hub/hub.h"
#include "parser/hub/name.h"
#include "parser/weights/names.h"
#include "scenarios/serving/decoder.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *name, *value;
} blank;

/* Appends `part`, which may be NULL, with its blanks filled. A value is never searched for more. */
static const char *with_part(gcost_arena *arena, const char *line, const char *part,
                             const blank *blanks)
{
    if (!part)
        return line;
    line = gcost_arena_printf(arena, "%s%s", line, *line ? " " : "");
    for (const char *at = strchr(part, '{'); at; at = strchr(at + 1, '{')) {
        const blank *each = blanks;
        while (each->name && strncmp(at, each->name, strlen(each->name)) != 0)
            each++;
        if (!each->name)
            continue;
        line = gcost_arena_printf(arena, "%s%.*s%s", line, (int)(at - part), part,
                                  gcost_shell_word(arena, each->value));
        part = at + strlen(each->name);
    }
    return gcost_arena_printf(arena, "%s%s", line, part);
}

/* An engine takes the folder that a config or a file of weights is in. A leading dash would make it
 * a flag. */
static const char *local_name(gcost_arena *arena, const char *path)
{
    if (gcost_ends_with(path, ".json") || gcost_ends_with(path, ".safetensors") ||
        gcost_ends_with(path, ".bin"))
        path = gcost_folder_of(arena, path);
    return *path && *path != '-' ? path : gcost_arena_printf(arena, "./%s", path);
}

static const char *number_text(gcost_arena *arena, int64_t number)
{
    return gcost_arena_printf(arena, "%" PRId64, number);
}

static void add(gcost_arena *arena, gcost_server_settings *settings, gcost_server_setting setting)
{
    (void)gcost_push(arena, settings, setting);
}

void gcost_list_launch(const gcost_replica_setup *setup, gcost_arena *arena,
                       gcost_server_settings *settings)
{
    const gcost_target *target = setup->target;
    const gcost_launch *launch = &gcost_engine_of(target)->launch;
    const gcost_description *description = setup->model->description;
    const char *name = setup->model->name, *ending = launch->model_ending;
    if (!launch->local)
        return;
    const char *weights =
        description && !description->quantization ? launch->precisions[target->precision] : NULL;
    const char *cache = launch->kv_precisions[target->kv_precision];
    const bool loads = description && (!ending || gcost_ends_with(name, ending));
    const bool converts = target->precision == GCOST_AS_STORED || weights;
    gcost_hub_name hub = {"", "", ""};
    const bool remote = gcost_names_hub_model(name);
    const bool fetches = loads && converts && remote && launch->hub &&
                         gcost_read_hub_name(name, arena, &hub, NULL) == GCOST_OK &&
                         *hub.repository != '-' && (ending || !*hub.path);
    const bool is_own = fetches || (loads && converts && !remote);
    const char *model = is_own ? local_name(arena, name)
                               : gcost_arena_printf(arena, "MODEL%s", ending ? ending : "");
    const blank blanks[] = {
        {"{model}", model},
        {"{repository}", hub.repository},
        {"{revision}", hub.revision},
        {"{file}", hub.path},
        {"{gpus}", number_text(arena, target->gpus)},
        {"{threads}", number_text(arena, setup->threads)},
        {"{sequences}", number_text(arena, setup->sequences)},
        {"{tokens}", number_text(arena, setup->tokens)},
        {"{all_tokens}", number_text(arena, setup->sequences * setup->tokens)},
        {"{fraction}", gcost_arena_printf(arena, "%g", target->memory_fraction)},
        {0}};
    const char *const parts[] = {fetches ? launch->hub : launch->local, launch->flags,
                                 target->memory_fraction > 0 ? launch->fraction : NULL, weights,
                                 cache};
    const char *line = "";
    for (size_t i = 0; i < GCOST_COUNT_OF(parts); i++)
        line = with_part(arena, line, parts[i], blanks);
    add(arena, settings, (gcost_server_setting){"command", "Command", line});
    if (!is_own)
        add(arena, settings,
            (gcost_server_setting){
                "model", "Model",
                gcost_arena_printf(arena, "%s stands for a copy that %s loads%s%s", model,
                                   target->runtime->name, converts ? "" : ", with its weights in ",
                                   converts ? "" : gcost_precision_names[target->precision])});
    if (target->kv_precision != GCOST_AS_STORED && !cache)
        add(arena, settings,
            (gcost_server_setting){
                "kv_cache", "KV cache",
                gcost_arena_printf(arena,
                                   "the command has no flag for %s, so the model must state it",
                                   gcost_precision_names[target->kv_precision])});
}
