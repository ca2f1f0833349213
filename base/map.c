#include "base/map.h"

#include "base/siphash.h"

#define HASH_NONFATAL_OOM 1
#define uthash_malloc(bytes) gcost_arena_array(arena, 1, bytes)
#define uthash_free(memory, bytes) ((void)0)
#include <uthash.h>

/* Comparing this many keys is quicker than hashing one. */
enum { MOST_UNHASHED = 8 };

struct gcost_map_entry {
    void *value;
    UT_hash_handle hh;
};

/* The hash's key is the addresses of the map's first entry and of our code, which the system
 * randomizes, so that a file cannot hold names that were chosen to collide. */
static unsigned hash_of(const struct gcost_map_entry *first, const char *key, size_t length)
{
    const uint64_t secret[] = {(uintptr_t)first, (uintptr_t)gcost_map_put};
    return (unsigned)gcost_siphash13(secret, key, length);
}

void *gcost_map_get_text(const gcost_map *map, const char *key, size_t length)
{
    struct gcost_map_entry *entry = map->entries;
    if (HASH_COUNT(map->entries) <= MOST_UNHASHED) {
        while (entry && (entry->hh.keylen != length || memcmp(entry->hh.key, key, length) != 0))
            entry = entry->hh.next;
    } else {
        const unsigned hash = hash_of(map->entries, key, length);
        HASH_FIND_BYHASHVALUE(hh, map->entries, key, length, hash, entry);
    }
    return entry ? entry->value : NULL;
}

void *gcost_map_get(const gcost_map *map, const char *key)
{
    return gcost_map_get_text(map, key, strlen(key));
}

/* Finds it, or adds one with no value. NULL if memory ran out. */
static struct gcost_map_entry *entry_of(gcost_arena *arena, gcost_map *map, const char *key)
{
    const size_t length = strlen(key);
    struct gcost_map_entry *entry = NULL;
    unsigned hash = 0;
    if (map->entries) {
        hash = hash_of(map->entries, key, length);
        HASH_FIND_BYHASHVALUE(hh, map->entries, key, length, hash, entry);
    }
    if (!entry && (entry = gcost_new(arena, struct gcost_map_entry))) {
        hash = map->entries ? hash : hash_of(entry, key, length);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->entries, key, length, hash, entry);
    }
    return entry;
}

bool gcost_map_put(gcost_arena *arena, gcost_map *map, const char *key, void *value)
{
    struct gcost_map_entry *entry = entry_of(arena, map, key);
    if (entry)
        entry->value = value;
    return !arena->failed;
}

void *gcost_map_add(gcost_arena *arena, gcost_map *map, const char *key, void *value)
{
    struct gcost_map_entry *entry = entry_of(arena, map, key);
    if (entry && !entry->value)
        entry->value = value;
    return entry && !arena->failed ? entry->value : NULL;
}
