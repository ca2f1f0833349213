/* The entries of a stripped archive. Its folder is not named after the original file. */
#include "parser/strip/parts.h"

#include <stdlib.h>

static const char *path_of(gcost_archive_copy *copy, const char *entry)
{
    return gcost_arena_printf(&copy->s->arena, "model/%s", entry);
}

gcost_status gcost_copy_entry(gcost_archive_copy *copy, const char *entry)
{
    gcost_archive_span content;
    if (!gcost_archive_has(&copy->from, entry))
        return GCOST_OK;
    GCOST_TRY(
        gcost_archive_read(&copy->from, entry, GCOST_MAX_EXPORT_BYTES, &content, copy->s->err));
    gcost_zip_add(&copy->to, path_of(copy, entry), content.at, gcost_span_size(content));
    return GCOST_OK;
}

void gcost_blank_entry(gcost_archive_copy *copy, const char *entry)
{
    const int64_t size = gcost_archive_size(&copy->from, entry);
    if (size >= 0)
        gcost_zip_add_zeros(&copy->to, path_of(copy, entry), (uint64_t)size);
}

gcost_status gcost_write_entry(gcost_archive_copy *copy, const char *entry, gcost_buffer content)
{
    const void *kept =
        content.size ? gcost_arena_copy(&copy->s->arena, content.data, content.size, 1) : "";
    free(content.data);
    if (content.failed || !kept)
        return gcost_out_of_memory(copy->s->err);
    gcost_zip_add(&copy->to, path_of(copy, entry), kept, content.size);
    return GCOST_OK;
}
