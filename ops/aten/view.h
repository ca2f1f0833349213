/* Views whose axes each run along an axis of the input: slices, transpositions and the like. */
#ifndef GCOST_OPS_ATEN_VIEW_H
#define GCOST_OPS_ATEN_VIEW_H

#include "ops/geometry.h"

/* Makes `out` the part `span` of `in`'s `axis`. */
void gcost_narrow_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in, int axis,
                       gcost_span span);

/* Makes `out` position `index` of `in`'s `axis`, which it lacks. */
void gcost_select_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in, int axis,
                       gcost_dim index);

/* Makes `out` a view of `in` broadcast to `shape`, in which -1 keeps a size. */
gcost_status gcost_expand_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in,
                               const gcost_shape *shape, gcost_error *err);

/* Makes `out` a view of the vector `in`, laid along `axis` of `shape` and repeated along the rest.
 */
void gcost_spread_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in,
                       const gcost_shape *shape, int axis);

#endif
