/* The formats that a model may come from, and what later stages need to know of each. */
#ifndef GCOST_IR_FORMAT_H
#define GCOST_IR_FORMAT_H

#include <stdbool.h>

typedef enum { GCOST_ONNX, GCOST_TORCHSCRIPT, GCOST_TORCH_EXPORT, GCOST_FORMAT_COUNT } gcost_format;

typedef struct {
    bool spells_out;  /* an exporter wrote it, with constants, biases and norms as several nodes */
    bool has_strides; /* its operators say how their results lie in memory */
} gcost_format_info;
extern const gcost_format_info gcost_formats[GCOST_FORMAT_COUNT];

#endif
