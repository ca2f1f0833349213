/* The views of `devices`, whose data is a gcost_catalogue. */
#ifndef GCOST_REPORT_DEVICES_H
#define GCOST_REPORT_DEVICES_H

#include "report/result.h"
#include "scenarios/catalogue.h"

extern const gcost_result_kind gcost_devices_kind;

#endif
