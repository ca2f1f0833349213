#include "ir/description.h"

enum { USUAL_SEQUENCE = 128 };

int64_t gcost_cache_width(const gcost_stack *stack)
{
    return stack->latent_rank ? stack->latent_rank + stack->rotary_size
                              : stack->kv_heads * (stack->head_size + stack->value_size);
}

int64_t gcost_conv_channels(const gcost_stack *stack, gcost_mixer mixer)
{
    const gcost_scan *scan = &stack->scan;
    const bool convolves_keys = mixer == GCOST_MAMBA2 || mixer == GCOST_GATED_DELTA;
    return scan->heads * scan->head_size +
           (convolves_keys ? 2 * scan->groups * scan->state_size : 0);
}

int64_t gcost_state_size(const gcost_stack *stack, gcost_mixer mixer)
{
    const gcost_scan *scan = &stack->scan;
    return mixer == GCOST_SHORT_CONV ? 0 : scan->heads * scan->head_size * scan->state_size;
}

double gcost_cache_values(const gcost_stack *stack, int64_t tokens)
{
    double kept = 0;
    for (int64_t i = 0; stack->cached && i < stack->layer_count; i++) {
        const gcost_layer *layer = &stack->layers[i];
        if (layer->mixer == GCOST_ATTENTION)
            kept += (double)(layer->window && layer->window < tokens ? layer->window : tokens);
    }
    return kept * (double)gcost_cache_width(stack);
}

double gcost_state_values(const gcost_stack *stack)
{
    double values = 0;
    for (int64_t i = 0; stack->cached && i < stack->layer_count; i++) {
        const gcost_mixer mixer = stack->layers[i].mixer;
        if (mixer != GCOST_NO_MIXER && mixer != GCOST_ATTENTION)
            values +=
                (double)gcost_conv_channels(stack, mixer) * (double)(stack->scan.conv_size - 1) +
                (double)gcost_state_size(stack, mixer);
    }
    return values;
}

int64_t gcost_usual_sequence(const gcost_description *description)
{
    const int64_t most = description->max_context;
    return most && most < USUAL_SEQUENCE ? most : USUAL_SEQUENCE;
}
