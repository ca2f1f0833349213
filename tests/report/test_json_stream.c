/* Jansson is the reference: a tree with lazy lists must read as the same tree with arrays does. */
#include "report/formats/json_stream.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *lazy_items(int count);

/* Item i has a lazy list of i items, so the first is empty and the last is nested deeply. */
static bool yield_items(const void *count, gcost_json_sink sink)
{
    for (int i = 0; i < *(const int *)count; i++)
        if (!gcost_json_yield(sink, json_pack("{ss so s[f{}]}", "a\"b", "line\nbreak", "items",
                                              lazy_items(i), "plain", 0.5)))
            return false;
    return true;
}

static json_t *lazy_items(int count)
{
    return gcost_json_lazy(yield_items, &count, sizeof count);
}

static json_t *items(int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{ss so s[f{}]}", "a\"b", "line\nbreak", "items",
                                              items(i), "plain", 0.5));
    return list;
}

Test(json_stream, writes_and_expands_as_jansson_does)
{
    json_t *lazy = json_pack("{s[io]}", "top", 1, lazy_items(10)),
           *whole = json_pack("{s[io]}", "top", 1, items(10));
    const size_t flags[] = {JSON_COMPACT, JSON_INDENT(1)};
    for (size_t i = 0; i < 2; i++) {
        char *text = NULL, *expected = json_dumps(whole, flags[i]);
        size_t size = 0;
        FILE *out = open_memstream(&text, &size);
        cr_assert(gcost_json_write(lazy, gcost_json_put_file, out, flags[i]));
        fclose(out);
        cr_assert_str_eq(text, expected);
        free(text);
        free(expected);
    }
    lazy = gcost_json_expand(lazy);
    cr_assert(json_equal(lazy, whole));
    json_decref(lazy);
    json_decref(whole);
}

static bool run_out_of_memory(const void *unused, gcost_json_sink sink)
{
    (void)unused;
    return gcost_json_yield(sink, json_true()) && gcost_json_yield(sink, NULL);
}

Test(json_stream, a_list_that_fails_is_not_cut_short)
{
    json_t *tree = json_pack("{so}", "list", gcost_json_lazy(run_out_of_memory, "", 1));
    FILE *out = fopen("/dev/null", "w");
    cr_assert_not(gcost_json_write(tree, gcost_json_put_file, out, JSON_COMPACT));
    fclose(out);
    cr_assert_null(gcost_json_expand(tree));
}
