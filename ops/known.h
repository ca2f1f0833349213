/* What `ops` answers: the operators that have rules. */
#ifndef GCOST_OPS_KNOWN_H
#define GCOST_OPS_KNOWN_H

#include "base/arena.h"

typedef struct {
    const char *domain, *name;
    bool has_macs;
} gcost_known_op;
typedef GCOST_LIST(gcost_known_op) gcost_known_ops;

/* Sorted by domain and name. A failure shows in arena->failed. */
gcost_known_ops gcost_list_known_ops(gcost_arena *arena);

#endif
