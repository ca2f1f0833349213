/* Whether a job fits in this machine's memory, by the rule that predictions use. */
#ifndef GCOST_RUNNER_SERVER_FITS_H
#define GCOST_RUNNER_SERVER_FITS_H

#include "runner/server/serve.h"

/* Fails with GCOST_NO_MEMORY if the predicted memory is surely more than is free. */
gcost_status gcost_check_fits(const gcost_job *job, gcost_error *err);

#endif
