/* The graphs of the calibration suite. The Python package in this folder makes them, and the build
 * embeds its suite.zip. */
#ifndef GCOST_CALIBRATION_SUITE_UNPACK_H
#define GCOST_CALIBRATION_SUITE_UNPACK_H

#include "base/arena.h"
#include "base/mapping.h"

typedef struct {
    bool script;    /* TorchScript rather than ONNX */
    bool quantized; /* some ONNX cases have narrow weights; not with `large` */
    bool large;     /* batches that fill a GPU */
} gcost_suite_style;

typedef struct {
    const char *name; /* "residual-12" */
    bool lone_kernel;
    int batch;
    gcost_bytes_view file; /* it has no weights */
} gcost_suite_case;

typedef GCOST_LIST(gcost_suite_case) gcost_suite_cases;

/* Any leading part of the list is a fair sample of it. All of it lives in the arena. */
gcost_status gcost_unpack_suite(gcost_suite_style style, gcost_arena *arena, gcost_suite_cases *out,
                                gcost_error *err);

#endif
