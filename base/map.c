#include "base/map.h"

#include <stdint.h>

#define HASH_NONFATAL_OOM 1
#define uthash_malloc(bytes) gcost_arena_array(arena, 1, bytes)
#define uthash_free(memory, bytes) ((void)0)
#include <uthash.h>

struct gcost_map_entry {
    void *value;
    UT_hash_handle hh;
};

static uint64_t rotated(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline void sip_round(uint64_t v[4])
{
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotated(v[1], 13) ^ v[0];
    v[3] = rotated(v[3], 16) ^ v[2];
    v[0] = rotated(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = rotated(v[1], 17) ^ v[2];
    v[3] = rotated(v[3], 21) ^ v[0];
    v[2] = rotated(v[2], 32);
}

/* SipHash-1-3. Its key is the addresses of the map's first entry and of our code, which the system
 * randomizes, so that a file cannot hold names that were chosen to collide. */
static unsigned hash_of(const struct gcost_map_entry *first, const char *key, size_t length)
{
    const uint64_t k0 = (uintptr_t)first, k1 = (uintptr_t)gcost_map_put;
    uint64_t v[4] = {k0 ^ 0x736f6d6570736575, k1 ^ 0x646f72616e646f6d, k0 ^ 0x6c7967656e657261,
                     k1 ^ 0x7465646279746573};
    for (size_t at = 0; at <= length; at += 8) {
        uint64_t word = (uint64_t)length << 56;
        if (length - at >= 8)
            memcpy(&word, key + at, 8);
        else
            for (size_t i = 0; at + i < length; i++)
                word |= (uint64_t)(unsigned char)key[at + i] << 8 * i;
        v[3] ^= word;
        sip_round(v);
        v[0] ^= word;
    }
    v[2] ^= 0xff;
    for (int i = 0; i < 3; i++)
        sip_round(v);
    return (unsigned)(v[0] ^ v[1] ^ v[2] ^ v[3]);
}

static struct gcost_map_entry *find(const gcost_map *map, const char *key, size_t length)
{
    struct gcost_map_entry *entry = NULL;
    if (map->entries) {
        const unsigned hash = hash_of(map->entries, key, length);
        HASH_FIND_BYHASHVALUE(hh, map->entries, key, length, hash, entry);
    }
    return entry;
}

void *gcost_map_get_text(const gcost_map *map, const char *key, size_t length)
{
    const struct gcost_map_entry *entry = find(map, key, length);
    return entry ? entry->value : NULL;
}

void *gcost_map_get(const gcost_map *map, const char *key)
{
    return gcost_map_get_text(map, key, strlen(key));
}

bool gcost_map_put(gcost_arena *arena, gcost_map *map, const char *key, void *value)
{
    const size_t length = strlen(key);
    struct gcost_map_entry *entry = find(map, key, length);
    if (!entry) {
        entry = gcost_new(arena, struct gcost_map_entry);
        if (!entry)
            return false;
        const unsigned hash = hash_of(map->entries ? map->entries : entry, key, length);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->entries, key, length, hash, entry);
    }
    entry->value = value;
    return !arena->failed;
}
