/* The form of the latency model, which predicting and fitting share.
 *
 * A term is a time from the data sheet, multiplied by powers of a few coefficients. A kernel's
 * terms add up in lanes, and the lanes that overlap combine by a smooth maximum. So no coefficient
 * can make a time negative, and no faster data sheet can make one longer. */
#ifndef GCOST_ESTIMATORS_LATENCY_TERMS_H
#define GCOST_ESTIMATORS_LATENCY_TERMS_H

#include "estimators/latency/cores.h"
#include "estimators/latency/latency.h"

typedef enum {
    GCOST_LANE_COMPUTE, /* these two overlap */
    GCOST_LANE_MEMORY,
    GCOST_LANE_PASSES, /* passes over memory before or after the kernel proper */
    GCOST_LANE_LAUNCH,
    GCOST_LANE_POWER,   /* energy over the power limit: a floor under the whole plan */
    GCOST_LANE_HOST,    /* on a GPU, overlaps other kernels */
    GCOST_LANE_REQUEST, /* overlaps nothing */
    GCOST_LANE_COUNT
} gcost_lane;

/* Whether its time is part of a kernel's time on the device. */
static inline bool gcost_is_device_lane(gcost_lane lane)
{
    return lane == GCOST_LANE_COMPUTE || lane == GCOST_LANE_MEMORY || lane == GCOST_LANE_PASSES ||
           lane == GCOST_LANE_LAUNCH;
}

#define GCOST_MICROSECOND 1e-6 /* in seconds */

/* Assumed for a copy between pageable memory and a GPU: two thirds of PCIe 3.0 x16's 15.75 GB/s,
 * and the time to start it and wait for it. */
static inline double gcost_host_copies_s(double copies, double bytes)
{
    const double bytes_s = 10e9, start_s = 10e-6;
    return copies * start_s + bytes / bytes_s;
}

enum {
    GCOST_USUAL_TAPS = 3 * 3,       /* of a depthwise filter, at which its slope is 1 */
    GCOST_MOST_DIRECT_TAPS = 7 * 7, /* assumed of the libraries' tuned depthwise kernels */
    GCOST_STEM_CHANNELS = 8         /* fewer input channels do not fill a vector, and make a stem */
};

enum { GCOST_MAX_FACTORS = 20, GCOST_MAX_TERMS = 28 };

typedef struct {
    double seconds;
    unsigned char lane, count;
    uint16_t id[GCOST_MAX_FACTORS];
    float power[GCOST_MAX_FACTORS];
} gcost_term;

/* One run of one kernel. */
typedef struct {
    size_t count;
    gcost_term at[GCOST_MAX_TERMS];
} gcost_terms;

/* gcost_term_of(terms, lane, seconds, GCOST_C_GPU_MEMORY, ...) appends a term with those factors.
 */
#define gcost_term_of(terms, lane, seconds, ...)                                                   \
    gcost_append_term(terms, lane, seconds, (const gcost_coefficient[]){__VA_ARGS__},              \
                      sizeof((gcost_coefficient[]){__VA_ARGS__}) / sizeof(gcost_coefficient))
gcost_term *gcost_append_term(gcost_terms *terms, gcost_lane lane, double seconds,
                              const gcost_coefficient *factors, size_t count);

/* Multiplies a term by coefficient^power, unless that is GCOST_NO_COEFFICIENT. */
void gcost_factor(gcost_term *term, gcost_coefficient coefficient, double power);

/* The part of a device that a plan runs on. */
typedef struct {
    const gcost_device *device;
    const gcost_provider *provider;
    gcost_rules rules;
    int model;         /* the version of the latency model */
    double units;      /* multiprocessors, or the cores that the threads occupy */
    int threads;       /* 0 on a GPU */
    gcost_cores cores; /* of a CPU */
    double clock_hz, bandwidth_bytes_s, cache_bytes;
    double host_slowness;   /* doublings of the host's cycle, beside a usual one */
    double host_cores;      /* of a GPU */
    gcost_rules host_rules; /* the runtime's on a CPU */
    double view_s;    /* the host's time for a call that launches nothing, before calibration */
    double power_w;   /* that is left for work; 0 where no limit applies */
    bool lone_kernel; /* as the plan says */
    bool replayed;    /* likewise */
    bool trains;      /* the plan is a training step */
    bool is_engine;   /* the runtime is a serving engine */
    gcost_link link;  /* between GPUs */
    double weights_cached;    /* the share of the weights that stays in cache between calls */
    double layers, sequences; /* of a language model and its step; otherwise 0 */
    bool quantized_cache;
} gcost_executor;

