/* What the hardware database holds: devices, cloud instances, runtimes and calibrations. */
#ifndef GCOST_HWDB_HARDWARE_H
#define GCOST_HWDB_HARDWARE_H

#include "base/arena.h"
#include "hwdb/arithmetic.h"
#include "hwdb/back_ends.h"
#include "hwdb/engine.h"
#include "hwdb/kernel_classes.h"
#include "hwdb/memory.h"
#include "hwdb/precision.h"
#include "hwdb/rules.h"
#include "hwdb/scalar.h"

/* Each list of names is in its enum's order, and ends with NULL. */
typedef enum { GCOST_GPU, GCOST_CPU, GCOST_DEVICE_KIND_COUNT } gcost_device_kind;
extern const char *const gcost_device_kind_names[];

typedef enum { GCOST_NO_LINK, GCOST_PCIE, GCOST_NVLINK, GCOST_INFINITY_FABRIC } gcost_link_kind;
extern const char *const gcost_link_kind_names[];

/* What joins the GPUs of one machine. All is 0 where none is known. */
typedef struct {
    gcost_link_kind kind;
    double bandwidth_bytes_s; /* of one GPU, in each direction */
    double most_gpus;
} gcost_link;

/* Text is never NULL but where said. A figure is 0 where it is unknown or unsupported. */
typedef struct {
    const char *id, *name, *vendor, *architecture, *notes;
    const char *like; /* the device that a user's file based it on, or NULL */
    gcost_device_kind kind;
    double units; /* multiprocessors or physical cores */
    double clock_hz;
    double boost_clock_hz;         /* of a CPU whose `clock_hz` is its base one */
    double efficiency_cores;       /* a hybrid CPU's slower ones, among its `units` */
    double efficiency_speed;       /* of one of them, over that of a performance core */
    bool signed_int8;              /* an x86 CPU that has AVX-VNNI-INT8 */
    double peak[GCOST_MATH_COUNT]; /* dense operations a second, two to a MAC, for the whole chip */
    double memory_bytes, bandwidth_bytes_s, cache_bytes, power_w, process_nm;
    double usable_memory_bytes; /* where it is stated; see gcost_usable_memory() */
    bool inline_ecc;      /* its memory holds check bits among the data, which costs bandwidth */
    double host_clock_hz; /* of a GPU: that of the CPU that usually drives it */
    bool integrated;      /* a GPU that is on its host's chip, and shares its memory */
    gcost_link link;      /* in its usual servers; see gcost_link_of() */
    const char *gpu;      /* of a board's CPU: the id of the GPU on the same chip, or NULL */
    gcost_strings sources;
    gcost_strings unchecked; /* keys whose figures were not checked against a source */
    gcost_strings derived;   /* keys whose figures are arithmetic on checked ones */
} gcost_device;

typedef struct {
    const char *id, *cloud, *region, *price_date, *spot_price_date, *notes;
    const gcost_device *device;
    double gpus, vcpus, cores, clock_hz, memory_bytes; /* the clock and memory are the host's */
    double host_clock_hz;       /* that one thread reaches, where it is not `clock_hz` */
    double usable_memory_bytes; /* of the host's, where it is stated */
    double usd_per_hour;        /* for the whole instance */
    double spot_usd_per_hour;   /* likewise; 0 is unknown, and not free */
    gcost_link link;            /* where it is not the device's */
    bool usual;                 /* its GPU's name alone prefers it: see gcost_hwdb_find() */
    bool compared;              /* in the default comparison */
    gcost_strings sources, unchecked;
} gcost_instance;

/* Where a model runs. */
typedef struct {
    const gcost_device *device;
    const gcost_instance *instance; /* may be NULL */
    bool any_size; /* the instance stands for its device, and another size will do */
} gcost_machine;
typedef GCOST_LIST(gcost_machine) gcost_machines;

/* What a process can have of one GPU's memory, or of the host's; 0 if unknown. */
double gcost_usable_memory(gcost_machine machine);

/* The link between a machine's GPUs. `most_gpus` is how many can work as one: on an instance no
 * more than it has, and 1 where no link is known. */
gcost_link gcost_link_of(gcost_machine machine);

/* For the whole instance, which may be NULL; 0 if that price is unknown. */
double gcost_instance_usd_per_hour(const gcost_instance *instance, bool spot);

/* Whether they are the same but for rounding. */
bool gcost_figures_agree(double a, double b);

/* Whether every figure that sets a latency is the same, but for rounding. */
bool gcost_devices_run_alike(const gcost_device *a, const gcost_device *b);

/* A runtime on one kind of device. */
typedef struct {
    uint64_t precisions; /* a bit for each gcost_precision; none if it does not run there */
    gcost_rules rules, arm_rules;
    gcost_rules first_rules; /* under which calibrations of the first latency model were fitted */
    gcost_strings vendors;   /* whose devices of this kind it runs on; none stands for all */
    gcost_strings lacks;     /* operators that it has no kernel for, by their labels */
    gcost_scalar_operators scalar;
    uint64_t conv_precisions; /* of `precisions`, those that its convolutions have too */
    double call_s;            /* the host's time for one kernel, before calibration */
    double request_s;         /* and for one call of the model */
    gcost_memory_habits memory;
    gcost_engine engine;
    gcost_back_ends measured_by;
} gcost_provider;

/* The same for what a runtime fuses, and its times on the host. */
bool gcost_providers_run_alike(const gcost_provider *a, const gcost_provider *b);

