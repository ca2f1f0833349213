#include "gate/outcome.h"

gcost_check_tally gcost_tally_checks(const gcost_check_outcome *outcome)
{
    gcost_check_tally tally = {0};
    for (size_t i = 0; i < outcome->models.count; i++) {
        const gcost_checked_model *model = &outcome->models.at[i];
        tally.checks += model->lines.count;
        tally.skipped += model->skipped.count;
        for (size_t j = 0; j < model->lines.count; j++)
            tally.failures += !model->lines.at[j].verdict.passed;
    }
    return tally;
}

bool gcost_check_passed(const gcost_check_outcome *outcome)
{
    const gcost_check_tally tally = gcost_tally_checks(outcome);
    return tally.checks && !tally.failures && !outcome->unheld.count;
}

const gcost_checked_model *gcost_worst_model(const gcost_check_outcome *outcome)
{
    const gcost_checked_model *worst = &outcome->models.at[0];
    for (size_t i = 1; i < outcome->models.count; i++)
        if (outcome->models.at[i].score < worst->score)
            worst = &outcome->models.at[i];
    return worst;
}
