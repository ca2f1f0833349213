/* llama.cpp on this machine: which device it runs on, and how to run it there. */
#ifndef GCOST_CALIBRATION_BENCH_H
#define GCOST_CALIBRATION_BENCH_H

#include "base/temporary.h"
#include "calibration/suite/decoders.h"
#include "runner/client/backend.h"
#include "runner/client/llama_bench.h"

typedef struct {
    gcost_hwdb *db;
    gcost_backend_choice choice; /* `cuda` stands for any GPU */
    gcost_precision cache;
    gcost_temporary_folder folder; /* for one of the suite's files at a time */
    const char *version, *processor;
    int threads;
    gcost_machine machine; /* it has no device if that is not known, and `unknown` says why */
    const char *unknown;
} gcost_bench;

/* The runtime that measures a model, or the suite if that is NULL, unless --runtime is given. */
const char *gcost_usual_runtime_of(const gcost_model *model);

/* Whether llama-bench is what times that. Leaves a fault in the options for others to report. */
bool gcost_is_for_bench(const gcost_options *options, const gcost_model *model, gcost_hwdb *db);

/* For any other back end: refuses the options that only llama-bench follows. */
gcost_status gcost_refuse_bench_options(const gcost_options *options, gcost_error *err);

/* Refuses a model that llama.cpp cannot run. */
gcost_status gcost_check_for_bench(const gcost_model *model, gcost_error *err);

/* Refuses the options that it cannot follow, and runs a small file to learn the device. `named` is
 * what --on names. Close it even if this fails. */
gcost_status gcost_open_bench(const gcost_options *options, const gcost_model *model,
                              gcost_machines named, gcost_hwdb *db, gcost_strings *notes,
                              gcost_bench *bench, gcost_error *err);
void gcost_close_bench(gcost_bench *bench); /* accepts {0} */

/* Writes the file, in place of the last one. */
gcost_status gcost_bench_file(gcost_bench *bench, const gcost_suite_decoder *decoder,
                              const char **path, gcost_error *err);

/* On the bench's device, and with its threads unless the request has some. */
gcost_status gcost_run_bench(const gcost_bench *bench, gcost_bench_request request,
                             gcost_bench_output *output, gcost_error *err);

gcost_status gcost_bench_target(const gcost_bench *bench, int threads, gcost_precision cache,
                                gcost_target *target, gcost_error *err);

#endif
