/* Limits on what a file may ask of us. docs/limits.md states them for users. */
#ifndef GCOST_IR_LIMITS_H
#define GCOST_IR_LIMITS_H

enum {
    GCOST_MAX_RANK = 12,
    GCOST_MAX_SPATIAL_AXES = 4,
    GCOST_MAX_NODES = 2000000,          /* after functions and submodules are inlined */
    GCOST_MAX_NESTING = 64,             /* subgraphs, calls, lists and module paths */
    GCOST_MAX_UNROLLED_NODES = 250000,  /* over all loops that must be followed trip by trip */
    GCOST_MAX_SEQUENCE_LENGTH = 100000, /* items in a list whose items are tracked */
    GCOST_MAX_VALUES = 1024,            /* elements in a tensor whose values are tracked */
    GCOST_MAX_STORED_FLOATS = 64        /* the same for a stored floating-point tensor */
};

enum {
    /* An ONNX file's graph once it is decoded. Weights are skipped, and so have no limit. */
    GCOST_MAX_ONNX_GRAPH_MIB = 4096,
    /* What inlining functions, or following lists, loops and constants, may add to the graph as it
     * is written. Time is charged as the memory that could be filled in it. */
    GCOST_MAX_EXPANSION_MIB = 512
};

/* PyTorch archives. Entries that hold weights are never inflated, and so have no limit. */
enum {
    /* What is held while reading one: an allowance, and so much for each byte of code, pickle or
     * JSON that is inflated, up to the most. */
    GCOST_TORCH_ALLOWANCE_BYTES = 192 << 20,
    GCOST_TORCH_BYTES_PER_BYTE = 64,
    GCOST_MAX_TORCH_MEMORY_BYTES = 1536 << 20,
    GCOST_MAX_EXPORT_READINGS = 8,         /* of a graph's whole length: subgraphs are read again */
    GCOST_MAX_EXPORT_BYTES = 512 << 20,    /* a torch.export graph's JSON, inflated */
    GCOST_MAX_EXPORT_PART_BYTES = 4 << 20, /* one argument or type in it */
    GCOST_MAX_SCRIPT_BYTES = 32 << 20,     /* a TorchScript pickle, or all of the code, inflated */
    GCOST_MAX_SCRIPT_TEXT_BYTES = 1024,    /* what is kept of a string or a name */
    GCOST_MAX_SCRIPT_NESTING = 512,   /* expressions, blocks and calls being followed at once */
    GCOST_MAX_SCRIPT_STEPS = 10000000 /* expressions and items visited while inlining */
};

/* Weight files. Only their headers are read, so the weights have no limit. */
enum {
    GCOST_MAX_LISTED_TENSORS = 2000000,
    GCOST_MAX_LISTING_MIB = 1024,       /* the memory that their names and shapes may take */
    GCOST_MAX_HEADER_BYTES = 256 << 20, /* a header, an index of shards, or a checkpoint's pickle */
    GCOST_MAX_TENSOR_NAME_BYTES = 4096,
    GCOST_MAX_GGUF_KEYS = 4096,
    GCOST_MAX_CONFIG_BYTES = 4 << 20
};

#endif
