/* Reads the numbers of a hardware file's entries, for hwdb/ alone. */
#ifndef GCOST_HWDB_FIGURES_H
#define GCOST_HWDB_FIGURES_H

#include "base/yaml/yaml.h"

/* The range is far wider than any real hardware's, and catches a missing or mistaken unit. */
typedef struct {
    const char *key;
    gcost_quantity kind;
    double *value, least, most;
} gcost_yaml_figure;

/* `node` may be NULL. */
gcost_status gcost_read_figure(const gcost_yaml *node, gcost_yaml_figure wanted, gcost_error *err);

/* The list ends with {0}. Among these, a plain number counts something. */
gcost_status gcost_read_figures(const gcost_yaml *entry, const gcost_yaml_figure *figures,
                                gcost_error *err);

#endif
