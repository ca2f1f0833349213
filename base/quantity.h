/* Quantities as people type them, in flags and files: 100k, 25 MB, 20ms, 3.35 TB/s. */
#ifndef GCOST_BASE_QUANTITY_H
#define GCOST_BASE_QUANTITY_H

#include "base/error.h"

/* Each kind's comment gives the unit of its result. */
typedef enum {
    GCOST_QUANTITY_NUMBER,    /* no unit */
    GCOST_QUANTITY_COUNT,     /* 100k, 0.1M, 7B, 4 GMACs, 5_000_000, 1e6 */
    GCOST_QUANTITY_BYTES,     /* bytes: 25MB, 0.39 MiB, or a bare number */
    GCOST_QUANTITY_TIME,      /* seconds: 20ms, 1.5 s, 40 us */
    GCOST_QUANTITY_BANDWIDTH, /* bytes a second: 3.35 TB/s */
    GCOST_QUANTITY_RATE,      /* operations a second: 312 TFLOPS, 624 TOPS */
    GCOST_QUANTITY_ARRIVALS,  /* requests a second: 500/s, 30k/min, 2M/day, 500 qps */
    GCOST_QUANTITY_FREQUENCY, /* hertz: 1590 MHz */
    GCOST_QUANTITY_POWER,     /* watts: 70 W */
    GCOST_QUANTITY_PROCESS,   /* nanometres: 5 nm */
    GCOST_QUANTITY_PERCENT,   /* a fraction: 5% is 0.05. The sign is required */
    GCOST_QUANTITY_PRICE      /* dollars an hour: $0.526/h, 0.526, 384 USD/month */
} gcost_quantity;

/* Reads a number that is not negative, whatever the locale. Fails with GCOST_BAD_OPTION, quoting
 * the text and saying what was expected. */
gcost_status gcost_parse_quantity(const char *text, gcost_quantity kind, double *value,
                                  gcost_error *err);

/* The same without floating point, for counts and bytes: 0.1M is exactly 100000. A fraction of a
 * byte is dropped, and a fraction of a count is an error. */
gcost_status gcost_parse_integer(const char *text, gcost_quantity kind, int64_t *value,
                                 gcost_error *err);

#endif
