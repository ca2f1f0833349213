#include "ops/registry.h"

const gcost_op_table gcost_aten_tables[] = {{0}};
