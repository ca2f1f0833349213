/* What goes to standard error: errors, notes and progress. */
#include "console/console.h"

#include <string.h>
#include <unistd.h>

static bool progress_shown;

/* Messages quote names from the model, which must not steer the terminal: C0 and C1 controls. */
static void put_printable(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
            fprintf(stderr, "\\x%02x", *++at);
        else if (*at == '\n')
            fputs("\n  ", stderr);
        else if (*at < 0x20 || *at == 0x7f)
            fprintf(stderr, "\\x%02x", *at);
        else
            fputc(*at, stderr);
    }
}

void clear_progress(void)
{
    if (progress_shown)
        fputs("\r\x1b[K", stderr);
    progress_shown = false;
}

void print_message(const char *label, const char *text)
{
    clear_progress();
    fprintf(stderr, "%s: ", label);
    put_printable(text);
    fputc('\n', stderr);
    fflush(stderr);
}

/* A terminal gets one line that changes, and a log a line for each tenth. */
void show_progress(void *context, const char *stage, double fraction)
{
    static int last_tenth = -1;
    (void)context;
    const bool terminal = isatty(STDERR_FILENO);
    if (!terminal && (int)(fraction * 10) == last_tenth)
        return;
    last_tenth = (int)(fraction * 10);
    clear_progress();
    fprintf(stderr, "[%3.0f%%] ", fraction * 100);
    put_printable(stage);
    if (!terminal)
        fputc('\n', stderr);
    progress_shown = terminal;
    fflush(stderr);
}
