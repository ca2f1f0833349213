/* The suite that calibrates llama.cpp: small Llama-shaped GGUF files with random weights. */
#ifndef GCOST_CALIBRATION_SUITE_DECODERS_H
#define GCOST_CALIBRATION_SUITE_DECODERS_H

#include "hwdb/precision.h"
#include "ir/model.h"

#include <stdio.h>

#define GCOST_SUITE_PREFIX "suite:" /* before a decoder's name, in a table's column `model` */

typedef struct {
    int hidden, heads, kv_heads, vocabulary;
    int experts, top_k;  /* 0 if it is dense */
    const char *prompts; /* the lengths to time, with commas between them */
    int depth;           /* of the cache, for one more test of decoding; 0 for none */
    bool scales;         /* it is timed on one thread too */
} gcost_decoder_shape;

typedef struct {
    const char *name;
    const gcost_decoder_shape *shape;
    int layers, feed_forward;
    /* As ggml names them. The second, if any, is that of the head and of some down projections. */
    const char *type, *wider;
    gcost_precision cache;
} gcost_suite_decoder;

/* The most telling come first. Tables of timings name them, so a name keeps its sizes. */
extern const gcost_suite_decoder gcost_suite_decoders[];
extern const size_t gcost_suite_decoder_count;

/* Without `weights`, the file has a hole in their place. */
gcost_status gcost_write_suite_decoder(const gcost_suite_decoder *decoder, bool weights, FILE *file,
                                       gcost_error *err);

/* The model that such a file holds. */
gcost_status gcost_open_suite_decoder(const char *name, gcost_model **model, gcost_error *err);

#endif
