/* Holds rows out, and fits everything afresh from the priors without them. */
#include "calibration/builtin/study.h"

#include <stdlib.h>
#include <string.h>

const char *const scheme_names[] = {"family", "graph", "device", "runtime"};

enum { FAMILY_FOLDS = 5 };

static bool from(const origin *o, const char *prefix)
{
    return strncmp(o->source, prefix, strlen(prefix)) == 0;
}

/* What a row is held out with under a scheme. */
static const char *unit_of(const study *s, size_t index, scheme how)
{
    const gcost_fit_row *row = &s->rows.at[index];
    switch (how) {
    case BY_FAMILY:
        return row->family ? row->family : "";
    case BY_GRAPH:
        return s->origins.at[index].graph;
    case BY_DEVICE:
        return row->target.device->id;
    default:
        return row->target.runtime->id;
    }
}

/* NeuSight, NVIDIA and those who timed engines have too few families for five folds. */
static bool is_tested(const study *s, size_t index, scheme how)
{
    const origin *o = &s->origins.at[index];
    const bool few = s->scope == GCOST_FIT_ENGINES ||
                     (s->scope != GCOST_FIT_STEPS && (from(o, "neusight") || from(o, "nvidia")));
    const gcost_fit_row *row = &s->rows.at[index];
    /* NVIDIA's BERT rows count for two runtimes, so neither can be held out from them. */
    if (row->lone_kernel ||
        (how == BY_RUNTIME &&
         (strcmp(unit_of(s, index, how), "torch-eager") == 0 || from(o, "nvidia-bert"))))
        return false;
    return how == BY_FAMILY ? !few : how == BY_GRAPH ? few : true;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static gcost_strings units_of(study *s, scheme how)
{
    gcost_strings units = {0};
    gcost_map seen = {0};
    for (size_t i = 0; i < s->rows.count; i++) {
        const char *unit = unit_of(s, i, how);
        if (is_tested(s, i, how) && !gcost_map_get(&seen, unit) &&
            gcost_map_put(s->db.arena, &seen, unit, s))
            (void)gcost_push(s->db.arena, &units, unit);
    }
    if (units.count)
        qsort(units.at, units.count, sizeof *units.at, compare_names);
    return units;
}

/* "graphs/bert_large-512.pt2" is of the model "bert_large". */
static const char *model_in(gcost_arena *arena, const char *graph)
{
    const char *slash = strrchr(graph, '/'), *name = slash ? slash + 1 : graph;
    return gcost_arena_text(arena, name, strcspn(name, "-"));
}

/* Every row of a held-out unit is left out, whatever its source. With a model of NeuSight's go the
 * kernels that have its sizes. */
static gcost_status run_fold(study *s, scheme how, size_t fold, const gcost_map *units,
                             gcost_error *err)
{
    const char *model = NULL;
    for (size_t i = 0; i < s->rows.count; i++) {
        const bool out = gcost_map_get(units, unit_of(s, i, how));
        s->rows.at[i].weight = out ? 0 : s->origins.at[i].weight;
        if (out && how == BY_GRAPH && from(&s->origins.at[i], "neusight"))
            model = model_in(s->db.arena, s->origins.at[i].graph);
    }
    for (size_t i = 0; model && i < s->rows.count; i++)
        if (s->origins.at[i].models && strstr(s->origins.at[i].models, model))
            s->rows.at[i].weight = 0;
    const size_t first = s->results.count;
    gcost_fitted fitted;
    GCOST_TRY(gcost_fit(s->db.arena, &s->rows, s->scope, &fitted, err));
    for (size_t i = 0; i < s->rows.count; i++) {
        if (is_tested(s, i, how) && gcost_map_get(units, unit_of(s, i, how)))
            (void)gcost_push(s->db.arena, &s->results, (held_out){how, fold, i, s->rows.at[i]});
        s->rows.at[i].weight = s->origins.at[i].weight;
    }
    for (size_t i = first; i < s->results.count; i++) {
        s->results.at[i].place = i - first;
        s->results.at[i].fold_rows = s->results.count - first;
    }
    return gcost_arena_status(s->db.arena, err);
}

/* Families are dealt into five folds in the order of their names. Any other unit is a fold. */
gcost_status cross_validate(study *s, scheme how, gcost_error *err)
{
    const gcost_strings units = units_of(s, how);
    const size_t folds = how == BY_FAMILY ? FAMILY_FOLDS : units.count;
    for (size_t fold = 0; fold < folds; fold++) {
        gcost_map members = {0};
        for (size_t i = fold; i < units.count; i += folds)
            (void)gcost_map_put(s->db.arena, &members, units.at[i], s);
        GCOST_TRY(run_fold(s, how, fold, &members, err));
    }
    return GCOST_OK;
}
