/* PyTorch's zip archives: TorchScript and torch.export. Nothing in them is run or extracted. */
#ifndef GCOST_PARSER_TORCH_TORCH_H
#define GCOST_PARSER_TORCH_TORCH_H

#include "ir/model.h"
#include "parser/source.h"

/* Reads any zip file into a fresh model, or says what it is instead. */
gcost_status gcost_parse_torch(const gcost_source *source, gcost_model *model, gcost_error *err);

/* Fails, saying that the file is `what` ("a state dict") and how to export a graph instead. */
gcost_status gcost_refuse_torch_checkpoint(const char *what, gcost_error *err);

#endif
