/* Published timings of single kernels, as plans of one kernel each. */
#include "calibration/builtin/study.h"
#include "estimators/plan/layers.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const gcost_csv *csv;
    const gcost_csv_row *row;
    const gcost_csv *configs; /* of NeuSight's models */
    gcost_work work;
    gcost_window window;
    gcost_kernel kernel;
    double width; /* bytes in an element */
} timing;

static const char *text(const timing *t, const char *column)
{
    return gcost_csv_text(t->csv, t->row, column);
}

static bool is(const timing *t, const char *column, const char *value)
{
    return strcmp(text(t, column), value) == 0;
}

static double number(const timing *t, const char *column)
{
    double value = 1;
    (void)gcost_csv_number(t->csv, t->row, column, &value, NULL);
    return value;
}

static gcost_dim dim(double size)
{
    return gcost_exact((int64_t)size);
}

static void set_sizes(timing *t, double macs, double read, double weights, double written)
{
    t->work.weights = dim(weights);
    t->kernel.macs = macs;
    t->kernel.elements = fmax(read, written);
    t->kernel.read_bytes = read * t->width;
    t->kernel.weight_bytes = weights * t->width;
    t->kernel.written_bytes = written * fmax(t->width, 2);
}

static void set_product(timing *t, double batch, double m, double n, double k)
{
    const double second = batch * k * n;
    t->work = (gcost_work){GCOST_WORK_MATMUL, .matmul = {dim(batch), dim(m), dim(n), dim(k)}};
    set_sizes(t, m * second, batch * m * k + (batch > 1 ? second : 0), batch > 1 ? 0 : second,
              batch * m * n);
}

/* Each of these returns whether the row is of use. NeuSight's times include the call, so its short
 * ones are not. */
static bool read_linear(timing *t)
{
    set_product(t, 1, number(t, "batch") * number(t, "m"), number(t, "n"), number(t, "k"));
    return number(t, "latency_ms") > 0.3;
}

static bool read_batched(timing *t)
{
    set_product(t, number(t, "batch"), number(t, "m"), number(t, "n"), number(t, "k"));
    return number(t, "latency_ms") > 0.3;
}

static bool read_vector(timing *t)
{
    const double rows = number(t, "rows"), length = number(t, "cols"), elements = rows * length;
    const bool binary = is(t, "op", "add") || is(t, "op", "mul") || is(t, "op", "div");
    const bool softmax = is(t, "op", "softmax"), norm = softmax || is(t, "op", "ln");
    t->work = (gcost_work){norm ? GCOST_WORK_NORM : GCOST_WORK_ELEMENTWISE,
                           softmax ? GCOST_SOFTMAX : 0, .rows = {dim(rows), dim(length), dim(1)}};
    set_sizes(t, 0, elements * (1 + binary), 0, elements);
    t->kernel.elements = t->kernel.other_flops = elements;
    return (binary || norm || is(t, "op", "relu")) && length <= 4096 &&
           number(t, "latency_ms") > 0.2;
}

static void set_conv(timing *t, const char *const columns[2][4])
{
    gcost_window *w = &t->window;
    *w = (gcost_window){dim(number(t, "batch")), dim(number(t, "in_channels")),
                        dim(number(t, "out_channels")), .groups = 1, .axes = 2};
    for (int i = 0; i < 2; i++) {
        const double in = number(t, columns[i][0]), size = number(t, columns[i][1]);
        const double stride = number(t, columns[i][2]), pad = number(t, columns[i][3]);
        w->axis[i] = (gcost_window_axis){dim(in), dim((in + 2 * pad - size) / stride + 1),
                                         (int64_t)size, (int64_t)stride, 1};
    }
    const double batch = number(t, "batch"), in = number(t, "in_channels");
    const double out = number(t, "out_channels");
    const double weights = in * out * gcost_size_of(gcost_window_taps(w));
    const double positions = batch * gcost_size_of(gcost_window_outputs(w));
    t->work = (gcost_work){GCOST_WORK_CONV, .window = w};
    set_sizes(t, positions * weights, batch * in * gcost_size_of(gcost_window_inputs(w)), weights,
              positions * out);
}

