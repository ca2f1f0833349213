/* What sorting and fast transforms have in common. */
#ifndef GCOST_OPS_ATEN_SEARCH_H
#define GCOST_OPS_ATEN_SEARCH_H

#include "ir/dim.h"

/* log2(length) rounded up, and at least 1: the passes that divide and conquer makes. */
int gcost_halvings(gcost_dim length);

#endif
