/* What an operator does with each of its inputs. */
#ifndef GCOST_OPS_ROLES_H
#define GCOST_OPS_ROLES_H

#include "ir/work.h"

#include <stddef.h>

/* One letter for each input; the last letter repeats, and NULL means "d". Write more than six in
 * pieces, each with its inputs' positions and names. These say how an input is read:
 *
 *   d  data. A stored tensor read so is a parameter, unless it is a scalar or holds indices.
 *   w  a weight: a parameter, wherever and as whatever type it is stored.
 *   b  a buffer: running statistics, a rotary table.
 *   c  control: a shape, axes, indices, a condition. If its values are needed and are not known,
 *      the user is told to --assume it.
 *   s  only its shape is read, and perhaps its type.
 *   t  only its type is read, which no input's size changes.
 *   -  it is handed on, whole or in part, and is read as the result is.
 *
 * The rest are read as one of those, and also say what the input is to a kernel:
 *
 *   read as d:  q k v  query, key, value    h  KV cache    H  recurrent state    I  bias
 *   read as w:  i  bias    n  another parameter, such as the scale of a norm inside the operator
 *   read as b:  z  quantization scale or zero point    m  mask    u  recurrent state
 *   D W  a factor of a product, read as d or w. Whichever factor is constant is the weight.
 *
 * Where a node's result is constant, its d and w inputs are read as that result is, so a transposed
 * or dequantized weight is still a weight. */
typedef const char *gcost_roles;

/* One of "dwbcst-". */
char gcost_reading_at(gcost_roles roles, size_t input);

/* GCOST_ROLE_FACTOR for D and W. */
gcost_role gcost_role_at(gcost_roles roles, size_t input);

#endif