static bool read_deepbench_conv(timing *t)
{
    static const char *const columns[2][4] = {{"in_h", "kernel_h", "stride_h", "pad_h"},
                                              {"in_w", "kernel_w", "stride_w", "pad_w"}};
    set_conv(t, columns);
    return is(t, "dtype", "fp32");
}

static bool read_gemm(timing *t)
{
    set_product(t, 1, number(t, "m"), number(t, "n"), number(t, "k"));
    /* Narrow FP8 products take several times as long as BF16 ones there: a fallback, not the
     * library. */
    return !is(t, "dtype", "fp8") || (number(t, "n") >= 2048 && number(t, "k") >= 2048);
}

static bool read_attention(timing *t)
{
    const double batch = number(t, "batch"), heads = number(t, "heads");
    const double shared = number(t, "kv_heads"), size = number(t, "head_dim");
    const double queries = number(t, "q_len"), keys = number(t, "kv_len");
    t->work = (gcost_work){GCOST_WORK_ATTENTION, GCOST_CAUSAL,
                           .attention = {dim(batch), dim(heads), dim(shared), dim(queries),
                                         dim(keys), dim(size), dim(size)}};
    const double answers = batch * heads * queries * size;
    set_sizes(t, 2 * answers * keys, answers + 2 * batch * shared * keys * size, 0, answers);
    return number(t, "latency_ms") > 0.04; /* shorter ones are mostly the write to the cache */
}

/* A device's sample of a table weighs as much as `weight` whole models. The benchmark cycles
 * through `copies` of the weights. */
static const struct {
    const char *path;
    bool (*read)(timing *);
    size_t sample;
    double weight, copies;
    const char *engine; /* whose kernels they are; may be NULL */
} tables[] = {
    {"neusight/linear.csv", read_linear, 40, 2, 1},
    {"neusight/bmm.csv", read_batched, 40, 2, 1},
    {"neusight/vector.csv", read_vector, 40, 2, 1},
    {"deepbench/conv.csv", read_deepbench_conv, 60, 3, 1},
    {"aiconfigurator/gemm.csv", read_gemm, 200, 12, 6, "vllm"},
    {"aiconfigurator/attention.csv", read_attention, 60, 3, 1, "vllm"},
};

static bool read_timing(timing *t, size_t table)
{
    const bool single = is(t, "dtype", "fp32"), eight = is(t, "dtype", "fp8");
    t->width = single ? 4 : eight ? 1 : 2;
    t->kernel = (gcost_kernel){.work = &t->work,
                               .dtype = single  ? GCOST_FLOAT32
                                        : eight ? GCOST_FLOAT8_E4M3FN
                                                : GCOST_BFLOAT16,
                               .math = single  ? GCOST_MATH_FP32
                                       : eight ? GCOST_MATH_FP8
                                               : GCOST_MATH_BF16,
                               .runs = 1};
    const bool useful = tables[table].read(t);
    t->kernel.kind = gcost_kernel_class_of(&t->work);
    /* In NeuSight's long training sweep, its passively cooled cards ran far below their rate in the
     * rest of its data: 1.2 TFLOPS against 4.3 on the P4. */
    return useful && !(is(t, "split", "train") && (is(t, "device", "p4") || is(t, "device", "t4")));
}

/* NeuSight took some of its shapes from the models that it timed whole. A kernel counts as a
 * model's if it has any of that model's sizes. */
static const char *models_of(gcost_arena *arena, const timing *t)
{
    static const char *const own[] = {"n", "k", "cols"}, *const sizes[] = {"hidden", "ffn",
                                                                           "max_positions"};
    const char *names = "";
    for (size_t i = 0; *text(t, "split") && i < t->configs->rows.count; i++) {
        const timing model = {t->configs, &t->configs->rows.at[i]};
        bool shares = false;
        for (size_t a = 0; a < GCOST_COUNT_OF(own); a++)
            for (size_t b = 0; b < GCOST_COUNT_OF(sizes); b++)
                shares |= number(t, own[a]) == number(&model, sizes[b]);
        if (shares)
            names = gcost_arena_printf(arena, "%s %s", names, text(&model, "model"));
    }
    return names;
}

