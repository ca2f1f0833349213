/* The rules that describe a runtime. The rows are in the .def file. */
#ifndef GCOST_HWDB_RULES_H
#define GCOST_HWDB_RULES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define RULE(id, ...) GCOST_##id,
#include "hwdb/rules.def"
#undef RULE
    GCOST_RULE_COUNT
} gcost_rule;
extern const char *const gcost_rule_names[]; /* ends with NULL */

typedef struct {
    uint64_t bits; /* by gcost_rule */
} gcost_rules;

static inline bool gcost_follows(gcost_rules rules, gcost_rule rule)
{
    return rules.bits >> rule & 1;
}

static inline gcost_rules gcost_with_rule(gcost_rules rules, gcost_rule rule)
{
    return (gcost_rules){rules.bits | UINT64_C(1) << rule};
}

/* Adds what each rule also meant in a file of release 0.1.0. */
gcost_rules gcost_unbundle_rules(gcost_rules listed);

#endif
