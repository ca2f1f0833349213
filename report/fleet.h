/* The views of `predict --rate`, whose data is a gcost_fleet_plan. */
#ifndef GCOST_REPORT_FLEET_H
#define GCOST_REPORT_FLEET_H

#include "report/result.h"
#include "scenarios/fleet/fleet.h"

extern const gcost_result_kind gcost_fleet_kind;

#endif
