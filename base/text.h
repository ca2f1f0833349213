/* Names come from strangers' files, and may hold any bytes. */
#ifndef GCOST_BASE_TEXT_H
#define GCOST_BASE_TEXT_H

#include "base/arena.h"

/* Valid UTF-8 with no control or bidirectional characters: each is written as an escape such as
 * \x1b. Returns `text` itself where it has none. */
const char *gcost_printable(gcost_arena *arena, const char *text);

/* The same, keeping every valid character. */
const char *gcost_valid_utf8(gcost_arena *arena, const char *text);

/* In quotes, as JSON writes a string. YAML and Python read that too. */
const char *gcost_quoted(gcost_arena *arena, const char *text);

/* In a terminal's columns: two for a wide (East Asian) character, none for a combining mark. */
size_t gcost_text_width(const char *text);

/* Within `width` columns, by replacing its middle with "...". Layers' names differ mostly at their
 * ends, so two thirds of what is kept is the end. */
const char *gcost_shortened(gcost_arena *arena, const char *text, size_t width);

#endif
