/* All that touches libtorch, behind a C interface. Nothing here throws. */
#ifndef GCOST_RUNNER_LIBTORCH_ENGINE_H
#define GCOST_RUNNER_LIBTORCH_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TORCH_AS_STORED = -1 };

typedef struct {
    const char *name; /* a parameter of `forward`; NAME.INDEX or NAME.KEY for part of one */
    int scalar_type;  /* a c10::ScalarType, as are the two below */
    const int64_t *sizes;
    size_t rank;
    void *data; /* copied */
} torch_input;

typedef struct {
    const void *archive;
    size_t archive_bytes;
    const torch_input *inputs;
    size_t input_count;
    int threads;
    int cast_to, autocast_to; /* or TORCH_AS_STORED */
    bool channels_last;
} torch_request;

typedef struct torch_engine torch_engine;

const char *torch_version(void);

/* Why the last call failed, until the next one. */
const char *torch_last_error(void);

/* NULL on failure. A file without weights, or whose weights are all zeros, gets synthetic ones. */
torch_engine *torch_load(const torch_request *request, bool *is_synthetic);

bool torch_run(torch_engine *engine);

/* The same, reporting each operator that the model's code calls, but not those that it calls. */
typedef void (*torch_observer)(void *context, const char *op, double seconds);
bool torch_run_observed(torch_engine *engine, torch_observer observer, void *context);

void torch_unload(torch_engine *engine);

#ifdef __cplusplus
}
#endif
#endif
