#include "estimators/fit/rows.h"

#include "base/buffer.h"
#include "hwdb/setup.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* A table may have 100,000 rows of a thousand terms each, and most terms use few of their factors.
 * So a row's terms are packed. Each kernel is a header and then, for each term, its fields up to
 * the last id in use, and the powers in use. Kernels with the same terms are kept once. */
typedef struct {
    double runs;
    int16_t kind;          /* a gcost_kernel_class, or one of the next two */
    uint16_t count, bytes; /* of its terms */
} kernel_header;

/* A call's header comes before its kernels. Its `count` is the coefficient of its share. */
enum { REQUEST_TERMS = -1, CALL = -2 };

enum {
    HEADER_BYTES = offsetof(kernel_header, bytes) + sizeof(uint16_t),
    BEFORE_IDS = offsetof(gcost_term, id),
    BEFORE_POWERS = offsetof(gcost_term, power)
};

struct gcost_row_terms {
    size_t size;
    unsigned char bytes[]; /* and a term's worth more, which unpacking reads and does not use */
};

/* Layers repeat within a short distance, so only the latest kernels are searched for a twin. */
enum { REACH = 256 };
typedef struct {
    gcost_buffer out;
    size_t count, starts[REACH]; /* a ring */
} packing;

static kernel_header header_at(const unsigned char *at)
{
    kernel_header header;
    memcpy(&header, at, HEADER_BYTES);
    return header;
}

static void pack_kernel(packing *p, const gcost_terms *terms, int kind, double runs)
{
    unsigned char packed[sizeof terms->at];
    kernel_header header = {runs, (int16_t)kind};
    for (const gcost_term *term = terms->at; term < terms->at + terms->count; term++) {
        if (!(term->seconds > 0))
            continue;
        const size_t head = BEFORE_IDS + term->count * sizeof *term->id,
                     powers = term->count * sizeof *term->power;
        memcpy(packed + header.bytes, term, head);
        memcpy(packed + header.bytes + head, term->power, powers);
        header.bytes += head + powers;
        header.count++;
    }
    for (size_t i = p->count; !p->out.failed && i > 0 && i + REACH > p->count; i--) {
        unsigned char *at = p->out.data + p->starts[(i - 1) % REACH];
        kernel_header known = header_at(at);
        if (known.kind == kind && known.bytes == header.bytes &&
            memcmp(at + HEADER_BYTES, packed, header.bytes) == 0) {
            known.runs += runs;
            memcpy(at, &known, HEADER_BYTES);
            return;
        }
    }
    if (!header.count)
        return;
    p->starts[p->count++ % REACH] = p->out.size;
    gcost_buffer_add(&p->out, &header, HEADER_BYTES);
    gcost_buffer_add(&p->out, packed, header.bytes);
}

/* Copies of a fixed size are faster than exact ones. */
static void unpack_terms(const unsigned char *at, size_t count, gcost_term *terms)
{
    for (gcost_term *term = terms; term < terms + count; term++) {
        const size_t factors = at[offsetof(gcost_term, count)];
        memcpy(term, at, BEFORE_POWERS);
        memcpy(term->power, at + BEFORE_IDS + factors * sizeof *term->id, sizeof term->power);
        at += BEFORE_IDS + factors * (sizeof *term->id + sizeof *term->power);
    }
}

/* Frees the packing. NULL if memory ran out. */
static struct gcost_row_terms *keep_terms(gcost_arena *arena, packing *p)
{
    arena->failed |= p->out.failed;
    struct gcost_row_terms *all =
        gcost_arena_array(arena, 1, sizeof *all + p->out.size + sizeof(gcost_term));
    if (all && p->out.size) {
        all->size = p->out.size;
        memcpy(all->bytes, p->out.data, all->size);
    }
    free(p->out.data);
    return all;
}

