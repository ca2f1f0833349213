#include "ops/registry.h"

const gcost_op_table gcost_ort_tables[] = {{0}};
