/* `predict --explain` as tables. */
#include "report/explanation.h"

#include "estimators/latency/explanation.h"
#include "report/cells.h"
#include "report/prediction.h"

enum { SCREEN_GROUPS = 5, MOST_OPERATORS = 4 };

typedef struct {
    gcost_page *page;
    gcost_arena *arena;
    const gcost_forecast *forecast;
    gcost_explanation of;
} view;

static gcost_cell count_cell(const view *v, size_t count)
{
    return gcost_integer_cell(v->arena, (int64_t)count);
}

/* "Conv + Add + Relu" */
static const char *operators_text(gcost_arena *arena, const gcost_kernel *kernel)
{
    const size_t count = kernel->nodes.count;
    const size_t named = count <= MOST_OPERATORS ? count : MOST_OPERATORS - 1;
    const char *text = count ? "" : "(runtime)";
    for (size_t i = 0; i < named; i++)
        text = gcost_arena_printf(arena, "%s%s%s", text, i ? " + " : "",
                                  kernel->nodes.at[i]->call->op->label);
    return named < count ? gcost_arena_printf(arena, "%s + %zu more", text, count - named) : text;
}

static const char *chief_name(const gcost_kernel *kernel)
{
    return kernel->nodes.count ? kernel->nodes.at[0]->call->name : "(runtime)";
}

static const char *rules_text(gcost_arena *arena, gcost_rules rules)
{
    const char *text = "";
    for (gcost_rule rule = 0; rule < GCOST_RULE_COUNT; rule++)
        if (gcost_follows(rules, rule))
            text = gcost_arena_printf(arena, "%s%s%s", text, *text ? ", " : "",
                                      gcost_rule_names[rule]);
    return text;
}

/* "contraction 1.12 x padding_slope 1.30^0.415" */
static const char *factors_text(const view *v, const gcost_term *term)
{
    const char *text = "";
    for (int i = 0; i < term->count; i++) {
        text = gcost_arena_printf(v->arena, "%s%s%s %s", text, i ? " x " : "",
                                  gcost_coefficient_names[term->id[i]],
                                  gcost_real_cell(v->arena, v->of.values[term->id[i]]).text);
        if (term->power[i] != 1)
            text = gcost_arena_printf(v->arena, "%s^%s", text,
                                      gcost_real_cell(v->arena, term->power[i]).text);
    }
    return text;
}

static void add_overview(const view *v, const char *title)
{
    static const gcost_column columns[] = {{"#", NULL, true},
                                           {"class"},
                                           {"operators", .shrinks = true},
                                           {"first node", .shrinks = true},
                                           {"kernels", NULL, true},
                                           {"latency", NULL, true},
                                           {"share", NULL, true},
                                           {"bound by"}};
    const gcost_explanation *of = &v->of;
    gcost_table *table = gcost_page_table_of(v->page, title, columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < of->groups.count + (of->other_kernels > 0); i++) {
        const gcost_kernel_group *group = i < of->groups.count ? &of->groups.at[i] : NULL;
        const gcost_kernel *kernel = group ? group->kernels.at[0] : NULL;
        const double latency_s = group ? group->latency_s : of->other_latency_s;
        const gcost_cell cells[] = {
            group ? count_cell(v, i + 1) : gcost_text_cell(NULL),
            gcost_text_cell(group ? gcost_kernel_class_names[kernel->kind] : "(others)"),
            gcost_text_cell(group ? operators_text(v->arena, kernel) : NULL),
            gcost_text_cell(group ? chief_name(kernel) : NULL),
            count_cell(v, group ? group->kernels.count : of->other_kernels),
            gcost_time_cell(v->arena, latency_s),
            v->forecast->certainty == GCOST_UNKNOWN
                ? gcost_absent_cell()
                : gcost_percent_cell(v->arena, latency_s / of->latency_s),
            gcost_text_cell(group ? gcost_limit_names[group->limit] : NULL)};
        gcost_table_cells(v->page, table, cells, GCOST_COUNT_OF(cells));
    }
}

static gcost_table *start_terms(const view *v, const char *title)
{
    static const gcost_column columns[] = {
        {"lane"}, {"data sheet", NULL, true}, {"time", NULL, true}, {"from"}};
    return gcost_page_table_of(v->page, title, columns, GCOST_COUNT_OF(columns));
}

static void add_terms(const view *v, gcost_table *table, const gcost_explained_terms *terms)
{
    for (int lane = 0; lane < GCOST_LANE_COUNT; lane++) {
        for (size_t i = 0; i < terms->count; i++) {
            const gcost_term *term = &terms->at[i].term;
            if (term->lane != lane)
                continue;
            const gcost_cell cells[] = {gcost_text_cell(gcost_lane_names[lane]),
                                        gcost_time_cell(v->arena, term->seconds),
                                        gcost_time_cell(v->arena, terms->at[i].time_s),
                                        gcost_text_cell(factors_text(v, term))};
            gcost_table_cells(v->page, table, cells, GCOST_COUNT_OF(cells));
        }
    }
}

