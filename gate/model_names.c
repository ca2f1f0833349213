#include "gate/model_names.h"

#include "base/pattern.h"
#include "ir/format.h"
#include "parser/weights/names.h"

#include <string.h>
#include <strings.h>

static bool is_usual(const char *path)
{
    gcost_arena arena = {0};
    gcost_shard shard;
    path = gcost_shard_of(path, &shard) ? gcost_unsharded_name(&arena, &shard) : path;
    const char *slash = strrchr(path, '/');
    const bool usual = gcost_is_among(slash ? slash + 1 : path, gcost_usual_weight_files);
    gcost_arena_free(&arena);
    return usual;
}

bool gcost_is_model_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (int format = 0; dot && format < GCOST_FORMAT_COUNT; format++) {
        const char *const *endings = gcost_formats[format].endings;
        for (int i = 0; i < GCOST_MAX_ENDINGS && endings[i]; i++)
            if (strcasecmp(dot, endings[i]) == 0)
                return true;
    }
    return gcost_ends_with(path, ".bin") && is_usual(path);
}

bool gcost_marks_model_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return is_usual(path) || strcmp(slash ? slash + 1 : path, GCOST_CONFIG_FILE) == 0 ||
           gcost_is_among(gcost_leaf_name(path), GCOST_NAMES("safetensors", "gguf"));
}

const char *gcost_first_shard(gcost_arena *arena, const char *path)
{
    gcost_shard shard;
    return gcost_shard_of(path, &shard) ? gcost_shard_name(arena, &shard, 1) : path;
}

const char *gcost_model_folder(gcost_arena *arena, const char *path)
{
    if (!is_usual(path))
        return NULL;
    const char *folder = gcost_tidy_path(arena, "", gcost_folder_of(arena, path));
    return *folder ? folder : ".";
}

gcost_strings gcost_covering_paths(gcost_arena *arena, const char *path)
{
    gcost_strings paths = {0};
    gcost_shard shard;
    (void)gcost_push(arena, &paths, path);
    if (gcost_shard_of(path, &shard)) {
        (void)gcost_push(arena, &paths, gcost_shard_name(arena, &shard, 1));
        gcost_strings_add(arena, &paths, "%s" GCOST_INDEX_ENDING,
                          gcost_unsharded_name(arena, &shard));
    }
    const char *folder = gcost_model_folder(arena, path);
    if (folder) {
        (void)gcost_push(arena, &paths, folder);
        gcost_strings_add(arena, &paths, "%s" GCOST_CONFIG_FILE, gcost_folder_of(arena, path));
    }
    return paths;
}