static gcost_status add_timing(study *s, timing *t, size_t table, double weight, gcost_error *err)
{
    const gcost_device *device;
    gcost_target target;
    GCOST_TRY(gcost_hwdb_device(&s->db, text(t, "device"), &device, err));
    const bool in_engine = s->scope == GCOST_FIT_ENGINES;
    GCOST_TRY(gcost_hwdb_target(&s->db, (gcost_machine){device},
                                in_engine ? tables[table].engine : "torch-eager", &target, err));
    if (in_engine && t->kernel.kind == GCOST_KERNEL_ATTENTION)
        gcost_page_attention(&t->kernel);
    /* The FP8 rows include quantizing the activations, by a scale that is found first. */
    const double inputs = t->kernel.read_bytes;
    gcost_kernel kernels[] = {t->kernel,
                              {.kind = GCOST_KERNEL_ELEMENTWISE,
                               .dtype = GCOST_BFLOAT16,
                               .access = GCOST_ACCESS_MIXED,
                               .other_flops = 4 * inputs,
                               .elements = inputs,
                               .read_bytes = 4 * inputs,
                               .written_bytes = inputs,
                               .runs = 1}};
    const gcost_plan plan = {.kernels = {kernels, is(t, "dtype", "fp8") ? 2 : 1},
                             .certainty = GCOST_EXACT,
                             .lone_kernel = true,
                             .replayed = in_engine,
                             .burst = number(t, "latency_ms") < 0.5,
                             .macs = t->kernel.macs,
                             .weight_bytes = t->kernel.weight_bytes * tables[table].copies / 2};
    const char *label = "";
    for (size_t i = 1; i < t->row->cells.count; i++)
        label = gcost_arena_printf(s->db.arena, "%s%s/", label, t->row->cells.at[i]);
    GCOST_TRY(gcost_fit_add_plan(s->db.arena, &s->rows, &plan, &target,
                                 number(t, "latency_ms") / 1e3, err));
    s->rows.at[s->rows.count - 1].lone_kernel = true;
    (void)gcost_push(s->db.arena, &s->origins,
                     (origin){tables[table].path, label, weight, models_of(s->db.arena, t)});
    return gcost_arena_status(s->db.arena, err);
}

/* Adds rows of the device that t.row has. The sample steps by the golden ratio, which falls in
 * step with no grid of shapes. */
static gcost_status add_device_rows(study *s, timing t, size_t table, gcost_error *err)
{
    const gcost_csv *csv = t.csv;
    GCOST_LIST(const gcost_csv_row *) useful = {0};

    const char *device = text(&t, "device");
    for (size_t i = 0; i < csv->rows.count; i++) {
        t.row = &csv->rows.at[i];

        if (is(&t, "device", device) && read_timing(&t, table))
            (void)gcost_push(s->db.arena, &useful, t.row);
    }
    const size_t count = useful.count < tables[table].sample ? useful.count : tables[table].sample;
    for (size_t i = 0; i < count; i++) {
        const double place = fmod((double)i * 0.6180339887, 1) * (double)useful.count;
        t.row = useful.at[count == useful.count ? i : (size_t)place];
        (void)read_timing(&t, table);
        GCOST_TRY(
            add_timing(s, &t, table, tables[table].weight / (double)tables[table].sample, err));
    }
    return GCOST_OK;
}

gcost_status add_kernel_tables(study *s, const char *folder, gcost_error *err)
{
    gcost_arena *arena = s->db.arena;
    gcost_csv configs = {0};
    const char *path = gcost_arena_printf(arena, "%s/neusight/model_configs.csv", folder);
    if (access(path, F_OK) == 0)
        GCOST_TRY(gcost_csv_read(arena, path, "hidden", &configs, err));
    for (size_t i = 0; i < GCOST_COUNT_OF(tables); i++) {
        gcost_csv csv = {0};
        gcost_map seen = {0};
        path = gcost_arena_printf(arena, "%s/%s", folder, tables[i].path);
        if (access(path, F_OK) == 0 && (tables[i].engine || s->scope != GCOST_FIT_ENGINES))
            GCOST_TRY(gcost_csv_read(arena, path, "latency_ms", &csv, err));
        for (size_t j = 0; j < csv.rows.count; j++) {
            const timing t = {&csv, &csv.rows.at[j], &configs};
            const char *device = text(&t, "device");
            if (gcost_map_get(&seen, device))
                continue;
            GCOST_TRY(add_device_rows(s, t, i, err));
            (void)gcost_map_put(arena, &seen, device, s);
        }
    }
    return GCOST_OK;
}
