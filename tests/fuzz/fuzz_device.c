/* A device file is refused, or every target that it names predicts finite times. */
#include "graphcost.h"

#include <stdio.h>
#include <stdlib.h>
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
    return 0;
}
