/* Weights that a node holds in its attributes, as the classical models of ai.onnx.ml do. */
#ifndef GCOST_OPS_RESOLVER_ATTRIBUTE_WEIGHTS_H
#define GCOST_OPS_RESOLVER_ATTRIBUTE_WEIGHTS_H

#include "ops/resolver/resolver.h"

/* Adds them to the graph's weights. A tensor among them is marked in `taken`, by its stored id. */
void gcost_add_attribute_weights(gcost_resolver *resolver, bool *taken);

#endif
