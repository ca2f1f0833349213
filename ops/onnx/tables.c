#include "ops/registry.h"

const gcost_op_table gcost_onnx_tables[] = {{0}};
