/* The encoder that runs once before a decoder, as in Whisper and T5. */
#ifndef GCOST_SCENARIOS_SERVING_ENCODER_H
#define GCOST_SCENARIOS_SERVING_ENCODER_H

#include "base/notes.h"
#include "ops/resolver/resolve.h"
#include "scenarios/serving/schedule.h"

typedef struct gcost_encoder {
    const gcost_model *model; /* NULL if it is part of the decoder's model */
    int64_t tokens;           /* of its input; 0 if that is a sound */
    double sound_s;
} gcost_encoder;

/* Whether it has the name that Optimum gives to an encoder. */
bool gcost_is_encoder_file(const gcost_model *model);

/* *encoder is NULL if the model has none. That of an exported decoder is the file beside it that
 * Optimum would have written, and `arena` then keeps it open. Its `tokens` are left to the caller.
 */
gcost_status gcost_find_encoder(const gcost_model *decoder, gcost_arena *arena,
                                gcost_encoder **encoder, gcost_error *err);

/* Sizes a separate encoder's inputs. Of the sizes in `bindings` it keeps only the batch. */
void gcost_bind_encoder(const gcost_encoder *encoder, gcost_arena *arena, gcost_bindings *bindings);

/* The length of the encoder's result: the keys of cross-attention. */
gcost_status gcost_encoded_length(const gcost_encoder *encoder, const gcost_model *decoder,
                                  gcost_arena *arena, int64_t *length, gcost_error *err);

/* Says which file is the encoder, or that the decoder's is missing. */
void gcost_note_encoder(gcost_notes *notes, const gcost_model *decoder, gcost_load load);

#endif
