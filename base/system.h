/* The clock, and what Linux says of memory. A figure is 0 where it does not say. */
#ifndef GCOST_BASE_SYSTEM_H
#define GCOST_BASE_SYSTEM_H

enum { GCOST_SYSTEM_LINE_BYTES = 512 };

/* What follows `key` on the first line of a file that starts with it; "" if none does. */
const char *gcost_system_line(const char *path, const char *key,
                              char line[GCOST_SYSTEM_LINE_BYTES]);
double gcost_system_number(const char *path, const char *key);

double gcost_total_memory_bytes(void);
double gcost_free_memory_bytes(void); /* within the container's and the process's limits */

/* A monotonic clock. */
double gcost_now_s(void);

#endif