typedef struct {
    const char *id, *name;
    const char *vendor; /* the only one whose devices it runs on, or "" */
    gcost_provider on[GCOST_DEVICE_KIND_COUNT];
} gcost_runtime;

/* Ordered from the strongest to the weakest. */
typedef enum {
    GCOST_CALIBRATED,
    GCOST_EXTRAPOLATED,
    GCOST_TRANSFERRED,
    GCOST_UNCALIBRATED,
    GCOST_EVIDENCE_COUNT
} gcost_evidence;
extern const char *const gcost_evidence_names[];

/* Sorts of model. Timings of one say little about another. */
typedef enum {
    GCOST_CONVOLUTIONAL,
    GCOST_DENSE_LAYERS, /* an encoder, an MLP, or a decoder's prompt */
    GCOST_DECODING,     /* one token that attends to a KV cache */
    GCOST_RECURRENT_LAYERS,
    GCOST_CONVOLUTIONAL_STEP, /* these three are training steps */
    GCOST_DENSE_STEP,
    GCOST_RECURRENT_STEP,
    GCOST_MODEL_SORT_COUNT
} gcost_model_sort;
extern const char *const gcost_model_sort_names[];

/* A machine as it was used for timing. A GPU has no cores or threads, and a calibration may not
 * record them: then they are 0. */
typedef struct {
    const char *instance; /* its id, or NULL for the device by itself */
    double cores, threads;
    double models; /* how many different whole models were timed */
} gcost_setup;

/* How the timing went, in fractions; each is 0 if it is not known. */
typedef struct {
    double noise;       /* how far timings of one graph typically lie from their median */
    double core_wait;   /* of the time, spent waiting for a core */
    double suite_share; /* of the suite's graphs, that were timed */
} gcost_conditions;

/* What was fitted for one scope (a kind of device, an architecture or a device) and one runtime or
 * all of them. The tiers that apply to a target multiply. */
typedef struct gcost_calibration {
    gcost_coefficients values;
    bool
        replaces[GCOST_COEFFICIENT_COUNT]; /* the wider scopes' value, rather than multiplying it */
    /* The measurements behind it. */
    double rows;
    uint64_t precisions, classes; /* a bit for each gcost_precision and gcost_kernel_class */
    uint64_t precisions_of[GCOST_MODEL_SORT_COUNT]; /* all 0 if not stated */
    double least_macs, most_macs, least_batch, most_batch;
    double most_weight_bytes; /* 0 if not stated */
    gcost_strings vendors;    /* of the devices, in the tier of a kind of device */
    const char *version;      /* of the runtime; may be NULL */
    double threads;           /* the most that were used; 0 if not stated */
    double held_out_error;    /* mean absolute, as a fraction; 0 if not stated */
    /* By evidence: 80% of measurements lie within this factor of a prediction. 0 if not stated. */
    double spread[GCOST_EVIDENCE_COUNT];
    double waiting_spread; /* what a first token's wait under load adds to that; 0 if not stated */
    GCOST_LIST(gcost_setup) timed_on;
    gcost_conditions conditions;
    double model;   /* the version of the latency model that it was fitted to */
    bool from_user; /* and not built in */
    bool replay;    /* what was timed is our plan of the runtime's kernels, and not the runtime */
    bool unplaced;  /* it does not say whether it timed a whole CPU or one of its instances */
    bool outdated;  /* a later file changed the device or the runtime that it timed */
    struct gcost_calibration *earlier; /* a user's other one for this scope and runtime */
} gcost_calibration;

/* The tiers of a device and runtime, widest first. */
typedef enum {
    GCOST_TIER_KIND,
    GCOST_TIER_RUNTIME,
    GCOST_TIER_ARCHITECTURE,
    GCOST_TIER_DEVICE,
    GCOST_TIER_PAIR, /* this runtime on this device */
    GCOST_TIER_COUNT
} gcost_tier;

/* Everything that a prediction needs beside the graph. */
typedef struct {
    const gcost_device *device;
    const gcost_instance *instance; /* may be NULL */
    const gcost_runtime *runtime;
    gcost_precision precision;
    bool channels_last;
    bool any_size; /* as in gcost_machine */
    bool spot;     /* priced at the instance's spot price */
    int threads;   /* on a CPU; 0 for one on each core that the instance or device has */
    const gcost_instance *const *sizes; /* NULL, or those that a fleet chooses among, to a NULL */
    /* For a generation. Each is 0 or NULL where it is left to the runtime. */
    int gpus;
    const gcost_instance *const *other_sizes; /* with more GPUs than `instance`; ends with NULL */
    gcost_precision kv_precision;
    double memory_fraction;
    const gcost_calibration *tiers[GCOST_TIER_COUNT];      /* each may be NULL */
    const gcost_calibration *step_tiers[GCOST_TIER_COUNT]; /* what training adds to those */
    bool borrowed; /* the device's tiers were measured on the device that it is `like` */
} gcost_target;

/* The form of the latency model. A calibration of an earlier one keeps that one's plan. */
enum { GCOST_FIRST_LATENCY_MODEL = 1, GCOST_THIRD_LATENCY_MODEL = 3, GCOST_LATENCY_MODEL = 3 };

/* The version that the target is predicted with. */
int gcost_latency_model_of(const gcost_target *target);

/* The rules that the target's runtime follows on its device. */
gcost_rules gcost_rules_of(const gcost_target *target);

#endif
