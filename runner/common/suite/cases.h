/* The calibration suite: small networks of the common families, and chains of one kernel. Their
 * geometry is drawn at random, the same on every machine; none is a published model. */
#ifndef GCOST_RUNNER_SUITE_CASES_H
#define GCOST_RUNNER_SUITE_CASES_H

#include "runner/common/suite/net.h"

enum { GCOST_SUITE_CASES = 240 };

typedef struct {
    bool script;    /* TorchScript rather than ONNX */
    bool quantized; /* some ONNX cases may have narrow weights */
    bool large;     /* batches that fill a GPU */
} gcost_suite_style;

typedef struct {
    const char *name; /* "residual-12" */
    bool lone_kernel;
    int batch;
    gcost_buffer file;
} gcost_suite_case;

/* Any leading part of the suite is a fair sample of it. Free out->file.data, even on failure. */
gcost_status gcost_make_suite_case(size_t index, gcost_suite_style style, gcost_arena *arena,
                                   gcost_suite_case *out, gcost_error *err);

/* ---- For the files that describe the cases ---- */

typedef struct {
    const char *name;
    net_value (*build)(net *n, int batch);
    net_storage storage;
} net_family;

/* Each ends with {0}. */
extern const net_family net_image_families[], net_sequence_families[], net_kernel_families[];

/* C leaves the order of arguments open, so draw at most once in a statement. */
int net_draw(net *n, int least, int most, int step); /* evenly in the logarithm */
int net_pick(net *n, int count);                     /* from 0 */

/* A pre-norm block of self-attention, and then a feed-forward one, on [batch, tokens, width]. */
net_value net_encoder_block(net *n, net_value x, int head_size, bool masked, bool fused);

#endif
