#include "base/notes.h"

#include <string.h>

enum { MOST_NOTES = 100 };

void gcost_add_note(gcost_notes *notes, const char *format, ...)
{
    gcost_strings *lines = &notes->lines;
    if (lines->count > MOST_NOTES)
        return;
    va_list args;
    va_start(args, format);
    const char *note = gcost_arena_vprintf(notes->arena, format, args);
    va_end(args);
    for (size_t i = 0; i < lines->count; i++)
        if (strcmp(lines->at[i], note) == 0)
            return;
    (void)gcost_push(notes->arena, lines,
                     lines->count < MOST_NOTES ? note : "Further notes are left out.");
}
