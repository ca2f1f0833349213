/* Loads libcsv when a table is first read. It is under the LGPL, and so is not linked statically.
 */
#define SONAME GCOST_LIBCSV_SONAME
#include "cli/quick_start/forward.h"

#include <csv.h>

typedef void (*on_cell)(void *, size_t, void *);
typedef void (*on_row)(int, void *);

// clang-format off
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FORWARD(return, int, csv_fini, (struct csv_parser *a, on_cell b, on_row c, void *d), (a, b, c, d))
FORWARD(, void, csv_free, (struct csv_parser *a), (a))
FORWARD(return, int, csv_init, (struct csv_parser *a, unsigned char b), (a, b))
FORWARD(return, size_t, csv_parse, (struct csv_parser *a, const void *b, size_t c, on_cell d, on_row e, void *f), (a, b, c, d, e, f))
FORWARD(, void, csv_set_delim, (struct csv_parser *a, unsigned char b), (a, b))
FORWARD(return, int, csv_set_opts, (struct csv_parser *a, unsigned char b), (a, b))
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
// clang-format on
