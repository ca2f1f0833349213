/* A transformer by its sizes, its switches and the names of its modules: what a config.json or a
 * GGUF header says. parser/config/ reads one, and builds an ordinary model from it. */
#ifndef GCOST_IR_DESCRIPTION_H
#define GCOST_IR_DESCRIPTION_H

#include "base/arena.h"
#include "ir/blocks.h"

/* Limits on a config. docs/limits.md states them for users. */
enum {
    GCOST_MAX_CONFIG_SIZE = 1 << 24, /* a vocabulary, a width, a count of heads or experts */
    GCOST_MAX_CONFIG_LAYERS = 1024,
    GCOST_MAX_CONFIG_ITEMS = 65536, /* in a list that is read */
    GCOST_MAX_MODULE_PATTERNS = 512
};

/* The modules that a layer may have. Its mixer is attention, or what stands in its place. */
typedef enum {
    /* The norm of the mixer's input, of its result, and of that result's sum with the residual;
     * then a learned scale of the result. The same four follow for the other two blocks. */
    GCOST_PART_MIXER_NORM,
    GCOST_PART_MIXER_RESULT_NORM,
    GCOST_PART_MIXER_SUM_NORM,
    GCOST_PART_MIXER_SCALE,
    GCOST_PART_CROSS_NORM,
    GCOST_PART_CROSS_RESULT_NORM,
    GCOST_PART_CROSS_SUM_NORM,
    GCOST_PART_CROSS_SCALE,
    GCOST_PART_MLP_NORM,
    GCOST_PART_MLP_RESULT_NORM,
    GCOST_PART_MLP_SUM_NORM,
    GCOST_PART_MLP_SCALE,

    GCOST_PART_QUERY,
    GCOST_PART_KEY,
    GCOST_PART_VALUE,
    GCOST_PART_OUTPUT,
    GCOST_PART_CROSS_QUERY,
    GCOST_PART_CROSS_KEY,
    GCOST_PART_CROSS_VALUE,
    GCOST_PART_CROSS_OUTPUT,
    GCOST_PART_QKV, /* in place of the query, key and value */
    GCOST_PART_QUERY_NORM,
    GCOST_PART_KEY_NORM,
    GCOST_PART_SINKS,

    /* Latent attention. */
    GCOST_PART_QUERY_DOWN,
    GCOST_PART_QUERY_DOWN_NORM,
    GCOST_PART_QUERY_UP,
    GCOST_PART_LATENT_DOWN,
    GCOST_PART_LATENT_NORM,
    GCOST_PART_LATENT_UP,

    /* An MLP has UP, and GATE if it is gated, or else GATE_UP for both. So have the shared expert
     * and the routed experts, whose parts are parameters of one module. */
    GCOST_PART_GATE,
    GCOST_PART_UP,
    GCOST_PART_GATE_UP,
    GCOST_PART_DOWN,
    GCOST_PART_SHARED_GATE,
    GCOST_PART_SHARED_UP,
    GCOST_PART_SHARED_GATE_UP,
    GCOST_PART_SHARED_DOWN,
    GCOST_PART_EXPERT_GATE,
    GCOST_PART_EXPERT_UP,
    GCOST_PART_EXPERT_GATE_UP,
    GCOST_PART_EXPERT_DOWN,
    GCOST_PART_SHARED_SHARE, /* gives the shared expert's weight in the sum */
    GCOST_PART_ROUTER,
    GCOST_PART_ROUTER_OFFSETS, /* a buffer that steers the choice of experts */

    /* State-space, linear-attention and convolution mixers. SCAN_IN projects to all that the
     * mixer needs, but for what has a projection of its own. */
    GCOST_PART_SCAN_IN,
    GCOST_PART_SCAN_GATE,
    GCOST_PART_SCAN_STEP,
    GCOST_PART_SCAN_STRENGTH,
    GCOST_PART_SCAN_SELECT,
    GCOST_PART_SCAN_CONV,
    GCOST_PART_SCAN_DECAY,
    GCOST_PART_SCAN_SKIP,
    GCOST_PART_SCAN_STEP_BIAS,
    GCOST_PART_SCAN_NORM,
    GCOST_PART_SCAN_OUT,
    GCOST_PART_COUNT
} gcost_part;

