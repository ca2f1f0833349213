/* PyTorch's zip archives: TorchScript, torch.export and checkpoints. Nothing in them is run or
 * extracted. */
#ifndef GCOST_PARSER_TORCH_TORCH_H
#define GCOST_PARSER_TORCH_TORCH_H

#include "parser/source.h"
#include "parser/weights/listing.h"

#define GCOST_HOW_TO_EXPORT                                                                        \
    "For any PyTorch model, save a graph in Python:\n"                                             \
    "    program = torch.export.export(model.eval(), (example_input,))\n"                          \
    "    torch.export.save(program, \"model.pt2\")"

/* Reads a graph into the listing's fresh model, or a checkpoint into the listing, or says what the
 * zip file is instead. */
gcost_status gcost_parse_torch(const gcost_source *source, gcost_listing *listing,
                               gcost_error *err);

#endif
