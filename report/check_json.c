#include "hwdb/hwdb.h"
#include "report/change.h"
#include "report/check.h"
#include "report/formats/json.h"

static json_t *amount_json(gcost_budget_key key, int64_t amount)
{
    if (gcost_is_time(key))
        return json_real((double)amount / (GCOST_PICOSECONDS / 1e3));
    return key == GCOST_BUDGET_PRICE ? json_real((double)amount / GCOST_NANODOLLARS)
                                     : json_integer(amount);
}

static json_t *culprits_json(const gcost_culprits *culprits, gcost_budget_key key, bool grew,
                             const char *label)
{
    json_t *list = json_array();
    for (size_t i = 0; i < culprits->count; i++) {
        const gcost_culprit *culprit = &culprits->at[i];
        json_t *item = json_pack("{so so so}", "name", gcost_json_text(culprit->name), "type",
                                 gcost_json_text(culprit->type), label,
                                 amount_json(key, culprit->old + culprit->amount));
        if (grew)
            gcost_json_set(&item, "change", amount_json(key, culprit->amount));
        gcost_json_append(&list, item);
    }
    return list;
}

static json_t *slowest_json(const gcost_checked_model *model)
{
    return culprits_json(&model->slowest, GCOST_BUDGET_LATENCY, false, "latency_ms");
}

static void set_site(json_t **object, const gcost_site *site)
{
    if (!site)
        return;
    gcost_json_set(object, "device", gcost_json_text(site->device));
    gcost_json_set(object, "instance", gcost_json_text(site->instance));
    if (site->gpus)
        gcost_json_set(object, "gpus", json_integer(site->gpus));
    gcost_json_set(object, "runtime", gcost_json_text(site->runtime));
    gcost_json_set(object, "precision", gcost_json_text(site->precision));
    gcost_json_set(object, "evidence", json_string(gcost_evidence_names[site->evidence]));
    gcost_json_set(object, "low_ms", gcost_json_real(site->low_s * 1e3));
    gcost_json_set(object, "high_ms", gcost_json_real(site->high_s * 1e3));
}

static json_t *line_json(const gcost_checked_model *model, const gcost_check_line *line)
{
    static const char *const units[GCOST_BUDGET_KEY_COUNT] = {
        "count", "bytes", "count", "bytes", "bytes", "ms", "usd_per_million_requests", "ms", "ms"};
    const gcost_verdict *verdict = &line->verdict;
    const gcost_budget_key key = verdict->key;
    json_t *object =
        json_pack("{so ss so so ss sb sb sf}", "model", gcost_json_text(model->path), "metric",
                  line->metric, "value", amount_json(key, verdict->value), "budget",
                  amount_json(key, verdict->budget), "unit", units[key], "passed", verdict->passed,
                  "measured", line->measured, "penalty", line->penalty);
    if (line->bounded)
        gcost_json_set(&object, "upper_bound", json_true());
    if (line->has_old) {
        gcost_json_set(&object, "old", amount_json(key, line->old));
        gcost_json_set(&object, "new", amount_json(key, line->new));
    }
    if (verdict->growth)
        gcost_json_set(&object, "value_percent",
                       gcost_json_real(100 * (double)verdict->value / (double)line->old));
    if (line->threshold.relative)
        gcost_json_set(&object, "budget_percent",
                       json_real(100 * (double)line->threshold.amount / GCOST_BILLIONTHS));
    set_site(&object, line->site);
    if (!verdict->passed)
        gcost_json_set(&object, "layers",
                       culprits_json(&line->culprits, key, line->culprits_grew, "value"));
    return object;
}

static json_t *model_json(const gcost_checked_model *model)
{
    static const char *const histories[] = {NULL, "kept", "new", "renamed"};
    json_t *object = json_pack(
        "{so sb si so so so so so}", "model", gcost_json_text(model->path), "passed", model->passed,
        "score", model->score, "target", gcost_json_text(model->preset), "status",
        gcost_json_text(histories[model->history]), "old_path", gcost_json_text(model->old_path),
        "skipped", gcost_json_strings(&model->skipped), "bottlenecks", slowest_json(model));
    gcost_json_set(&object, "type_change", gcost_type_change_json(model->types));
    set_site(&object, model->site);
    return object;
}

static json_t *loosened_json(const gcost_loosenings *all)
{
    json_t *list = json_array();
    for (size_t i = 0; i < all->count; i++) {
        const gcost_loosening *change = &all->at[i];
        gcost_json_append(
            &list,
            json_pack("{so so so so so}", "subject", gcost_json_text(change->subject), "key",
                      gcost_json_text(change->key), "old", gcost_json_text(change->old), "new",
                      gcost_json_text(change->new), "models", gcost_json_strings(&change->models)));
    }
    return list;
}

static json_t *unheld_json(const gcost_check_outcome *outcome)
{
    json_t *list = json_array();
    for (size_t i = 0; i < outcome->unheld.count; i++)
        gcost_json_append(&list,
                          json_pack("{so so}", "model", gcost_json_text(outcome->unheld.at[i].path),
                                    "reason", gcost_json_text(outcome->unheld.at[i].reason)));
    return list;
}

json_t *gcost_check_json(const void *data, gcost_json_detail detail)
{
    const gcost_check_outcome *outcome = data;
    (void)detail;
    const gcost_checked_model *worst = gcost_worst_model(outcome);
    json_t *checks = json_array(), *models = json_array();
    for (size_t i = 0; i < outcome->models.count; i++) {
        const gcost_checked_model *model = &outcome->models.at[i];
        gcost_json_append(&models, model_json(model));
        for (size_t j = 0; j < model->lines.count; j++)
            gcost_json_append(&checks, line_json(model, &model->lines.at[j]));
    }
    return json_pack(
        "{sb so so si so so ss so so so so so so}", "passed", gcost_check_passed(outcome),
        "loosened", loosened_json(&outcome->loosened), "unbudgeted", unheld_json(outcome), "score",
        worst->score, "target", gcost_json_text(worst->preset), "bottlenecks", slowest_json(worst),
        "hwdb_version", gcost_hwdb_version(), "config", gcost_json_text(outcome->config), "base",
        gcost_json_text(outcome->base), "base_commit", gcost_json_text(outcome->commit), "checks",
        checks, "models", models, "deleted", gcost_json_strings(&outcome->deleted));
}
