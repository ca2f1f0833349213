/* What the user should know beside a result's figures. */
#ifndef GCOST_BASE_NOTES_H
#define GCOST_BASE_NOTES_H

#include "base/arena.h"

/* {arena} has no notes. A failure shows in arena->failed. */
typedef struct {
    gcost_arena *arena;
    gcost_strings lines;
} gcost_notes;

/* Adds a note, unless it is there already. After the first hundred, one says that more follow. */
void gcost_add_note(gcost_notes *notes, const char *format, ...) GCOST_PRINTF(2, 3);

#endif
