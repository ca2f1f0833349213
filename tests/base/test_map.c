#include "base/map.h"

#include <criterion/criterion.h>
#include <uthash.h>

/* uthash stops growing a table whose keys agree in the low bits of their hashes. With its own hash
 * function these would make one chain, and take minutes. */
Test(map, names_chosen_to_collide_are_found_quickly, .timeout = 30)
{
    enum { NAMES = 200000, LOW_BITS = 127, LETTERS = 7 };
    gcost_arena arena = {0};
    gcost_map map = {0};
    char(*names)[LETTERS + 1] = gcost_arena_array(&arena, NAMES, sizeof *names);
    cr_assert(names);
    for (unsigned found = 0, tried = 0; found < NAMES; tried++) {
        for (int i = 0; i < LETTERS; i++)
            names[found][i] = (char)('a' + (tried >> 4 * i & 15));
        unsigned hash = 0;
        HASH_VALUE(names[found], LETTERS, hash);
        found += (hash & LOW_BITS) == 0;
    }
    int right = 0;
    for (int i = 0; i < NAMES; i++)
        (void)gcost_map_put(&arena, &map, names[i], names[i]);
    for (int i = 0; i < NAMES; i++)
        right += gcost_map_get(&map, names[i]) == names[i];
    cr_assert_eq(right, NAMES);
    cr_assert_null(gcost_map_get(&map, "absent"));
    gcost_arena_free(&arena);
}

Test(map, adding_keeps_the_first_value_at_every_size)
{
    gcost_arena arena = {0};
    gcost_map map = {0};
    for (int i = 0; i < 20; i++) {
        char *key = (char *)gcost_arena_printf(&arena, "key%d", i);
        cr_assert_null(gcost_map_get(&map, key));
        cr_assert_eq(gcost_map_add(&arena, &map, key, key), key);
        cr_assert_eq(gcost_map_add(&arena, &map, key, &map), key);
        cr_assert_str_eq(gcost_map_get_text(&map, "key0 and more", 4), "key0");
    }
    gcost_arena_free(&arena);
}
