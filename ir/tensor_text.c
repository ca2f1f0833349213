#include "ir/tensor_text.h"

#include "base/text.h"
#include "ir/description.h"

#include <inttypes.h>
#include <string.h>

const char *gcost_brief_name(gcost_arena *arena, const char *name)
{
    return gcost_shortened(arena, name, 56);
}

const char *gcost_tensor_form_text(gcost_arena *arena, const gcost_tensor *tensor)
{
    if (tensor->kind == GCOST_SEQUENCE)
        return "sequence";
    if (tensor->kind == GCOST_NONE || tensor->kind == GCOST_TEXT)
        return tensor->kind == GCOST_NONE ? "none" : "text";
    return gcost_arena_string(arena, gcost_shape_text(tensor->shape).text);
}

const char *gcost_tensors_text(gcost_arena *arena, const gcost_tensors *tensors)
{
    enum { WIDTH = 76 };
    const char *line = tensors->count ? "" : "none";
    for (size_t i = 0; i < tensors->count; i++) {
        const gcost_tensor *tensor = tensors->at[i];
        const char *dtype = gcost_dtype_name(tensor->dtype);
        const char *next = gcost_arena_printf(
            arena, "%s%s%s%s%s%s%s", line, i ? ", " : "", gcost_brief_name(arena, tensor->name),
            *tensor->name ? " " : "", dtype ? dtype : "", dtype ? " " : "",
            gcost_tensor_form_text(arena, tensor));
        if (i && strlen(next) > WIDTH)
            return gcost_arena_printf(arena, "%s, and %zu more", line, tensors->count - i);
        line = next;
    }
    return line;
}

const char *gcost_inputs_text(gcost_arena *arena, const gcost_graph *graph)
{
    gcost_tensors given = graph->inputs;
    const gcost_description *description = graph->model->description;
    if (!description || !description->main.cached || description->options.uncached)
        return gcost_tensors_text(arena, &given);
    const int64_t past = given.at[--given.count]->shape->dim[1].size;
    const char *text = gcost_tensors_text(arena, &given);
    return past > 0
               ? gcost_arena_printf(arena, "%s, %" PRId64 " tokens in the KV cache", text, past)
               : text;
}
