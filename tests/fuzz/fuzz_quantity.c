/* Any text is a finite quantity that is not negative, or is refused with a reason. */
#include "base/quantity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    for (gcost_quantity kind = GCOST_QUANTITY_NUMBER; text && kind <= GCOST_QUANTITY_PRICE;
         kind++) {
        gcost_error err = {""};
        double real = 0;
        int64_t whole = 0;
        if (gcost_parse_quantity(text, kind, &real, &err) != GCOST_OK) {
            if (!*err.message)
                abort();
            continue;
        }
        if (!isfinite(real) || real < 0)
            abort();
        /* The two readers agree, but for rounding and a dropped fraction of a byte. */
        if (kind <= GCOST_QUANTITY_BYTES &&
            gcost_parse_integer(text, kind, &whole, &err) == GCOST_OK &&
            fabs((double)whole - real) > 1 + real * 1e-9)
            abort();
    }
    free(text);
    return 0;
}