static void add_sum(const view *v, gcost_table *table, const char *name, double seconds,
                    const char *how)
{
    const gcost_cell cells[] = {gcost_text_cell(gcost_arena_printf(v->arena, "= %s", name)),
                                gcost_text_cell(NULL),
                                gcost_time_cell(v->arena, seconds),
                                {how, .tone = GCOST_FAINT}};
    gcost_table_cells(v->page, table, cells, GCOST_COUNT_OF(cells));
}

static const char *lane_text(const view *v, const gcost_lanes *lanes, gcost_lane lane)
{
    return gcost_arena_printf(v->arena, "%s %s", gcost_lane_names[lane],
                              gcost_time_cell(v->arena, lanes->lane[lane]).text);
}

static const char *group_title(const view *v, size_t index)
{
    gcost_arena *arena = v->arena;
    const gcost_kernel_group *group = &v->of.groups.at[index];
    const gcost_kernel *kernel = group->kernels.at[0];
    const char *dtype = gcost_dtype_name(kernel->dtype);
    return gcost_arena_printf(
        arena,
        "#%zu, one run: %s data, %s arithmetic%s, %s MACs, reads %s and %s of weights, writes %s",
        index + 1, dtype ? dtype : "unknown", gcost_math_names[group->math],
        kernel->on_host ? " on the host" : "",
        gcost_count_cell(arena, gcost_whole(kernel->macs)).text,
        gcost_bytes_cell(arena, gcost_whole(kernel->read_bytes)).text,
        gcost_bytes_cell(arena, gcost_whole(kernel->weight_bytes)).text,
        gcost_bytes_cell(arena, gcost_whole(kernel->written_bytes)).text);
}

static void add_remark(const view *v, gcost_table *table, const char *name, const char *text)
{
    const gcost_cell cells[] = {gcost_text_cell(name), gcost_text_cell(NULL), gcost_text_cell(NULL),
                                gcost_text_cell(text)};
    gcost_table_cells(v->page, table, cells, GCOST_COUNT_OF(cells));
}

static void add_group(const view *v, size_t index)
{
    const gcost_kernel_group *group = &v->of.groups.at[index];
    const gcost_kernel *kernel = group->kernels.at[0];
    const gcost_lanes *lanes = &group->lanes;
    gcost_table *table = start_terms(v, group_title(v, index));
    add_terms(v, table, &group->terms);
    add_sum(v, table, "device", lanes->device_s,
            gcost_arena_printf(
                v->arena, "max(%s, %s) + %s + %s", lane_text(v, lanes, GCOST_LANE_COMPUTE),
                lane_text(v, lanes, GCOST_LANE_MEMORY), lane_text(v, lanes, GCOST_LANE_PASSES),
                lane_text(v, lanes, GCOST_LANE_LAUNCH)));
    if (kernel->runs != 1)
        add_remark(v, table, "runs", gcost_integer_cell(v->arena, gcost_whole(kernel->runs)).text);
    if (kernel->fused_by.bits)
        add_remark(v, table, "fused by", rules_text(v->arena, kernel->fused_by));
    if (kernel->unfused_because)
        add_remark(v, table, "not fused", kernel->unfused_because);
}

static void add_call(const view *v)
{
    const gcost_explanation *of = &v->of;
    const bool gpu = v->forecast->target.device->kind == GCOST_GPU;
    const bool known = v->forecast->certainty != GCOST_UNKNOWN;
    const char *busy = of->peak_s > 0 ? "peak" : "device";
    gcost_table *table = start_terms(v, known ? "The whole call" : "The known part of the call");
    add_terms(v, table, &of->call_terms);
    add_sum(v, table, "device", of->sums.device_s, "the sum over every run of every kernel");
    if (of->peak_s > 0)
        add_sum(v, table, "peak", of->peak_s,
                "the MACs and weights at the data sheet's rates, which no call beats");
    if (of->sums.lane[GCOST_LANE_POWER] > 0) {
        add_sum(v, table, "power", of->sums.lane[GCOST_LANE_POWER],
                "the sum: the time in which the power limit allows that energy");
        add_sum(v, table, "busy", of->busy_s, gcost_arena_printf(v->arena, "max(%s, power)", busy));
        busy = "busy";
    }
    add_sum(v, table, "host", of->sums.lane[GCOST_LANE_HOST],
            "the sum over the kernels and the call");
    add_sum(v, table, "latency", of->latency_s,
            gcost_arena_printf(v->arena, gpu ? "max(%s, host) + request" : "%s + host + request",
                               busy));
}

static void add_fusions(const view *v)
{
    static const gcost_column columns[] = {
        {"kernels", NULL, true}, {"such as", .shrinks = true}, {"outcome"}};
    if (!v->of.fusions.count)
        return;
    gcost_table *table = gcost_page_table_of(v->page, "Fusion", columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < v->of.fusions.count; i++) {
        const gcost_fusion_outcome *outcome = &v->of.fusions.at[i];
        const gcost_cell cells[] = {
            count_cell(v, outcome->kernel_count),
            gcost_text_cell(operators_text(v->arena, outcome->first)),
            gcost_text_cell(outcome->rule
                                ? gcost_arena_printf(v->arena, "fused by %s", outcome->rule)
                                : gcost_arena_printf(v->arena, "not fused: %s", outcome->reason))};
        gcost_table_cells(v->page, table, cells, GCOST_COUNT_OF(cells));
    }
}

