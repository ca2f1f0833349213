#include "estimators/latency/explanation.h"
#include "report/explanation.h"
#include "report/formats/json.h"

static json_t *milliseconds(double seconds)
{
    return gcost_json_real(seconds * 1e3);
}

static json_t *terms_json(const gcost_explanation *of, const gcost_explained_terms *terms)
{
    json_t *list = json_array();
    for (size_t i = 0; i < terms->count; i++) {
        const gcost_term *term = &terms->at[i].term;
        json_t *factors = json_array();
        for (int j = 0; j < term->count; j++)
            gcost_json_append(&factors,
                              json_pack("{ss so so}", "name", gcost_coefficient_names[term->id[j]],
                                        "value", gcost_json_real(of->values[term->id[j]]), "power",
                                        gcost_json_real(term->power[j])));
        gcost_json_append(&list,
                          json_pack("{ss so so so}", "lane", gcost_lane_names[term->lane],
                                    "data_sheet_ms", milliseconds(term->seconds), "coefficients",
                                    factors, "time_ms", milliseconds(terms->at[i].time_s)));
    }
    return list;
}

static json_t *lanes_json(const gcost_lanes *lanes)
{
    json_t *object = json_object();
    for (int i = 0; i < GCOST_LANE_COUNT; i++)
        gcost_json_set(&object, gcost_lane_names[i], milliseconds(lanes->lane[i]));
    return object;
}

static json_t *nodes_json(const gcost_kernel *kernel, bool operators)
{
    json_t *list = json_array();
    for (size_t i = 0; i < kernel->nodes.count; i++) {
        const gcost_call *call = kernel->nodes.at[i]->call;
        gcost_json_append(&list, gcost_json_text(operators ? call->op->label : call->name));
    }
    return list;
}

static json_t *group_json(const gcost_explanation *of, const gcost_kernel_group *group)
{
    const gcost_kernel *kernel = group->kernels.at[0];
    json_t *object = json_object(), *nodes = json_array(), *rules = json_array();
    for (size_t i = 0; i < group->kernels.count; i++)
        gcost_json_append(&nodes, nodes_json(group->kernels.at[i], false));
    for (gcost_rule rule = 0; rule < GCOST_RULE_COUNT; rule++)
        if (gcost_follows(kernel->fused_by, rule))
            gcost_json_append(&rules, json_string(gcost_rule_names[rule]));
    gcost_json_set(&object, "class", json_string(gcost_kernel_class_names[kernel->kind]));
    gcost_json_set(&object, "ops", nodes_json(kernel, true));
    gcost_json_set(&object, "count", json_integer((json_int_t)group->kernels.count));
    gcost_json_set(&object, "nodes", nodes);
    gcost_json_set(&object, "runs", gcost_json_real(kernel->runs));
    gcost_json_set(&object, "dtype", gcost_json_text(gcost_dtype_name(kernel->dtype)));
    gcost_json_set(&object, "arithmetic", json_string(gcost_math_names[group->math]));
    gcost_json_set(&object, "on_host", json_boolean(kernel->on_host));
    gcost_json_set(&object, "macs", json_integer(gcost_whole(kernel->macs)));
    gcost_json_set(&object, "read_bytes", json_integer(gcost_whole(kernel->read_bytes)));
    gcost_json_set(&object, "weight_bytes", json_integer(gcost_whole(kernel->weight_bytes)));
    gcost_json_set(&object, "written_bytes", json_integer(gcost_whole(kernel->written_bytes)));
    gcost_json_set(&object, "fused_by", rules);
    gcost_json_set(&object, "unfused_because", gcost_json_text(kernel->unfused_because));
    gcost_json_set(&object, "terms", terms_json(of, &group->terms));
    gcost_json_set(&object, "lanes_ms", lanes_json(&group->lanes));
    gcost_json_set(&object, "device_ms", milliseconds(group->lanes.device_s));
    gcost_json_set(&object, "latency_ms", milliseconds(group->latency_s));
    gcost_json_set(&object, "bound", json_string(gcost_limit_names[group->limit]));
    return object;
}

static json_t *call_json(const gcost_explanation *of)
{
    return json_pack("{so so so so so so}", "terms", terms_json(of, &of->call_terms), "lanes_ms",
                     lanes_json(&of->sums), "device_ms", milliseconds(of->sums.device_s), "peak_ms",
                     of->peak_s > 0 ? milliseconds(of->peak_s) : json_null(), "busy_ms",
                     milliseconds(of->busy_s), "latency_ms", milliseconds(of->latency_s));
}

static json_t *coefficients_json(const gcost_explanation *of)
{
    json_t *object = json_object();
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++)
        if (of->used[i])
            gcost_json_set(&object, gcost_coefficient_names[i],
                           json_pack("{so ss ss}", "value", gcost_json_real(of->values[i]), "unit",
                                     gcost_coefficient_unit_names[gcost_coefficient_infos[i].unit],
                                     "prices", gcost_coefficient_infos[i].prices));
    return object;
}

static json_t *fusions_json(const gcost_explanation *of)
{
    json_t *list = json_array();
    for (size_t i = 0; i < of->fusions.count; i++) {
        const gcost_fusion_outcome *outcome = &of->fusions.at[i];
        gcost_json_append(&list,
                          json_pack("{so so sI so}", "fused_by", gcost_json_text(outcome->rule),
                                    "unfused_because", gcost_json_text(outcome->reason), "count",
                                    (json_int_t)outcome->kernel_count, "first_nodes",
                                    nodes_json(outcome->first, false)));
    }
    return list;
}

json_t *gcost_explanation_json(const gcost_estimate *estimate, int64_t top)
{
    gcost_arena arena = {0};
    const gcost_explanation of = gcost_explain(estimate, top > 0 ? (size_t)top : 0, &arena);
    json_t *groups = arena.failed ? NULL : json_array();
    for (size_t i = 0; i < of.groups.count; i++)
        gcost_json_append(&groups, group_json(&of, &of.groups.at[i]));
    json_t *object = json_pack("{sb so s{sI so} so so so}", "complete",
                               estimate->plan->certainty != GCOST_UNKNOWN, "kernels", groups,
                               "others", "count", (json_int_t)of.other_kernels, "latency_ms",
                               milliseconds(of.other_latency_s), "call", call_json(&of),
                               "coefficients", coefficients_json(&of), "fusion", fusions_json(&of));
    gcost_arena_free(&arena);
    return object;
}
