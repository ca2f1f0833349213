#include "base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { COMPARED_BYTES = 128 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits from a to b, ignoring case; swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, COMPARED_BYTES), columns = strnlen(b, COMPARED_BYTES);
    size_t table[3][COMPARED_BYTES + 1] = {{0}};
    for (size_t j = 0; j <= columns; j++)
        table[0][j] = j;
    for (size_t i = 1; i <= rows; i++) {
        size_t *row = table[i % 3];
        const size_t *above = table[(i + 2) % 3], *two_above = table[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= columns; j++) {
            row[j] = least(least(row[j - 1], above[j]) + 1,
                           above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return table[rows % 3][columns];
}

/* Names such as "c6i.xlarge" share long endings, so what comes before the dot must be near too. */
static bool begin_alike(const char *typed, const char *known)
{
    char heads[2][COMPARED_BYTES + 1];
    if (!strchr(typed, '.') || !strchr(known, '.'))
        return true;
    (void)snprintf(heads[0], sizeof heads[0], "%.*s", (int)strcspn(typed, "."), typed);
    (void)snprintf(heads[1], sizeof heads[1], "%.*s", (int)strcspn(known, "."), known);
    return edit_distance(heads[0], heads[1]) <= 1 + strlen(heads[0]) / 3;
}

void gcost_suggest_offer(gcost_suggestion *suggestion, const char *known)
{
    const size_t kept = least(suggestion->offered, GCOST_COUNT_OF(suggestion->first));
    for (size_t i = 0; i < kept; i++)
        if (strcmp(suggestion->first[i], known) == 0)
            return;
    if (kept < GCOST_COUNT_OF(suggestion->first))
        suggestion->first[kept] = known;
    suggestion->offered++;

    /* A part of a name ("a100" for "a100-sxm-40") is nearer than one edit, not than a swap of case.
     */
    const size_t typed_length = strlen(suggestion->typed);
    const size_t edits = edit_distance(suggestion->typed, known);
    const bool part = typed_length >= 2 && strstr(known, suggestion->typed);
    const size_t distance = part && edits ? 1 : 2 * edits;
    if (distance <= 2 * (1 + typed_length / 3) && (part || begin_alike(suggestion->typed, known)) &&
        (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}

void gcost_suggest_append(const gcost_suggestion *suggestion, gcost_error *err)
{
    if (suggestion->nearest)
        gcost_error_append(err, "; did you mean '%s'?", suggestion->nearest);
    else if (suggestion->offered <= GCOST_COUNT_OF(suggestion->first))
        for (size_t i = 0; i < suggestion->offered; i++)
            gcost_error_append(err, "%s%s", i ? ", " : "; choose from ", suggestion->first[i]);
}

const char *gcost_shell_word(gcost_arena *arena, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.:/-=,@";
    if (*text && !text[strspn(text, plain)])
        return text;
    char *word = gcost_new_array(arena, char, 4 * strlen(text) + 3), *end = word;
    if (!word)
        return "";
    *end++ = '\'';
    for (; *text; text++)
        end = *text == '\'' ? stpcpy(end, "'\\''") : stpncpy(end, text, 1);
    *end = '\'';
    return word;
}

bool gcost_has_word(const char *text, const char *word)
{
    for (const size_t length = strlen(word); text && *text; text++)
        if (strncasecmp(text, word, length) == 0)
            return true;
    return false;
}