/* Returns its time on a plain roofline. */
static double pack_call(packing *packed, const gcost_fit_call *call, const gcost_target *target)
{
    const gcost_plan *plan = call->plan;
    const gcost_executor executor = gcost_executor_of(plan, target);
    const kernel_header header = {call->count, CALL, (uint16_t)call->share};
    double roofline_s = 0;
    gcost_terms terms;
    gcost_buffer_add(&packed->out, &header, HEADER_BYTES);
    packed->count = 0;
    gcost_request_terms(&executor, plan, &terms);
    pack_kernel(packed, &terms, REQUEST_TERMS, 1);
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        roofline_s += kernel->runs * gcost_roofline_of(&executor, kernel);
        gcost_kernel_terms(&executor, kernel, &terms);
        pack_kernel(packed, &terms, (int)kernel->kind, kernel->runs);
    }
    return roofline_s;
}

gcost_status gcost_fit_add_calls(gcost_arena *arena, gcost_fit_rows *rows,
                                 const gcost_fit_call *calls, size_t count,
                                 const gcost_target *target, double measured_s, gcost_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (calls[i].plan->certainty < GCOST_BOUND)
            return gcost_fail(err, GCOST_UNSUPPORTED,
                              "some of its work is unknown; `graphcost analyze` says which");
    if (!calls->plan->kernels.count)
        return gcost_fail(err, GCOST_UNSUPPORTED, "it computes nothing");
    if (!(measured_s > 0) || !isfinite(measured_s))
        return gcost_fail(err, GCOST_BAD_OPTION, "a measured time must be more than 0");
    packing packed = {0};
    double roofline_s = 0;
    for (size_t i = 0; i < count; i++) {
        const double one_s = pack_call(&packed, &calls[i], target);
        roofline_s += calls[i].share == GCOST_NO_COEFFICIENT ? calls[i].count * one_s : 0;
    }
    (void)gcost_push(arena, rows,
                     (gcost_fit_row){.target = *target,
                                     .measured_s = measured_s,
                                     .weight = 1,
                                     .workload = gcost_workload_of(calls->plan),
                                     .roofline_s = roofline_s,
                                     .terms = keep_terms(arena, &packed)});
    return gcost_arena_status(arena, err);
}

gcost_status gcost_fit_add_plan(gcost_arena *arena, gcost_fit_rows *rows, const gcost_plan *plan,
                                const gcost_target *target, double measured_s, gcost_error *err)
{
    const gcost_fit_call call = {plan, 1, GCOST_NO_COEFFICIENT};
    return gcost_fit_add_calls(arena, rows, &call, 1, target, measured_s, err);
}

gcost_status gcost_fit_add(gcost_arena *arena, gcost_fit_rows *rows, const gcost_graph *graph,
                           const gcost_target *target, double measured_s, gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_plan plan;
    gcost_status status = gcost_plan_graph(graph, target, &scratch, &plan, err);
    if (status == GCOST_OK)
        status = gcost_fit_add_plan(arena, rows, &plan, target, measured_s, err);
    gcost_arena_free(&scratch);
    return status;
}

gcost_status gcost_fit_add_replay(gcost_arena *arena, gcost_fit_rows *rows,
                                  const gcost_graph *graph, const gcost_target *target,
                                  double measured_s, gcost_error *err)
{
    const gcost_target replayed = gcost_replayed_target(arena, *target);
    GCOST_TRY(gcost_fit_add(arena, rows, graph, &replayed, measured_s, err));
    rows->at[rows->count - 1].target = *target;
    rows->at[rows->count - 1].replay = true;
    return GCOST_OK;
}

/* Times the call whose kernels start at *at, and moves past them. Adds `runs` times the time's
 * growth with each coefficient's logarithm to `slopes`, and sets the workload's times; either may
 * be NULL. */
