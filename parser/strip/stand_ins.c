/* Text and numbers that are sent in place of a model's own. */
#include "parser/strip/parts.h"

#include <inttypes.h>
#include <math.h>

const char *gcost_stand_in_text(gcost_stripper *s, const char *text)
{
    const char *stand_in = gcost_map_get(&s->stand_in_text, text);
    if (!stand_in) {
        stand_in = gcost_arena_printf(&s->arena, "text%" PRIu32, ++s->text_stand_ins);
        (void)gcost_map_put(&s->arena, &s->stand_in_text, gcost_arena_string(&s->arena, text),
                            (void *)stand_in);
    }
    return stand_in;
}

/* Multiples of the golden ratio spread evenly, and never repeat. */
double gcost_stand_in_real(gcost_stripper *s)
{
    return 0.25 + 0.75 * fmod(++s->stand_ins * 0.6180339887498949, 1);
}
