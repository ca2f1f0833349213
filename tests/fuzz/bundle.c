#define _GNU_SOURCE /* NOLINT: for memmem() */
#include "tests/fuzz/bundle.h"

#include "ops/registry.h"
#include "tests/fuzz/sending.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

typedef struct {
    char name[256];
    const char *at, *end;
} entry;

/* Moves on to the entry that starts at or after e->end. */
static bool next_entry(entry *e, const char *end)
{
    const char *name = memmem(e->end, (size_t)(end - e->end), "\n@@", 3);
    const char *line_end = name ? memchr(name + 3, '\n', (size_t)(end - name - 3)) : NULL;
    if (!line_end)
        return false;
    snprintf(e->name, sizeof e->name, "m/%.*s", (int)(line_end - name - 3), name + 3);
    e->at = line_end + 1;
    e->end = memmem(e->at, (size_t)(end - e->at), "\n@@", 3);
    e->end = e->end ? e->end : end;
    return true;
}

static void check(gcost_status status, const gcost_error *err)
{
    if (status != GCOST_OK && !*err->message)
        abort();
}

static void analyze(gcost_model *model)
{
    gcost_error err = {""};
    gcost_result *result = NULL;
    gcost_status status = gcost_analyze(model, NULL, &result, &err);
    if (status == GCOST_BAD_OPTION) { /* a scripted file has no shapes */
        gcost_options *options = gcost_options_new();
        (void)gcost_options_set(options, "shape", "2x3x4x4", NULL);
        status = gcost_analyze(model, options, &result, &err);
        gcost_options_free(options);
    }
    check(status, &err);
    gcost_result_free(result);
}

int analyze_bundle(const uint8_t *data, size_t size)
{
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    for (entry e = {.end = (const char *)data}; next_entry(&e, (const char *)data + size);) {
        zip_source_t *bytes = zip_source_buffer(zip, e.at, (size_t)(e.end - e.at), 0);
        const zip_int64_t index = zip_file_add(zip, e.name, bytes, 0);
        if (index < 0)
            zip_source_free(bytes);
        else
            zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    if (zip_close(zip) != 0)
        zip_discard(zip);
    zip_stat_t stat;
    if (zip_source_stat(memory, &stat) == 0 && zip_source_open(memory) == 0) {
        char *archive = malloc(stat.size + 1);
        zip_source_read(memory, archive, stat.size);
        gcost_error err = {""};
        gcost_model *model = NULL;
        check(gcost_model_open_memory(archive, stat.size, "fuzz", &model, &err), &err);
        if (model)
            prepare_to_send(archive, stat.size, model);
        free(archive);
        if (model)
            analyze(model);
        gcost_model_close(model);
    }
    zip_source_free(memory);
    return 0;
}

/* A random row of PyTorch's, as both formats can name it. */
static void choose_operator(unsigned *seed, char *text, size_t size)
{
    int rows = 0;
    for (const gcost_op_table *table = gcost_aten_tables; table->rows; table++)
        for (const gcost_op *row = table->rows; row->name; row++)
            if (rand_r(seed) % ++rows == 0)
                snprintf(text, size, "ops.%s.%s", table->domain, row->name);
}

/* Replaces an operator or a number. Changing bytes seldom gets past the syntax to the rules. */
static size_t replace_word(char *text, size_t size, size_t capacity, unsigned *seed)
{
    static const char *const numbers[] = {"0",
                                          "1",
                                          "-1",
                                          "2",
                                          "-3",
                                          "5",
                                          "13",
                                          "100000",
                                          "4294967296",
                                          "9223372036854775807",
                                          "-9223372036854775808",
                                          "1e300",
                                          "None",
                                          "[]",
                                          "[1, 2]",
                                          "True",
                                          "\"same\"",
                                          "torch.rand([])",
                                          "torch.rand([0, 2])",
                                          "torch.nonzero(torch.rand([3]))",
                                          "ops.no.such()"};
    static const char name_bytes[] = "abcdefghijklmnopqrstuvwxyz0123456789_.";
    char word[128] = "";
    const bool number = rand_r(seed) % 2;
    size_t start = (size_t)rand_r(seed) % (size + 1);
    text[size] = '\0';
    while (start < size && !(number ? text[start] >= '0' && text[start] <= '9' && start &&
                                          strchr(" [(", text[start - 1])
                                    : strncmp(text + start, "ops.", 4) == 0 ||
                                          strncmp(text + start - (start > 0), " torch.", 7) == 0))
        start++;
    if (number)
        snprintf(word, sizeof word, "%s", numbers[(size_t)rand_r(seed) % GCOST_COUNT_OF(numbers)]);
    else
        choose_operator(seed, word, sizeof word);
    const size_t end = start + strspn(text + start, name_bytes), length = strlen(word);
    if (start == size || size - (end - start) + length > capacity)
        return size;
    memmove(text + start + length, text + end, size - end);
    memcpy(text + start, word, length);
    return size - (end - start) + length;
}

size_t mutate_bundle(uint8_t *data, size_t size, size_t capacity, unsigned seed, const char *suffix)
{
    char *first = (char *)data;
    entry chosen = {0};
    size_t offered = 0;
    for (entry e = {.end = first}; next_entry(&e, first + size);) {
        const size_t length = strlen(e.name), bytes = (size_t)(e.end - e.at) + 1;
        if (length >= strlen(suffix) && strcmp(e.name + length - strlen(suffix), suffix) == 0 &&
            (size_t)rand_r(&seed) % (offered += bytes) < bytes)
            chosen = e;
    }
    if (!chosen.at || size >= capacity)
        return LLVMFuzzerMutate(data, size, capacity);

    const size_t head = (size_t)(chosen.at - first), tail = (size_t)(first + size - chosen.end);
    const size_t room = capacity - head - tail;
    size_t length = (size_t)(chosen.end - chosen.at);
    char *text = malloc(room + 1);
    memcpy(text, chosen.at, length);
    if (strcmp(suffix, ".pkl") != 0 && rand_r(&seed) % 3)
        length = replace_word(text, length, room, &seed);
    else
        length = LLVMFuzzerMutate((uint8_t *)text, length, room);
    memmove(first + head + length, chosen.end, tail);
    memcpy(first + head, text, length);
    free(text);
    return head + length + tail;
}
