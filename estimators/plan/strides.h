/* What a tensor's strides mean for the kernel that reads it. */
#ifndef GCOST_ESTIMATORS_PLAN_STRIDES_H
#define GCOST_ESTIMATORS_PLAN_STRIDES_H

#include "estimators/plan/plan.h"

/* Without the repeats of a broadcast; 0 if unknown. */
double gcost_distinct_elements(const gcost_tensor *tensor);

/* Each ignores axes of one element. */
bool gcost_last_axis_is_inner(const gcost_tensor *tensor);
bool gcost_is_channels_last(const gcost_tensor *tensor);
bool gcost_permutes(const gcost_tensor *in, const gcost_tensor *view);
bool gcost_moves_last_axis(const gcost_tensor *in, const gcost_tensor *view);

/* How a kernel with these traits walks `in` while it writes `out`. */
gcost_access gcost_access_between(const gcost_tensor *in, const gcost_tensor *out, unsigned traits);

#endif
