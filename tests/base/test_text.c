#include "base/text.h"

#include <criterion/criterion.h>

static gcost_arena arena;

static void free_arena(void)
{
    gcost_arena_free(&arena);
}

TestSuite(text, .fini = free_arena);

/* Widths are those of Unicode's East Asian Width (UAX #11). */
Test(text, width_is_in_columns)
{
    cr_assert_eq(gcost_text_width("conv1"), 5);
    cr_assert_eq(gcost_text_width("卷积_1"), 2 + 2 + 2);
    cr_assert_eq(gcost_text_width("e\u0301"), 1);
    cr_assert_eq(gcost_text_width("\U0001F680"), 2);
    cr_assert_eq(gcost_text_width("\xff\xe5"), 2);
}

/* Of 12 columns, 3 are for the start, 3 for the dots and 6 for the end. */
Test(text, shortening_splits_no_character)
{
    cr_assert_str_eq(gcost_shortened(&arena, "abcdefghijklmnop", 12), "abc...klmnop");
    cr_assert_str_eq(gcost_shortened(&arena, "一二三四五六七八", 12), "一...六七八");
    cr_assert_str_eq(gcost_shortened(&arena, "一二三四五六七八x", 12), "一...七八x");
    cr_assert_str_eq(gcost_shortened(&arena, "abe\u0301defghie\u0301klmnop", 12),
                     "abe\u0301...klmnop");
    cr_assert_str_eq(gcost_shortened(&arena, "一二三四五六", 12), "一二三四五六");
}

/* RFC 3629 forbids overlong forms, surrogates and code points past U+10FFFF. */
Test(text, what_is_not_utf8_is_escaped)
{
    cr_assert_str_eq(gcost_valid_utf8(&arena, "\xc0\xaf"), "\\xc0\\xaf");
    cr_assert_str_eq(gcost_valid_utf8(&arena, "\xed\xa0\x80"), "\\xed\\xa0\\x80");
    cr_assert_str_eq(gcost_valid_utf8(&arena, "\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");
    cr_assert_str_eq(gcost_valid_utf8(&arena, "a\xe5\x8d"), "a\\xe5\\x8d");
    cr_assert_str_eq(gcost_valid_utf8(&arena, "卷\n\xef\xbf\xbf"), "卷\n\xef\xbf\xbf");
    cr_assert_str_eq(gcost_printable(&arena, "卷\n\xe2\x80\xa8"), "卷\\x0a\\xe2\\x80\\xa8");
}