static double time_call(const gcost_fit_row *row, size_t *at, const gcost_coefficients *with,
                        double runs, gcost_coefficients *slopes, gcost_workload *workload)
{
    gcost_lanes sums = {0};
    double growth[GCOST_LANE_COUNT][GCOST_COEFFICIENT_COUNT] = {{0}};
    while (*at < row->terms->size && header_at(row->terms->bytes + *at).kind != CALL) {
        const kernel_header kernel = header_at(row->terms->bytes + *at);
        gcost_term terms[GCOST_MAX_TERMS];
        unpack_terms(row->terms->bytes + *at + HEADER_BYTES, kernel.count, terms);
        *at += HEADER_BYTES + kernel.bytes;
        double values[GCOST_MAX_TERMS];
        const gcost_lanes lanes = gcost_lanes_of(terms, kernel.count, with, values);
        gcost_lanes_add(&sums, &lanes, kernel.runs);
        if (workload && kernel.kind >= 0)
            workload->class_s[kernel.kind] += kernel.runs * lanes.device_s;
        for (size_t j = 0; slopes && j < kernel.count; j++) {
            const gcost_term *term = &terms[j];
            const double share = kernel.runs * values[j] * gcost_lane_slope(&lanes, term->lane);
            double *own =
                growth[gcost_is_device_lane(term->lane) ? GCOST_LANE_COMPUTE : term->lane];
            for (int k = 0; k < term->count; k++)
                own[term->id[k]] += share * term->power[k];
        }
    }
    const gcost_overlap overlap = gcost_overlap_of(row->target.device->kind, &sums);
    if (workload)
        workload->host_share =
            (overlap.by_host * sums.lane[GCOST_LANE_HOST] + sums.lane[GCOST_LANE_REQUEST]) /
            overlap.seconds;
    for (int i = 0; slopes && i < GCOST_COEFFICIENT_COUNT; i++)
        slopes->log[i] +=
            runs * (overlap.by_device * growth[GCOST_LANE_COMPUTE][i] +
                    overlap.by_power * growth[GCOST_LANE_POWER][i] +
                    overlap.by_host * growth[GCOST_LANE_HOST][i] + growth[GCOST_LANE_REQUEST][i]);
    return overlap.seconds;
}

double gcost_predict_row(gcost_fit_row *row, const gcost_coefficients *with,
                         gcost_coefficients *slopes)
{
    memset(row->workload.class_s, 0, sizeof row->workload.class_s);
    if (slopes)
        *slopes = (gcost_coefficients){0};
    row->predicted_s = 0;
    for (size_t at = 0; at < row->terms->size;) {
        const kernel_header call = header_at(row->terms->bytes + at);
        const double runs = call.runs * gcost_share_of(with, call.count);
        gcost_workload *workload = at == 0 ? &row->workload : NULL;
        at += HEADER_BYTES;
        const double seconds = runs * time_call(row, &at, with, runs, slopes, workload);
        row->predicted_s += seconds;
        if (slopes && call.count != GCOST_NO_COEFFICIENT)
            slopes->log[call.count] += seconds;
    }
    for (int i = 0; slopes && i < GCOST_COEFFICIENT_COUNT; i++)
        slopes->log[i] /= row->predicted_s;
    return log(row->predicted_s);
}

void gcost_solve(double *a, double *b, size_t count, size_t *scratch)
{
    for (size_t pivot = 0; pivot < count; pivot++) {
        const double *row = a + pivot * count;
        size_t met = 0;
        for (size_t j = pivot + 1; j < count; j++)
            if (row[j] != 0)
                scratch[met++] = j;
        for (size_t i = 0; i < met; i++) {
            const double factor = row[scratch[i]] / row[pivot];
            double *below = a + scratch[i] * count;
            b[scratch[i]] -= factor * b[pivot];
            for (size_t j = i; j < met; j++)
                below[scratch[j]] -= factor * row[scratch[j]];
        }
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i + 1; j < count; j++)
            b[i] -= a[i * count + j] * b[j];
        b[i] /= a[i * count + i];
    }
}
