/* Loads models on the simulated GPU. */
#ifndef GCOST_TESTS_CUDA_FIXTURE_H
#define GCOST_TESTS_CUDA_FIXTURE_H

#include "runner/cuda/session.h"
#include "tests/runner/cuda/simulator/simulator.h"
#include "tests/support/builder.h"

/* The model that was loaded last. Its launches are checked and counted, but not computed. */
typedef struct {
    gcost_cuda_session session;
    gcost_arena arena;
    gcost_model *model;
    gcost_error err;
    const char *notes; /* one to a line */
    const char *calls; /* "fp32 matmul 1x8x10x512; fp32 map 80+0>80 *3": see fixture.c */
} loaded_model;
extern loaded_model loaded;

/* Takes the model over. `flags` are options as options_of() reads them, and `how` is a runtime and
 * then perhaps a precision and a layout: "tensorrt fp16 channels-last". */
gcost_status load_model(gcost_model *model, const char *flags, const char *how);
void close_gpu_and_model(void);

#define assert_loads(model, flags, how)                                                            \
    cr_assert_eq(load_model(model, flags, how), GCOST_OK, "%s", loaded.err.message)

#endif
