/* What to change where a decoder does not fit. */
#ifndef GCOST_SCENARIOS_SERVING_WOULD_FIT_H
#define GCOST_SCENARIOS_SERVING_WOULD_FIT_H

#include "scenarios/serving/service.h"

/* The memory that each GPU would need beyond what it has, under the runtime's own margins. */
double gcost_lacking_bytes(const gcost_service *service);

/* "it would fit with --gpus 4, or with --precision int4", where each was tried. */
gcost_status gcost_find_what_fits(gcost_decoder *decoder, const gcost_service *service,
                                  const char **advice, gcost_error *err);

#endif
