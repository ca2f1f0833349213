/* Shapes: a rank and its dimensions, held by value. */
#ifndef GCOST_IR_SHAPE_H
#define GCOST_IR_SHAPE_H

#include "ir/dim.h"
#include "ir/limits.h"

enum { GCOST_NO_RANK = -1 };

typedef struct {
    int rank;      /* GCOST_NO_RANK if unknown; {0} is a scalar */
    bool too_deep; /* a dimension past GCOST_MAX_RANK was dropped; the resolver reports it */
    gcost_dim dim[GCOST_MAX_RANK];
} gcost_shape;

extern const gcost_shape gcost_scalar_shape;

/* A shape from its dimensions: GCOST_SHAPE(batch, gcost_exact(3)). */
#define GCOST_SHAPE(...)                                                                           \
    ((gcost_shape){.rank = sizeof((gcost_dim[]){__VA_ARGS__}) / sizeof(gcost_dim),                 \
                   .dim = {__VA_ARGS__}})

/* `rank` unknown dimensions; a negative rank gives an unknown one. */
gcost_shape gcost_shape_of_rank(int64_t rank);

/* A negative axis counts from the end. Unknown if there is no such axis. */
gcost_dim gcost_dim_at(const gcost_shape *shape, int64_t axis);

/* These leave a shape of unknown rank as it is. */
void gcost_shape_append(gcost_shape *shape, gcost_dim dim);
void gcost_shape_insert(gcost_shape *shape, int axis, gcost_dim dim);
void gcost_shape_remove(gcost_shape *shape, int axis);
void gcost_shape_append_axes(gcost_shape *shape, const gcost_shape *from, int first, int end);

/* The product of axes [first, end), cut to the rank. */
gcost_dim gcost_shape_product(const gcost_shape *shape, int first, int end);
gcost_dim gcost_shape_elements(const gcost_shape *shape);

/* That of the least sure dimension. */
gcost_certainty gcost_shape_certainty(const gcost_shape *shape);

/* How many dimensions are not exact; negative if the rank is unknown. */
int gcost_shape_open_axes(const gcost_shape *shape);

/* Provably the same. */
bool gcost_shapes_equal(const gcost_shape *a, const gcost_shape *b);

/* Writes the element strides of a contiguous tensor of this exact shape. */
void gcost_contiguous_strides(const gcost_shape *shape, int64_t strides[GCOST_MAX_RANK]);

/* For messages and tables: "1x3x?x<=100", "scalar" or "?". Use as gcost_shape_text(s).text. */
typedef struct {
    char text[GCOST_MAX_RANK * 24];
} gcost_shape_label;
gcost_shape_label gcost_shape_text(const gcost_shape *shape);

#endif
