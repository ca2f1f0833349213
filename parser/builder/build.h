/* Builds an ordinary model from a description, out of the operators of ops/layers/.
 *
 * Its inputs are [batch, sequence] tokens or a signal of fixed size, [batch, encoder_sequence]
 * tokens for an encoder that feeds a decoder, and [batch, past] if it has a cache. The caches are
 * made by the graph, at the size that they have after the call, and are among its outputs. */
#ifndef GCOST_PARSER_BUILDER_BUILD_H
#define GCOST_PARSER_BUILDER_BUILD_H

#include "ir/description.h"
#include "ir/model.h"

/* Fills an empty model that has its format. The description must last as long as the model. */
gcost_status gcost_build(const gcost_description *description, gcost_model *model,
                         gcost_error *err);

/* Adds the parameter of a GCOST_STEP_UNUSED that its description gained after it was built. */
gcost_status gcost_build_unused(gcost_step *step, gcost_model *model, gcost_error *err);

/* Builds a model that has a description again, whole, with other options. The new one keeps `from`
 * alive; close it with gcost_model_close(). GCOST_BAD_OPTION if the shards don't divide it. */
gcost_status gcost_build_again(const gcost_model *from, gcost_build_options options,
                               gcost_model **out, gcost_error *err);

/* Makes a description's sizes those of one of its options' shards. */
gcost_status gcost_take_shard(gcost_description *description, gcost_error *err);

#endif
