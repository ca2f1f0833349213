/* The formats that a model may come from, and what later stages need to know of each. Code outside
 * parser/ asks for a property, and never for a format. parser/parse.c has each format's reader. */
#ifndef GCOST_IR_FORMAT_H
#define GCOST_IR_FORMAT_H

#include <stdbool.h>

typedef enum {
    GCOST_ONNX,
    GCOST_TORCHSCRIPT,
    GCOST_TORCH_EXPORT,
    GCOST_HUGGING_FACE, /* a graph built from a config.json */
    GCOST_GGUF,
    GCOST_SAFETENSORS,
    GCOST_STATE_DICT,
    GCOST_FORMAT_COUNT
} gcost_format;

/* What a file says of its inputs' sizes, from the least to the most. */
typedef enum {
    GCOST_SIZES_TRACED,  /* at most one example's, and perhaps no type; any axis may vary */
    GCOST_SIZES_SYMBOLS, /* which axes are free, under generated names such as "s0" */
    GCOST_SIZES_NAMED    /* which axes are free, under the author's names such as "sequence" */
} gcost_input_sizes;

enum { GCOST_MAX_ENDINGS = 4 };

typedef struct {
    const char *name;                       /* in reports: "torch-export" */
    const char *endings[GCOST_MAX_ENDINGS]; /* by which `check` finds models; the usual one first */
    const char *default_runtime;
    const char *default_engine;     /* takes its place in a generation; may be NULL */
    const char *default_cpu_engine; /* the same on a CPU, where that one runs on none */
    const char *unmeasurable;       /* why no CPU back end runs it, and what to do; or NULL */
    const char *domain_separator;   /* in an operator's label: "com.microsoft.Gelu", "aten::add" */
    gcost_input_sizes input_sizes;
    bool engine_reads; /* its default engine runs the file itself, and so is what measures it */
    bool spells_out;   /* an exporter wrote it, with constants, biases and norms as several nodes */
    bool has_strides;  /* its operators say how their results lie in memory */
    bool interpreted;  /* its default runtime steps through it in an interpreter written in C++ */
    bool python_values;    /* numbers, None and nested lists pass between nodes, beside tensors */
    bool fills_weights;    /* a tool may have replaced its weights with constant fills */
    bool lists_parameters; /* it says which stored tensors are learned, even if none is */
    bool keeps_sparsity;   /* an operator on a sparse tensor may give a sparse one */
    bool declares_layouts; /* it records whether each result is sparse */
} gcost_format_info;
extern const gcost_format_info gcost_formats[GCOST_FORMAT_COUNT];

/* The engine to suggest for a decoder whose own format names none. */
const char *gcost_usual_engine(bool on_gpu);

#endif
