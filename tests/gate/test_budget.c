#include "gate/score.h"

#include <criterion/criterion.h>
#include <stdio.h>

static double penalty(int64_t value, int64_t budget)
{
    const gcost_verdict verdict =
        gcost_judge(GCOST_BUDGET_PARAMETERS, value, (gcost_threshold){true, false, budget});
    return gcost_penalty(&verdict);
}

static bool may_grow(int64_t old, int64_t new, const char *text)
{
    gcost_threshold growth;
    cr_assert_eq(gcost_parse_growth(GCOST_BUDGET_MACS, text, &growth, NULL), GCOST_OK, "%s", text);
    return gcost_judge_growth(GCOST_BUDGET_MACS, old, new, growth).passed;
}

Test(score, halves_go_to_the_even_neighbour)
{
    cr_assert_eq(gcost_score(penalty(102, 100)), 100); /* 99.5 */
    cr_assert_eq(gcost_score(penalty(106, 100)), 98);  /* 98.5 */
    cr_assert_eq(gcost_score(penalty(110, 100)), 98);  /* 97.5 */
    cr_assert_eq(gcost_score(penalty(102000001, 100000000)), 99);
}

Test(score, a_half_made_of_thirds_and_sixths_is_a_half)
{
    /* a / 3 + b / 6 is (2a + b) / 6, which ends in a half where 2a + b is 3 modulo 6. */
    for (int a = 0; a <= 75; a++) {
        for (int b = (153 - 2 * a) % 6; b <= 150; b += 6) {
            const int below = (600 - 2 * a - b) / 6;
            cr_assert_eq(gcost_score(penalty(75 + a, 75) + penalty(150 + b, 150)),
                         below + below % 2, "%d, %d", a, b);
        }
    }
}

Test(score, a_budget_takes_at_most_25_and_the_score_stops_at_0)
{
    cr_assert_eq(penalty(100, 100), 0);
    cr_assert_eq(penalty(INT64_MAX, 100), 25);
    cr_assert_eq(penalty(1, 0), 25);
    cr_assert_eq(gcost_score(5 * 25), 0);
}

/* In floating point, 0.29 * 100 is less than 29. */
Test(budget, every_whole_percentage_is_exact)
{
    for (int percent = 0; percent <= 300; percent++) {
        char text[16];
        snprintf(text, sizeof text, "%d%%", percent);
        for (int64_t unit = 1; unit <= INT64_MAX / 1000000; unit *= 1000) {
            cr_assert(may_grow(100 * unit, (100 + percent) * unit, text), "%s", text);
            cr_assert_not(may_grow(100 * unit, (100 + percent) * unit + 1, text), "%s", text);
        }
    }
}

Test(budget, growth_from_nothing_and_shrinking)
{
    cr_assert_not(may_grow(0, 1, "1000%"));
    cr_assert(may_grow(0, 1000, "1k"));
    cr_assert(may_grow(INT64_MAX, 0, "0"));
    cr_assert(may_grow(INT64_MAX / 2, INT64_MAX, "1e9%"));
}
