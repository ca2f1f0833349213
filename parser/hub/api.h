/* The two requests that are made of the hub, and what its refusals mean. */
#ifndef GCOST_PARSER_HUB_API_H
#define GCOST_PARSER_HUB_API_H

#include "base/http.h"
#include "parser/hub/name.h"
#include "parser/hub/settings.h"

typedef struct {
    gcost_hub_endpoint endpoint;
    gcost_hub_name name;
    const char *commit;  /* that the revision stands for, so that all files are of one version */
    gcost_strings paths; /* of all its files */
} gcost_hub_repository;

/* Fills in the commit and the paths. GCOST_IO means that the hub is out of reach or busy. */
gcost_status gcost_hub_list(gcost_http *http, gcost_hub_repository *repository, gcost_arena *arena,
                            gcost_error *err);

/* The same from the body of its answer. */
gcost_status gcost_read_hub_listing(gcost_bytes_view json, gcost_hub_repository *repository,
                                    gcost_arena *arena, gcost_error *err);

/* Appends `size` bytes of a file from `offset` to `bytes`, or as many as there are, and gives the
 * file's size. Threads may call it at once, each with its own `http`. */
gcost_status gcost_hub_read(gcost_http *http, const gcost_hub_repository *repository,
                            const char *path, int64_t offset, size_t size, gcost_buffer *bytes,
                            int64_t *file_bytes, gcost_error *err);

#endif