typedef struct {
    const char *name; /* its path in the layer; NULL if there is no such module */
    bool bias;
    bool bare; /* a norm with no weight */
} gcost_module;

/* How a weight is stored. {0} is the model's own type. */
typedef struct {
    const gcost_block_format *format; /* NULL unless it is quantized */
    int32_t row_bytes;                /* of scales that each row has, beside its blocks' */
    uint16_t dtype, bias_dtype;       /* gcost_dtype */
} gcost_storage;

typedef enum {
    GCOST_NO_MIXER,
    GCOST_ATTENTION, /* latent attention, if the stack has a `latent_rank` */
    GCOST_MAMBA,
    GCOST_MAMBA2,
    GCOST_GATED_DELTA,
    GCOST_SHORT_CONV
} gcost_mixer;

typedef enum { GCOST_NO_MLP, GCOST_DENSE_MLP, GCOST_EXPERT_MLP } gcost_mlp;

typedef struct {
    gcost_mixer mixer;
    gcost_mlp mlp;
    int64_t window; /* the most keys that a query sees; 0 for all */
    bool rotary;
    bool unnormed;               /* it lacks the norm before the mixer */
    const gcost_storage *stored; /* by part, or NULL; layers that are stored alike share it */
} gcost_layer;

/* What runs before and after the layers, each on the result of the one before. */
typedef enum {
    GCOST_STEP_TOKENS,        /* looks the tokens up in a table of `size` rows */
    GCOST_STEP_TOKEN_TYPES,   /* adds a row of such a table */
    GCOST_STEP_POSITIONS,     /* adds each position's row; the first `offset` rows are unused */
    GCOST_STEP_POSITION_BIAS, /* looks up every layer's attention bias, in `size` buckets */
    GCOST_STEP_DISTANCES,     /* a table of `size` distances, which every layer's scores take in */
    GCOST_STEP_DISTANCE_NORM, /* of that table */
    GCOST_STEP_CONV,          /* of an image or a sound, to `size` channels */
    GCOST_STEP_CLASS_TOKEN,   /* puts a learned token first */
    GCOST_STEP_UNUSED,        /* a parameter of `size` values that nothing reads */
    GCOST_STEP_NORM,
    GCOST_STEP_LINEAR, /* to `size` features */
    GCOST_STEP_LOGITS, /* the same, to the vocabulary */
    GCOST_STEP_ACTIVATION,
    GCOST_STEP_SCALE,
    GCOST_STEP_DROPOUT,
    GCOST_STEP_PICK,          /* keeps one token of each sequence */
    GCOST_STEP_MEAN,          /* of each sequence's tokens, and beside it `size` picked ones */
    GCOST_STEP_PROBE,         /* a learned query attends to each sequence, and an MLP follows */
    GCOST_STEP_RETURN,        /* makes the result so far an output */
    GCOST_STEP_RETURN_BRANCH, /* the same, and goes on from the one that was returned before */
} gcost_step_kind;

typedef struct {
    gcost_step_kind kind;
    const char *name;     /* the module's whole path; for a `parameter`, the parameter's */
    const char *shares;   /* NULL, or the module whose weight it is tied to */
    const char *bias_of;  /* NULL, or the module that owns its bias */
    const char *function; /* of an activation */
    int64_t size, offset;
    int64_t kernel[2], stride[2], padding;
    double probability;
    bool bias, frozen;
    bool bare;      /* a norm with no weight, or a table that is a buffer */
    bool parameter; /* it has no module of its own */
    gcost_storage stored;
} gcost_step;
typedef GCOST_LIST(gcost_step) gcost_steps;

typedef enum {
    GCOST_NORM_EACH_HEAD, /* with one weight for all heads */
    GCOST_NORM_OWN_HEAD,  /* with a weight for each */
    GCOST_NORM_ALL_HEADS  /* over the whole projection */
} gcost_head_norm;

/* A mixer's state is `heads` matrices of head_size x state_size. Heads share their keys and queries
 * (B and C, in Mamba) in `groups`. */
typedef struct {
    int64_t heads, head_size, state_size, groups;
    int64_t conv_size, step_rank;
} gcost_scan;

