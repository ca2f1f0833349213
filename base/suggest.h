/* Finds the known name that a misspelt one was probably meant to be. */
#ifndef GCOST_BASE_SUGGEST_H
#define GCOST_BASE_SUGGEST_H

#include "base/arena.h"

/* Start with {.typed = name}, offer every known name, then append the suggestion to the error. */
typedef struct {
    const char *typed, *nearest;
    size_t distance, offered;
    const char *first[12];
} gcost_suggestion;

void gcost_suggest_offer(gcost_suggestion *suggestion, const char *known);

/* Appends "; did you mean 'x'?" or, where none is near and they are few, the known names. */
void gcost_suggest_append(const gcost_suggestion *suggestion, gcost_error *err);

/* Whether `text`, which may be NULL, holds the lower-case `word` anywhere and in any case. */
bool gcost_has_word(const char *text, const char *word);

/* `text`, quoted if a shell would not take it as one word, for a flag that a message suggests. */
const char *gcost_shell_word(gcost_arena *arena, const char *text);

#endif
