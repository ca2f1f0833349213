/* TorchScript archives: a pickled tree of modules, and their methods as Python-like text. */
#ifndef GCOST_PARSER_TORCH_SCRIPT_SCRIPT_H
#define GCOST_PARSER_TORCH_SCRIPT_SCRIPT_H

#include "ir/model.h"
#include "parser/torch/archive.h"

gcost_status gcost_read_script(gcost_archive *archive, gcost_model *model, gcost_error *err);

#endif