/* Embeddings, layers and a head. */
typedef struct {
    const char *input; /* "input_ids", or "pixel_values" */
    int signal_rank; /* 0 for tokens; else the axes of `signal`, which the input has after batch */
    int64_t signal[3]; /* channels first */
    int64_t embedding_size;
    gcost_steps before, after;

    const char *path; /* of the list of layers: "model.layers" */
    gcost_layer *layers;
    int64_t layer_count;
    gcost_module parts[GCOST_PART_COUNT];

    int64_t hidden_size, heads, kv_heads, head_size, value_size;
    int64_t rotary_size;             /* of each head */
    int64_t query_rank, latent_rank; /* a latent cache holds latent_rank + rotary_size a token */
    int64_t mlp_size, experts, top_k, expert_size, shared_expert_size;
    gcost_scan scan;
    gcost_head_norm head_norm;
    const char *activation;

    bool causal;
    bool cached;           /* it keeps keys and values, or states, from call to call */
    bool layer_norms;      /* and not RMS norms */
    bool parallel;         /* the MLP reads the layer's input, and not attention's result */
    bool gated_attention;  /* the query's projection also gives a gate for the result */
    bool lacks_sdpa;       /* transformers computes its attention as separate operators */
    bool narrow_softmax;   /* and then does not widen its scores to float32 */
    bool biased_scores;    /* by ALiBi */
    bool chunked;          /* its windows are chunks, which are costed as windows of their size */
    bool norms_if_rotary;  /* only the layers that turn their queries and keys normalize them */
    bool scales_residuals; /* by a constant */
    bool transposed;       /* its layers' matrices are stored as [in, out] */
    bool transposed_experts;
    double attention_dropout, mixer_dropout, activation_dropout, mlp_dropout;
} gcost_stack;

typedef enum {
    GCOST_DECODER,
    GCOST_ENCODER,
    GCOST_ENCODER_DECODER,
    GCOST_TWO_ENCODERS /* whose results are compared, as CLIP's */
} gcost_arrangement;

/* {0} builds the model as transformers runs it. */
typedef struct {
    /* One device's part under tensor parallelism over so many; 0 or 1 for the whole. */
    int64_t shards;
    bool folded;    /* equal layers are built once, and repeated */
    bool as_engine; /* the last position's logits, merged projections, absorbed latent attention */
    bool unmerged;  /* with `as_engine`: projections stay as they are stored, as in llama.cpp */
    bool uncached;  /* nothing is kept for a later call, as in training */
} gcost_build_options;

typedef struct gcost_description {
    const char *type, *class_name; /* "llama", "LlamaForCausalLM" */
    gcost_arrangement arrangement;
    bool text_only;      /* of a model that has other parts too */
    gcost_stack main;    /* the only stack, or the decoder, or the text's encoder */
    gcost_stack encoder; /* the other one, if there are two */
    int64_t vocabulary;
    int64_t max_context;      /* in tokens; 0 if it states none */
    gcost_dtype dtype;        /* of activations, the cache, and weights that say nothing else */
    const char *quantization; /* NULL, or the config's method: "fp8", "gptq" */
    const gcost_block_format *quantized_weights; /* that method's; NULL without one */
    int64_t quantized_group;           /* the weights of a row that share a scale; 0 if all do */
    gcost_dtype quantized_activations; /* GCOST_NO_DTYPE if only weights are quantized */
    gcost_dtype quantized_cache;       /* what the config asks an engine for, or GCOST_NO_DTYPE */

    /* How the model was built. With shards, the sizes above are those of one, and `whole` has the
     * model's own. Otherwise `whole` is this description. */
    gcost_build_options options;
    const struct gcost_description *whole;
} gcost_description;

/* The keys and values, in elements, that the layers keep for one sequence of `tokens` tokens. */
double gcost_cache_values(const gcost_stack *stack, int64_t tokens);

/* The same for the states of its other mixers, which do not grow. */
double gcost_state_values(const gcost_stack *stack);

/* What one layer keeps: for each token, of its convolution, and of its recurrence. */
int64_t gcost_cache_width(const gcost_stack *stack);
int64_t gcost_conv_channels(const gcost_stack *stack, gcost_mixer mixer);
int64_t gcost_state_size(const gcost_stack *stack, gcost_mixer mixer);

/* The tokens that are taken where the user gives no `sequence`. */
int64_t gcost_usual_sequence(const gcost_description *description);

#endif
