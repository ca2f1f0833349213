/* Names come from strangers' files, and may hold any bytes. */
#ifndef GCOST_BASE_TEXT_H
#define GCOST_BASE_TEXT_H

#include "base/arena.h"

/* Valid UTF-8 with no control or bidirectional characters: each is written as an escape such as
 * \x1b. Returns `text` itself where it has none. */
const char *gcost_printable(gcost_arena *arena, const char *text);

/* The same, keeping every valid character. */
const char *gcost_valid_utf8(gcost_arena *arena, const char *text);

/* In characters. */
size_t gcost_text_width(const char *text);

/* Within `width`, by dropping its middle. The end of a name tells most, so it keeps two thirds. */
const char *gcost_shortened(gcost_arena *arena, const char *text, size_t width);

#endif
