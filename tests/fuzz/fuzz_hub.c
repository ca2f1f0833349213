/* A name on the hub, or the hub's list of files, gives no path that leaves its folder. */
#include "parser/hub/api.h"

#include <stdlib.h>
#include <string.h>

static void check_path(gcost_arena *arena, const char *path)
{
    const char *framed = gcost_arena_printf(arena, "/%s/", path);
    const char *escaped = gcost_url_escaped(arena, path, "/");
    if (strstr(framed, "/../") || strstr(framed, "//") || strpbrk(escaped, "?#@ \r\n"))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gcost_arena arena = {0};
    gcost_hub_repository repository = {0};
    const gcost_hub_name *name = &repository.name;
    const char *text = gcost_arena_printf(&arena, GCOST_HUB_PREFIX "%s",
                                          gcost_arena_text(&arena, (const char *)data, size));
    if (gcost_read_hub_name(text, &arena, &repository.name, NULL) == GCOST_OK) {
        if (strcmp(gcost_url_escaped(&arena, name->repository, "/"), name->repository) != 0)
            abort();
        check_path(&arena, name->repository);
        check_path(&arena, name->revision);
        if (*name->path)
            check_path(&arena, name->path);
    }
    if (gcost_read_hub_listing((gcost_bytes_view){data, size}, &repository, &arena, NULL) ==
        GCOST_OK)
        check_path(&arena, repository.commit);
    for (size_t i = 0; i < repository.paths.count; i++)
        check_path(&arena, repository.paths.at[i]);
    gcost_arena_free(&arena);
    return 0;
}
