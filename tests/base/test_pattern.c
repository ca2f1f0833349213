#include "base/pattern.h"

#include <criterion/criterion.h>

static gcost_arena arena;

static void free_arena(void)
{
    gcost_arena_free(&arena);
}

TestSuite(pattern, .fini = free_arena);

static bool matches(const char *folder, const char *text, const char *path)
{
    gcost_pattern pattern;
    cr_assert_eq(gcost_pattern_of(folder, text, &arena, &pattern, NULL), GCOST_OK, "%s", text);
    return gcost_pattern_matches(&pattern, path);
}

Test(pattern, a_star_stays_in_its_folder_and_two_do_not)
{
    cr_assert(matches("", "models/*.onnx", "models/a.onnx"));
    cr_assert_not(matches("", "models/*.onnx", "models/v1/a.onnx"));
    cr_assert_not(matches("", "models/*.onnx", "models/a.onnx.data"));
    cr_assert(matches("", "**/*.onnx", "a.onnx"));
    cr_assert(matches("", "a/**/b/**/m?.onnx", "a/x/b/y/b/m1.onnx"));
    cr_assert(matches("", "old/**", "old/v1/a.onnx"));
    cr_assert_not(matches("", "**/*.onnx", ".venv/a.onnx"));
    cr_assert_not(matches("", "**/*.onnx", "../a.onnx"));
}

Test(pattern, the_files_own_folder_is_no_pattern)
{
    cr_assert(matches("[v1]/ci/", "./../m*.onnx", "[v1]/m.onnx"));
    cr_assert_not(matches("[v1]/", "m*.onnx", "v/m.onnx"));
    cr_assert(matches("ci/", "/*.onnx", "/m.onnx"));
}

Test(pattern, many_double_stars_take_no_time)
{
    const char *text = "b", *path = "c";
    for (int i = 0; i < 30; i++) {
        text = gcost_arena_printf(&arena, "**/a/%s", text);
        path = gcost_arena_printf(&arena, "a/a/a/%s", path);
    }
    cr_assert_not(matches("", text, path));
}

Test(pattern, paths_are_tidied)
{
    cr_assert_str_eq(gcost_tidy_path(&arena, "a/b/", "./../c//d/"), "a/c/d");
    cr_assert_str_eq(gcost_tidy_path(&arena, "../", "../a/../b"), "../../b");
    cr_assert_str_eq(gcost_tidy_path(&arena, "a", ".."), "");
    cr_assert_str_eq(gcost_tidy_path(&arena, "a", "/../b"), "/b");
    cr_assert_str_eq(gcost_path_from(&arena, "/a/bc", "/a/b/m"), "../b/m");
    cr_assert_str_eq(gcost_path_from(&arena, "/", "/a/m"), "a/m");
}
