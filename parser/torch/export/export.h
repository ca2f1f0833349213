/* torch.export archives (.pt2). The schema is PyTorch's torch/_export/serde/schema.py. */
#ifndef GCOST_PARSER_TORCH_EXPORT_EXPORT_H
#define GCOST_PARSER_TORCH_EXPORT_EXPORT_H

#include "ir/model.h"
#include "parser/torch/archive.h"

/* Where PyTorch before 2.8 keeps the graph. */
#define GCOST_OLD_EXPORT_ENTRY "serialized_exported_program.json"

gcost_status gcost_read_export(gcost_archive *archive, gcost_model *model, gcost_error *err);

#endif
