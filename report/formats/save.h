/* Saves a report, and never in place of what users made or measured. */
#ifndef GCOST_REPORT_FORMATS_SAVE_H
#define GCOST_REPORT_FORMATS_SAVE_H

#include "report/result.h"

gcost_status gcost_save_report(gcost_result *result, const char *format, const char *path,
                               gcost_error *err);

/* protected.c. Fails if the file is a model, a budget file, a device file or a table of timings. */
gcost_status gcost_refuse_protected(const char *path, gcost_error *err);

#endif
