/* Reporting failures: describe the problem where it is found, and add the location on the way out.
 */
#ifndef GCOST_BASE_ERROR_H
#define GCOST_BASE_ERROR_H

#include "graphcost.h"

#define GCOST_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define GCOST_COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns from the calling function if `call` fails. */
#define GCOST_TRY(call)                                                                            \
    do {                                                                                           \
        const gcost_status tried_ = (call);                                                        \
        if (tried_ != GCOST_OK)                                                                    \
            return tried_;                                                                         \
    } while (0)

/* Sets the message and yields `status`. A macro, so that static analysis sees the failure. */
#define gcost_fail(err, status, ...) (gcost_error_set(err, __VA_ARGS__), (status))
#define gcost_out_of_memory(err) gcost_fail(err, GCOST_NO_MEMORY, "out of memory")

/* Each accepts a NULL err, and cuts a message that does not fit. */
void gcost_error_set(gcost_error *err, const char *format, ...) GCOST_PRINTF(2, 3);
void gcost_error_prefix(gcost_error *err, const char *format, ...) GCOST_PRINTF(2, 3);
void gcost_error_append(gcost_error *err, const char *format, ...) GCOST_PRINTF(2, 3);

#endif
