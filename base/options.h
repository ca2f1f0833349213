/* Options by name. Each value is checked against its row when it is set. */
#ifndef GCOST_BASE_OPTIONS_H
#define GCOST_BASE_OPTIONS_H

#include "base/arena.h"
#include "base/quantity.h"

typedef enum {
    GCOST_OPTION_TEXT,    /* any text or, if the row has choices, one of them; a switch too */
    GCOST_OPTION_INTEGER, /* a whole `quantity` from `least` to `most` */
    GCOST_OPTION_REAL     /* a `quantity` */
} gcost_option_kind;

typedef enum {
    GCOST_OPTION_ONCE,     /* a later value replaces an earlier one */
    GCOST_OPTION_REPEATED, /* values accumulate */
    GCOST_OPTION_LIST      /* the same, and commas separate them */
} gcost_option_count;

/* A table of these ends with {0}. A name means one thing in every table that has it. */
typedef struct {
    gcost_option_info info;
    gcost_option_kind kind;
    gcost_quantity quantity;
    gcost_option_count count;
    int64_t least, most; /* `most` is 0 where there is none */
} gcost_option;

/* Each stands beside the code that reads it; api/commands.c says which commands take which. */
extern const gcost_option gcost_input_options[], gcost_row_options[], gcost_target_options[],
    gcost_predict_options[], gcost_check_options[], gcost_measure_options[],
    gcost_calibrate_options[];

/* Every reader accepts NULL options. Text is borrowed from them. */
bool gcost_option_given(const gcost_options *options, const char *name);
const char *gcost_option_text(const gcost_options *options, const char *name); /* or NULL */
gcost_strings gcost_option_list(const gcost_options *options, const char *name);
int64_t gcost_option_integer(const gcost_options *options, const char *name, int64_t otherwise);
double gcost_option_real(const gcost_options *options, const char *name, double otherwise);
int gcost_option_choice(const gcost_options *options, const char *name, int otherwise); /* index */

/* Sets in `to` all that `from` has. */
gcost_status gcost_options_copy(gcost_options *to, const gcost_options *from, gcost_error *err);

/* Drops each of a repeated option's values whose flag in `kept` is not set. */
void gcost_option_keep(gcost_options *options, const char *name, const bool *kept);

void gcost_report_progress(const gcost_options *options, const char *stage, double fraction);

#endif
