/* Refuses a model that would read or write files, or reach the network, if it were run. */
#ifndef GCOST_PARSER_FILE_ACCESS_H
#define GCOST_PARSER_FILE_ACCESS_H

#include "base/buffer.h"
#include "ir/model.h"

/* `model` is `file`, parsed. All of the file counts: a runtime may load, or run, what the model's
 * graph does not reach. */
gcost_status gcost_refuse_file_access(gcost_bytes_view file, const gcost_model *model,
                                      gcost_error *err);

#endif
