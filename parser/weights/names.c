#include "parser/weights/names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define OF "-of-"

const char *const gcost_usual_weight_files[] = {
    "model.safetensors", "model.safetensors" GCOST_INDEX_ENDING, "pytorch_model.bin",
    "pytorch_model.bin" GCOST_INDEX_ENDING, NULL};

const char *gcost_leaf_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

bool gcost_ends_with(const char *name, const char *ending)
{
    const size_t length = strlen(name), tail = strlen(ending);
    return length >= tail && strcmp(name + length - tail, ending) == 0;
}

bool gcost_is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(name, *names) != 0)
        names++;
    return *names;
}

bool gcost_shard_of(const char *name, gcost_shard *shard)
{
    enum { MOST_DIGITS = 9 };
    const char *slash = strrchr(name, '/');
    if (!gcost_is_among(gcost_leaf_name(name), GCOST_NAMES("safetensors", "gguf", "bin")))
        return false;
    for (const char *dash = slash ? slash : name; (dash = strchr(dash, '-')); dash++) {
        const size_t digits = strspn(dash + 1, DIGITS);
        if (!digits || digits > MOST_DIGITS || strncmp(dash + 1 + digits, OF, strlen(OF)) != 0)
            continue;
        const char *count = dash + 1 + digits + strlen(OF);
        const size_t count_digits = strspn(count, DIGITS);
        if (count_digits > MOST_DIGITS || count[count_digits] != '.')
            continue;
        *shard = (gcost_shard){name, (int)(dash + 1 - name), (int)digits, strtoll(count, NULL, 10)};
        return shard->count > 0;
    }
    return false;
}

const char *gcost_shard_name(gcost_arena *arena, const gcost_shard *shard, int64_t number)
{
    const char *own = shard->name + shard->start;
    return gcost_arena_printf(arena, "%.*s%0*" PRId64 "%s", shard->start, shard->name,
                              *own == '0' ? shard->digits : 1, number, own + shard->digits);
}

const char *gcost_unsharded_name(gcost_arena *arena, const gcost_shard *shard)
{
    return gcost_arena_printf(arena, "%.*s%s", shard->start - 1, shard->name,
                              strchr(shard->name + shard->start, '.'));
}