static void add_coefficients(const view *v)
{
    static const gcost_column columns[] = {
        {"coefficient"}, {"value", NULL, true}, {"unit"}, {"what it prices"}};
    gcost_table *table =
        gcost_page_table_of(v->page, "Coefficients", columns, GCOST_COUNT_OF(columns));
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++) {
        if (!v->of.used[i])
            continue;
        const gcost_coefficient_info *info = &gcost_coefficient_infos[i];
        const gcost_cell cells[] = {gcost_text_cell(gcost_coefficient_names[i]),
                                    gcost_real_cell(v->arena, v->of.values[i]),
                                    gcost_text_cell(gcost_coefficient_unit_names[info->unit]),
                                    gcost_text_cell(info->prices)};
        gcost_table_cells(v->page, table, cells, GCOST_COUNT_OF(cells));
    }
}

static void add_tables(const view *v, const gcost_request *request)
{
    add_overview(v, gcost_typical_call_title(v->arena, request, v->forecast));
    for (size_t i = 0; i < v->of.groups.count; i++)
        add_group(v, i);
    add_call(v);
    add_fusions(v);
    add_coefficients(v);
}

static gcost_table *start_csv(gcost_page *page)
{
    static const char *const keys[] = {
        "instance", "device",  "runtime", "precision", "batch",         "dims",         "name",
        "class",    "kernels", "runs",    "lane",      "data_sheet_ms", "coefficients", "time_ms"};
    gcost_table *table = gcost_page_table(page, NULL);
    for (size_t i = 0; i < GCOST_COUNT_OF(keys); i++)
        gcost_table_column(page, table, (gcost_column){NULL, keys[i]});
    return table;
}

/* `group` is NULL for the call's own terms. */
static void add_csv_rows(const view *v, gcost_table *table, const gcost_kernel_group *group)
{
    const gcost_target *target = &v->forecast->target;
    const gcost_kernel *kernel = group ? group->kernels.at[0] : NULL;
    const gcost_explained_terms *terms = group ? &group->terms : &v->of.call_terms;
    for (size_t i = 0; i < terms->count; i++) {
        const gcost_term *term = &terms->at[i].term;
        const gcost_cell cells[] = {
            gcost_text_cell(target->instance ? target->instance->id : NULL),
            gcost_text_cell(target->device->id),
            gcost_text_cell(target->runtime->id),
            gcost_text_cell(gcost_precision_names[v->forecast->precision]),
            gcost_integer_cell(v->arena, v->forecast->batch),
            gcost_text_cell(gcost_forecast_dims_text(v->arena, v->forecast)),
            gcost_text_cell(group ? chief_name(kernel) : "(call)"),
            gcost_text_cell(group ? gcost_kernel_class_names[kernel->kind] : NULL),
            count_cell(v, group ? group->kernels.count : 1),
            gcost_real_cell(v->arena, group ? kernel->runs : 1),
            gcost_text_cell(gcost_lane_names[term->lane]),
            gcost_time_cell(v->arena, term->seconds),
            gcost_text_cell(factors_text(v, term)),
            gcost_time_cell(v->arena, terms->at[i].time_s)};
        gcost_table_cells(v->page, table, cells, GCOST_COUNT_OF(cells));
    }
}

void gcost_page_explanations(gcost_page *page, const gcost_comparison *comparison)
{
    const gcost_question *asked = &comparison->asked;
    const size_t usual = page->for_csv ? 0 : SCREEN_GROUPS;
    const size_t top = asked->rows.top < 0 ? usual : (size_t)asked->rows.top;
    const size_t count = asked->common && !page->for_csv ? 1 : comparison->forecasts.count;
    gcost_table *csv = page->for_csv ? start_csv(page) : NULL;
    for (size_t i = 0; i < count; i++) {
        const gcost_forecast *forecast = &comparison->forecasts.at[i];
        const view v = {page, page->arena, forecast,
                        gcost_explain(forecast->estimate, top, page->arena)};
        if (!csv)
            add_tables(&v, &asked->request);
        for (size_t j = 0; csv && j <= v.of.groups.count; j++)
            add_csv_rows(&v, csv, j < v.of.groups.count ? &v.of.groups.at[j] : NULL);
    }
    gcost_strings_add(page->arena, &page->footer,
                      "A term's time is its data-sheet time multiplied by its coefficients.");
    gcost_strings_add(page->arena, &page->footer,
                      "max() is smooth: where its two times are close, it is above both.");
    if (asked->rows.top < 0)
        gcost_strings_add(page->arena, &page->footer,
                          "Identical kernels are grouped. --top N explains N groups, and 0 all.");
    if (count < comparison->forecasts.count)
        gcost_strings_add(page->arena, &page->footer,
                          "Only the first target is explained. Choose others with --on.");
}
