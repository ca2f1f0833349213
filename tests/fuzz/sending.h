/* The readers that `measure` adds: the check for file access, and stripping for --host. */
#ifndef GCOST_TESTS_FUZZ_SENDING_H
#define GCOST_TESTS_FUZZ_SENDING_H

#include "graphcost.h"

/* `model` is these bytes, opened. Aborts on a refusal that gives no reason. */
void prepare_to_send(const void *data, size_t size, const gcost_model *model);

#endif
