/* Opens a model from a path, a pipe or memory. */
#include "base/locale.h"
#include "parser/open.h"
#include "parser/parse.h"

const char *gcost_version(void)
{
    return GCOST_VERSION;
}

gcost_status gcost_model_open(const char *path, gcost_model **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    return gcost_parse_path(path, out, err);
}

gcost_status gcost_model_open_memory(const void *data, size_t size, const char *name,
                                     gcost_model **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    return gcost_parse(&(gcost_source){.fd = -1, .data = data, .size = (int64_t)size},
                       name ? name : "model", out, err);
}
