#include "tests/fuzz/weight_files.h"

#include "parser/folder.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gcost_folder folder;
    const fuzzed_file *files;
} memory_folder;

static gcost_status fetch(const gcost_source *source, int64_t offset, void *buffer, size_t size,
                          gcost_error *err)
{
    (void)err;
    const fuzzed_file *file = source->context;
    const size_t left = (size_t)offset < file->size ? file->size - (size_t)offset : 0;
    memset(buffer, 0, size);
    if (left)
        memcpy(buffer, file->data + offset, left < size ? left : size);
    return GCOST_OK;
}

static gcost_status open_file(gcost_folder *folder, const char *name, gcost_source *source,
                              gcost_error *err)
{
    (void)err;
    const fuzzed_file *file = ((memory_folder *)folder)->files;
    while (strcmp(file->name, name) != 0)
        file++;
    *source = (gcost_source){.fd = -1,
                             .size = (int64_t)file->size + file->zeros,
                             .fetch = fetch,
                             .context = (void *)file};
    return GCOST_OK;
}

int analyze_files(const fuzzed_file *files, size_t count, const char *named)
{
    gcost_arena arena = {0};
    memory_folder memory = {{.open = open_file}, files};
    for (size_t i = 0; i < count; i++)
        (void)gcost_push(&arena, &memory.folder.files, files[i].name);
    gcost_error err = {""};
    gcost_model *model = NULL;
    gcost_result *result = NULL;
    gcost_status status = gcost_parse_folder(&memory.folder, named, "fuzz", &model, &err);
    if (status == GCOST_OK)
        status = gcost_analyze(model, NULL, &result, &err);
    for (int json = 0; json <= 1 && status == GCOST_OK; json++) {
        const char *text = NULL;
        status = gcost_result_text(result, json ? "json" : "table", &text, &err);
    }
    if (status != GCOST_OK && !*err.message)
        abort();
    gcost_result_free(result);
    gcost_model_close(model);
    gcost_arena_free(&arena);
    return 0;
}
