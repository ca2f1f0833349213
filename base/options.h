/* The options of one question. Each value is checked against its row when it is set. */
#ifndef GCOST_BASE_OPTIONS_H
#define GCOST_BASE_OPTIONS_H

#include "base/arena.h"
#include "base/quantity.h"

typedef enum {
    GCOST_NO_OPTION,
#define GCOST_OPTION(id, ...) GCOST_OPT_##id,
#include "base/options.def"
#undef GCOST_OPTION
    GCOST_OPTION_COUNT
} gcost_option;

const char *gcost_option_name(gcost_option option); /* without the dashes */

typedef enum {
    GCOST_OPTION_TEXT,    /* any text or, if the row has choices, one of them; a switch too */
    GCOST_OPTION_INTEGER, /* a whole `quantity` from `least` to `most` */
    GCOST_OPTION_REAL     /* a `quantity` */
} gcost_option_kind;

typedef struct {
    gcost_option_info info;
    gcost_option_kind kind;
    gcost_quantity quantity;
    bool is_list;        /* commas separate its values */
    int64_t least, most; /* `most` is 0 where there is none */
} gcost_option_row;

/* Empty options, to be checked against `rows`, which has one for each gcost_option. The rows name
 * the choices of every folder, so api/options.c holds them. Returns NULL if out of memory. */
gcost_options *gcost_options_for(const gcost_option_row *rows);

/* As gcost_options_set(). A refused value changes nothing. */
gcost_status gcost_option_set(gcost_options *options, gcost_option option, const char *value,
                              gcost_error *err);

/* Every reader accepts NULL options. Text is borrowed from them. */
bool gcost_option_given(const gcost_options *options, gcost_option option);
const char *gcost_option_text(const gcost_options *options, gcost_option option); /* or NULL */
gcost_strings gcost_option_list(const gcost_options *options, gcost_option option);
int64_t gcost_option_integer(const gcost_options *options, gcost_option option, int64_t otherwise);
double gcost_option_real(const gcost_options *options, gcost_option option, double otherwise);
/* The index among its choices. */
int gcost_option_choice(const gcost_options *options, gcost_option option, int otherwise);

/* Sets in `to` all that `from` has. */
gcost_status gcost_options_copy(gcost_options *to, const gcost_options *from, gcost_error *err);

/* Drops each of a repeated option's values whose flag in `kept` is not set. */
void gcost_option_keep(gcost_options *options, gcost_option option, const bool *kept);

void gcost_report_progress(const gcost_options *options, const char *stage, double fraction);

#endif
