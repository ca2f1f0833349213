/* Lists the weights in what torch.save() wrote: a state dict, a training checkpoint or a module. */
#ifndef GCOST_PARSER_TORCH_CHECKPOINT_H
#define GCOST_PARSER_TORCH_CHECKPOINT_H

#include "parser/torch/archive.h"
#include "parser/weights/listing.h"

gcost_status gcost_list_checkpoint(gcost_archive *archive, gcost_listing *listing,
                                   gcost_error *err);

/* The format before PyTorch 1.6, which is no zip archive. */
gcost_status gcost_list_legacy_checkpoint(const gcost_source *source, gcost_listing *listing,
                                          gcost_error *err);

#endif
