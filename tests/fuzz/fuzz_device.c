/* A device file is refused, or every target that it names predicts finite times. A value is put
 * into it, or refused. */
#include "base/yaml/write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/graphcost-fuzz-XXXXXX", path[sizeof folder + 16];

static void remove_files(void)
{
    unlink(path);
    rmdir(folder);
}

/* MatMul(x: float[8, 8], x), as ONNX's wire format has it. */
static gcost_model *small_model(void)
{
    static const char bytes[] = "\x08\x08\x42\x02\x10\x11\x3a\x2d"
                                "\x0a\x11\x0a\x01x\x0a\x01x\x12\x01y\x22\x06MatMul"
                                "\x5a\x13\x0a\x01x\x12\x0e\x0a\x0c\x08\x01\x12\x08"
                                "\x0a\x02\x08\x08\x0a\x02\x08\x08"
                                "\x62\x03\x0a\x01y";
    gcost_model *model = NULL;
    if (gcost_model_open_memory(bytes, sizeof bytes - 1, "m", &model, NULL) != GCOST_OK)
        abort();
    return model;
}

static void render(gcost_result *result)
{
    const char *text = NULL;
    if (result && (gcost_result_text(result, "table", &text, NULL) != GCOST_OK ||
                   gcost_result_text(result, "json", &text, NULL) != GCOST_OK))
        abort();
}

static void require(bool holds)
{
    if (!holds)
        abort();
}

static const gcost_yaml *tree_of(gcost_arena *arena, const char *text)
{
    const gcost_yaml *root = NULL;
    require(gcost_yaml_parse(arena, "edited", text, strlen(text), &root, NULL) == GCOST_OK);
    return root;
}

/* Once put, a value is there, and putting it again changes no value. */
static void edit(const uint8_t *data, size_t size)
{
    static const char *const keys[] = {"calibrations", "t4", "tensorrt", NULL};
    gcost_arena arena = {0};
    gcost_error err = {""};
    gcost_yaml *value = gcost_yaml_add(&arena, NULL, NULL, GCOST_YAML_MAP);
    gcost_yaml_add_text(&arena, value, "runtime_version", "10.1: \"new\"\n# line");
    gcost_yaml_add_number(&arena, value, "rows", 3, "");
    const char *text = gcost_arena_text(&arena, size ? (const char *)data : "", size);
    if (gcost_yaml_put(&arena, "edited", &text, keys, value, &err) == GCOST_OK) {
        const gcost_yaml *once = tree_of(&arena, text), *found = once;
        for (size_t i = 0; keys[i]; i++)
            found = gcost_yaml_get(found, keys[i]);
        require(gcost_yaml_same(found, value));
        if (gcost_yaml_put(&arena, "edited", &text, keys, value, &err) == GCOST_OK)
            require(gcost_yaml_same(once, tree_of(&arena, text)));
    } else {
        require(strstr(err.message, "edited"));
    }
    gcost_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gcost_model *model;
    static gcost_options *options;
    if (!model) {
        if (!mkdtemp(folder))
            abort();
        snprintf(path, sizeof path, "%s/device.yaml", folder);
        atexit(remove_files);
        model = small_model();
        options = gcost_options_new();
        gcost_options_set(options, "on", path, NULL);
    }
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();

    gcost_result *result = NULL;
    double latency_ms = 0;
    if (gcost_predict(model, options, &result, NULL) == GCOST_OK &&
        (gcost_result_double(result, "predictions.0.latency_ms", &latency_ms, NULL) != GCOST_OK ||
         latency_ms <= 0))
        abort();
    render(result);
    gcost_result_free(result);
    edit(data, size);
    return 0;
}
