#include "tests/fuzz/sending.h"

#include "parser/file_access.h"
#include "runner/client/sending.h"

#include <stdlib.h>

void prepare_to_send(const void *data, size_t size, const gcost_model *model)
{
    const gcost_bytes_view file = {data, size};
    const gcost_scalar sizes[] = {gcost_integer(2), gcost_integer(3), gcost_integer(4),
                                  gcost_integer(4)};
    gcost_arena arena = {0};
    gcost_bindings bindings = {0};
    gcost_graph *graph = NULL;
    gcost_stripped stripped = {0};
    gcost_error err = {""};
    gcost_status status = gcost_resolve(model, &bindings, &arena, &graph, &err);
    if (status == GCOST_BAD_OPTION) { /* a scripted file has no shapes */
        (void)gcost_push(&arena, &bindings.shapes, (gcost_given){"", sizes, GCOST_COUNT_OF(sizes)});
        status = gcost_resolve(model, &bindings, &arena, &graph, &err);
    }
    if (status == GCOST_OK)
        status = gcost_refuse_file_access(file, model, &err);
    if (status == GCOST_OK)
        status = gcost_strip(file, graph, &bindings, &stripped, &err);
    if (status != GCOST_OK && !*err.message)
        abort();
    free(stripped.file.data);
    gcost_arena_free(&arena);
}
