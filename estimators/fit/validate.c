/* Tests a calibration on rows that it was not fitted to. */
#include "base/map.h"
#include "base/quantile.h"
#include "estimators/fit/rows.h"

#include <math.h>

enum { FOLDS = 5 };

/* A range holds this share of the measurements. */
static const double covered_share = 0.8;

/* Few rows understate a spread, so it is drawn towards this factor with the weight of so many rows.
 * Both are set by judgement. */
static const double usual_spread = 1.25, usual_spread_rows = 5;

typedef struct {
    int fold; /* negative for a row that is never held out */
    double weight, before_s, held_out_s;
    const gcost_calibration *start;
} trial;

/* Families are dealt in turn. A row without one is known by its MACs. */
static void deal(gcost_arena *arena, const gcost_fit_rows *rows, trial *trials)
{
    gcost_map first_of_family = {0};
    int dealt = 0;
    for (size_t i = 0; i < rows->count; i++) {
        gcost_fit_row *row = &rows->at[i];
        const gcost_coefficients before = gcost_coefficients_of(&row->target, GCOST_TIER_COUNT);
        trials[i] = (trial){-1, row->weight, exp(gcost_predict_row(row, &before, NULL)),
                            .start = row->target.tiers[GCOST_TIER_PAIR]};
        if (row->lone_kernel)
            continue;
        const char *family =
            row->family ? row->family : gcost_arena_printf(arena, "%.0f", row->workload.macs);
        const trial *first = gcost_map_get(&first_of_family, family);
        trials[i].fold = first ? first->fold : dealt++ % FOLDS;
        if (!first)
            (void)gcost_map_put(arena, &first_of_family, family, &trials[i]);
    }
}

/* A user's earlier calibration may have been fitted to these very rows, so no fold starts from it.
 */
static gcost_status hold_out(gcost_arena *arena, gcost_fit_rows *rows, trial *trials, int fold,
                             gcost_error *err)
{
    for (size_t i = 0; i < rows->count; i++) {
        rows->at[i].weight = trials[i].fold == fold ? 0 : trials[i].weight;
        if (trials[i].start && trials[i].start->from_user && trials[i].start->rows > 0)
            rows->at[i].target.tiers[GCOST_TIER_PAIR] = NULL;
    }
    gcost_fitted unused;
    const gcost_status status = gcost_fit(arena, rows, GCOST_FIT_DEVICES, &unused, err);
    for (size_t i = 0; i < rows->count; i++) {
        rows->at[i].weight = trials[i].weight;
        rows->at[i].target.tiers[GCOST_TIER_PAIR] = trials[i].start;
        if (trials[i].fold == fold)
            trials[i].held_out_s = rows->at[i].predicted_s;
    }
    return status;
}

static gcost_held_out summarize(const gcost_fit_rows *rows, const trial *trials,
                                gcost_fitted_tier *tier, double *errors, double *misses)
{
    gcost_held_out summary = {0};
    unsigned folds = 0;
    double worst_fitted = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const gcost_fit_row *row = &rows->at[i];
        if (trials[i].fold < 0 || row->target.device != tier->device ||
            row->target.runtime != tier->runtime)
            continue;
        folds |= 1U << trials[i].fold;
        worst_fitted = fmax(worst_fitted, fabs(log(row->predicted_s / row->measured_s)));
        misses[summary.rows] = fabs(log(trials[i].held_out_s / row->measured_s));
        summary.mean_error += errors[summary.rows++] =
            fabs(trials[i].held_out_s / row->measured_s - 1);
        summary.mean_error_before += fabs(trials[i].before_s / row->measured_s - 1);
    }
    const double count = (double)summary.rows, usual = log(usual_spread);
    if ((folds & (folds - 1)) == 0) {
        /* With nothing held out, the range at least holds what was measured. */
        tier->calibration.spread[GCOST_CALIBRATED] = worst_fitted > usual ? exp(worst_fitted) : 0;
        return (gcost_held_out){0};
    }
    summary.mean_error /= count;
    summary.mean_error_before /= count;
    summary.median_error = gcost_quantile(errors, summary.rows, 0.5);
    tier->calibration.held_out_error = summary.mean_error;
    tier->calibration.spread[GCOST_CALIBRATED] = exp(
        (count * gcost_quantile(misses, summary.rows, covered_share) + usual_spread_rows * usual) /
        (count + usual_spread_rows));
    return summary;
}

gcost_status gcost_fit_and_validate(gcost_arena *arena, gcost_fit_rows *rows, gcost_fitted *fitted,
                                    gcost_held_out **errors, gcost_error *err)
{
    trial *trials = gcost_new_array(arena, trial, rows->count + 1);
    double *scratch = gcost_new_array(arena, double, 2 * rows->count + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    deal(arena, rows, trials);
    for (int fold = 0; fold < FOLDS; fold++)
        GCOST_TRY(hold_out(arena, rows, trials, fold, err));
    GCOST_TRY(gcost_fit(arena, rows, GCOST_FIT_DEVICES, fitted, err));
    *errors = gcost_new_array(arena, gcost_held_out, fitted->count + 1);
    for (size_t i = 0; *errors && i < fitted->count; i++)
        (*errors)[i] = summarize(rows, trials, &fitted->at[i], scratch, scratch + rows->count);
    return gcost_arena_status(arena, err);
}
