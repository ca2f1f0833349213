#include "report/evidence.h"

static const char *const meanings[GCOST_EVIDENCE_COUNT] = {
    [GCOST_CALIBRATED] = "calibrated: models like this one were timed on this device and runtime.",
    [GCOST_EXTRAPOLATED] = "extrapolated: this device and runtime were timed, but on other models "
                           "or settings, or too briefly.",
    [GCOST_TRANSFERRED] = "transferred: only another runtime, or other devices of this "
                          "architecture, were timed.",
    [GCOST_UNCALIBRATED] =
        "uncalibrated: no similar device was timed, or part of the work rests on assumptions."};

void gcost_page_evidence(gcost_page *page, gcost_evidence evidence)
{
    for (size_t i = 0; i < page->footer.count; i++)
        if (page->footer.at[i] == meanings[evidence])
            return;
    (void)gcost_push(page->arena, &page->footer, meanings[evidence]);
}
