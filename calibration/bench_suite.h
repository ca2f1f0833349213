/* Times llama.cpp on the suite's decoders and on the user's, for calibration. */
#ifndef GCOST_CALIBRATION_BENCH_SUITE_H
#define GCOST_CALIBRATION_BENCH_SUITE_H

#include "calibration/timing.h"
#include "calibration/user_models.h"

/* As gcost_time_suite(), with the user's models open. Also reads the options prompt-tokens,
 * new-tokens and kv-precision, which are for those. */
gcost_status gcost_time_bench_suite(const gcost_options *options, const gcost_user_models *user,
                                    gcost_machines named, const char *path, gcost_hwdb *db,
                                    gcost_suite_timings *timings, gcost_strings *notes,
                                    gcost_error *err);

#endif