gcost_executor gcost_executor_of(const gcost_plan *plan, const gcost_target *target);

/* The arithmetic that a kernel gets on a device, which may not be what it asked for. */
gcost_math gcost_math_on(const gcost_device *device, gcost_math wanted);

/* The share of `bytes`, just written or about to be read again, that a cache holds. */
double gcost_cached_share(double bytes, double cache_bytes);

/* One run at the data sheet's peak or bandwidth, whichever takes longer. The first counts only the
 * bytes that no cache can spare: weights that do not fit in it. */
double gcost_peak_time_of(const gcost_executor *executor, const gcost_kernel *kernel);
double gcost_roofline_of(const gcost_executor *executor, const gcost_kernel *kernel);

void gcost_kernel_terms(const gcost_executor *executor, const gcost_kernel *kernel,
                        gcost_terms *terms);
void gcost_gpu_terms(const gcost_executor *executor, const gcost_kernel *kernel,
                     gcost_terms *terms);
void gcost_cpu_terms(const gcost_executor *executor, const gcost_kernel *kernel,
                     gcost_terms *terms);

/* A GPU's kernel that runs on its host, and the copies that any kernel needs for that. */
void gcost_fallback_terms(const gcost_executor *executor, const gcost_kernel *kernel,
                          gcost_terms *terms);

/* What a call of the model costs beside its kernels. */
void gcost_request_terms(const gcost_executor *executor, const gcost_plan *plan,
                         gcost_terms *terms);

/* A contraction as `batch` products of [m, k] by [k, n]. Attention gives its first product, and a
 * recurrent layer one step's. */
typedef struct {
    double batch, m, n, k;
    double taps, stride; /* of a convolution; otherwise 1 */
} gcost_product;
gcost_product gcost_product_of(const gcost_kernel *kernel);

/* The rows of a norm or reduction that lie along the innermost axis; otherwise 0. */
double gcost_row_count(const gcost_kernel *kernel);

double gcost_round_up(double size, double multiple);

typedef struct {
    double lane[GCOST_LANE_COUNT];
    double overlapped_s; /* the smooth maximum of the lanes that overlap */
    double device_s;
} gcost_lanes;

/* If `values` is not NULL, it gets each term's time. */
gcost_lanes gcost_lanes_of(const gcost_term *terms, size_t count, const gcost_coefficients *with,
                           double *values);

/* How much a kernel's device time grows for a second more in one of its lanes. */
double gcost_lane_slope(const gcost_lanes *lanes, gcost_lane lane);

/* The time of a whole call, from its lanes' sums, and how much it grows for a second more in each.
 * The four lanes of a kernel's device time have one slope between them. */
typedef struct {
    double seconds;
    double by_device, by_power, by_host;
    double busy_s; /* the device's time, under its power limit */
} gcost_overlap;
gcost_overlap gcost_overlap_of(gcost_device_kind kind, const gcost_lanes *sums);

void gcost_lanes_add(gcost_lanes *sums, const gcost_lanes *part, double runs);

bool gcost_prices_host(gcost_coefficient coefficient);
bool gcost_prices_steps(gcost_coefficient coefficient); /* and never inference */
bool gcost_applies_to(gcost_coefficient coefficient, gcost_device_kind kind);

/* The priors, times every tier of the target's calibration up to but not including `end`. */
gcost_coefficients gcost_coefficients_of(const gcost_target *target, gcost_tier end);

/* A coefficient's value, as a share of some steps; 1 for GCOST_NO_COEFFICIENT. */
double gcost_share_of(const gcost_coefficients *with, gcost_coefficient share);

/* How far a fit may move a coefficient in a tier: a standard deviation of its logarithm, or 0. */
double gcost_freedom(gcost_coefficient coefficient, gcost_tier tier);

#endif
