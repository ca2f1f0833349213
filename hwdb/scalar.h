/* The operators that a runtime does not vectorize on a CPU. docs/hardware.md describes the key. */
#ifndef GCOST_HWDB_SCALAR_H
#define GCOST_HWDB_SCALAR_H

#include "base/yaml/yaml.h"

typedef struct {
    const char *key; /* an operator's label, and perhaps its first slow opset: "AveragePool-19" */
    double cycles;   /* beyond its class's, for each element or each tap of a pooling */
} gcost_scalar_operator;
typedef GCOST_LIST(gcost_scalar_operator) gcost_scalar_operators;

/* 0 if it is not listed. */
double gcost_scalar_cycles(const gcost_scalar_operators *operators, const char *label,
                           int64_t opset);

/* `map` may be NULL, which leaves them as they are. */
gcost_status gcost_read_scalar_operators(gcost_arena *arena, const gcost_yaml *map,
                                         gcost_scalar_operators *operators, gcost_error *err);
void gcost_write_scalar_operators(gcost_arena *arena, gcost_yaml *provider,
                                  const gcost_scalar_operators *operators);

#endif
