#include "runner/protocol/encoding.h"

#include <string.h>

/* Takes over both. */
static json_t *appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *encode_givens(const gcost_given *givens, size_t count)
{
    json_t *list = json_array();
    for (const gcost_given *given = givens; count--; given++) {
        json_t *numbers = json_array();
        for (size_t i = 0; i < given->count; i++)
            numbers = appended(numbers, given->numbers[i].is_real
                                            ? json_real(given->numbers[i].real)
                                            : json_integer(given->numbers[i].integer));
        list = appended(
            list, json_pack("{so so}", "name", gcost_message_text(given->name), "is", numbers));
    }
    return list;
}

static gcost_given decode_given(gcost_arena *arena, const json_t *json)
{
    const json_t *list = json_object_get(json, "is");
    gcost_scalar *numbers = gcost_new_array(arena, gcost_scalar, json_array_size(list));
    size_t count = 0;
    for (const json_t *number = NULL; numbers && (number = json_array_get(list, count)); count++)
        numbers[count] = json_is_real(number) ? gcost_real(json_real_value(number))
                                              : gcost_integer(json_integer_value(number));
    return (gcost_given){gcost_member_text(arena, json, "name"), numbers, count};
}

static json_t *named_integer(const char *name, json_int_t value)
{
    return json_pack("{so sI}", "name", gcost_message_text(name), "is", value);
}

json_t *gcost_encode_bindings(const gcost_bindings *bindings)
{
    json_t *dims = json_array(), *dtypes = json_array();
    for (size_t i = 0; i < bindings->dims.count; i++)
        dims = appended(dims, named_integer(bindings->dims.at[i].name, bindings->dims.at[i].size));
    for (size_t i = 0; i < bindings->dtypes.count; i++)
        dtypes = appended(dtypes,
                          named_integer(bindings->dtypes.at[i].name, bindings->dtypes.at[i].dtype));
    return json_pack("{sI so so so so so}", "batch", (json_int_t)bindings->batch, "dims", dims,
                     "dtypes", dtypes, "shapes",
                     encode_givens(bindings->shapes.at, bindings->shapes.count), "values",
                     encode_givens(bindings->values.at, bindings->values.count), "assumptions",
                     encode_givens(bindings->assumptions.at, bindings->assumptions.count));
}

#define FOR_EACH_ITEM(item, object, key)                                                           \
    for (size_t index_ = 0; ((item) = json_array_get(json_object_get(object, key), index_));       \
         index_++)

gcost_bindings gcost_decode_bindings(gcost_arena *arena, const json_t *json)
{
    gcost_bindings bindings = {.batch = gcost_member_integer(json, "batch")};
    const json_t *item = NULL;
    FOR_EACH_ITEM(item, json, "dims")
    {
        (void)gcost_push(arena, &bindings.dims,
                         (gcost_named_size){gcost_member_text(arena, item, "name"),
                                            gcost_member_integer(item, "is")});
    }
    FOR_EACH_ITEM(item, json, "dtypes")
    {
        const uint64_t dtype = (uint64_t)gcost_member_integer(item, "is");
        (void)gcost_push(arena, &bindings.dtypes,
                         (gcost_given_dtype){gcost_member_text(arena, item, "name"),
                                             dtype < GCOST_DTYPE_COUNT ? dtype : GCOST_NO_DTYPE});
    }
    FOR_EACH_ITEM(item, json, "shapes")
    {
        (void)gcost_push(arena, &bindings.shapes, decode_given(arena, item));
    }
    FOR_EACH_ITEM(item, json, "values")
    {
        (void)gcost_push(arena, &bindings.values, decode_given(arena, item));
    }
    FOR_EACH_ITEM(item, json, "assumptions")
    {
        (void)gcost_push(arena, &bindings.assumptions, decode_given(arena, item));
    }
    return bindings;
}

json_t *gcost_encode_training(const gcost_training *training)
{
    if (!training)
        return json_null();
    json_t *globs = json_array();
    for (size_t i = 0; i < training->trainable.count; i++)
        globs = appended(globs,
                         json_pack("{so}", "glob", gcost_message_text(training->trainable.at[i])));
    return json_pack(
        "{ss ss sI so sb si si}", "optimizer", gcost_optimizer_names[training->optimizer], "loss",
        gcost_loss_names[training->loss], "accumulate", (json_int_t)training->accumulation,
        "trainable", globs, "on_gpu", training->types.on_gpu, "held", training->types.held,
        "autocast", training->types.autocast);
}

static gcost_status decode_choice(gcost_arena *arena, const json_t *json, const char *key,
                                  const char *const *names, int *choice, gcost_error *err)
{
    const char *name = gcost_member_text(arena, json, key);
    for (*choice = 0; names[*choice]; ++*choice)
        if (strcmp(names[*choice], name) == 0)
            return GCOST_OK;
    return gcost_fail(err, GCOST_UNSUPPORTED, "this back end knows no %s '%.60s'", key, name);
}

static gcost_dtype decode_dtype(const json_t *json, const char *key)
{
    const uint64_t dtype = (uint64_t)gcost_member_integer(json, key);
    return dtype < GCOST_DTYPE_COUNT ? dtype : GCOST_NO_DTYPE;
}

gcost_status gcost_decode_training(gcost_arena *arena, const json_t *json,
                                   const gcost_training **training, gcost_error *err)
{
    *training = NULL;
    if (!json_is_object(json))
        return GCOST_OK;
    const int64_t passes = gcost_member_integer(json, "accumulate");
    gcost_training asked = {.accumulation = passes > 1 ? passes : 1,
                            .gpus = 1,
                            .types = {json_is_true(json_object_get(json, "on_gpu")),
                                      decode_dtype(json, "held"), decode_dtype(json, "autocast")}};
    int loss = 0;
    GCOST_TRY(
        decode_choice(arena, json, "optimizer", gcost_optimizer_names, &asked.optimizer, err));
    GCOST_TRY(decode_choice(arena, json, "loss", gcost_loss_names, &loss, err));
    asked.loss = (gcost_loss)loss;
    const json_t *item = NULL;
    FOR_EACH_ITEM(item, json, "trainable")
    {
        (void)gcost_push(arena, &asked.trainable, gcost_member_text(arena, item, "glob"));
    }
    *training = gcost_arena_copy(arena, &asked, 1, sizeof asked);
    return gcost_arena_status(arena, err);
}

json_t *gcost_encode_sheet(const gcost_device *device)
{
    json_t *peaks = json_array();
    for (int math = 0; math < GCOST_MATH_COUNT; math++)
        peaks = appended(peaks, json_real(device->peak[math]));
    return json_pack(
        "{sb so so so so sf sf so sf sf sf sf}", "cpu", device->kind == GCOST_CPU, "name",
        gcost_message_text(device->name), "vendor", gcost_message_text(device->vendor),
        "architecture", gcost_message_text(device->architecture), "notes",
        gcost_message_text(device->notes), "units", device->units, "clock_hz", device->clock_hz,
        "peaks", peaks, "memory_bytes", device->memory_bytes, "bandwidth_bytes_s",
        device->bandwidth_bytes_s, "cache_bytes", device->cache_bytes, "power_w", device->power_w);
}

gcost_device gcost_decode_sheet(gcost_arena *arena, const json_t *json)
{
    gcost_device device = {.id = "",
                           .kind =
                               json_is_true(json_object_get(json, "cpu")) ? GCOST_CPU : GCOST_GPU,
                           .name = gcost_member_text(arena, json, "name"),
                           .vendor = gcost_member_text(arena, json, "vendor"),
                           .architecture = gcost_member_text(arena, json, "architecture"),
                           .notes = gcost_member_text(arena, json, "notes"),
                           .units = gcost_member_real(json, "units"),
                           .clock_hz = gcost_member_real(json, "clock_hz"),
                           .memory_bytes = gcost_member_real(json, "memory_bytes"),
                           .bandwidth_bytes_s = gcost_member_real(json, "bandwidth_bytes_s"),
                           .cache_bytes = gcost_member_real(json, "cache_bytes"),
                           .power_w = gcost_member_real(json, "power_w")};
    /* A GPU's driver has taken off its own share, and ECC's. */
    device.usable_memory_bytes = device.kind == GCOST_GPU ? device.memory_bytes : 0;
    for (size_t math = 0; math < GCOST_MATH_COUNT; math++)
        device.peak[math] = json_number_value(json_array_get(json_object_get(json, "peaks"), math));
    return device;
}

json_t *gcost_encode_kernels(const gcost_timed_kernels *kernels)
{
    json_t *list = json_array();
    for (size_t i = 0; i < kernels->count; i++) {
        const gcost_timed_kernel *kernel = &kernels->at[i];
        json_t *nodes = json_array();
        for (size_t j = 0; j < kernel->nodes.count; j++)
            nodes = appended(nodes, json_integer((json_int_t)kernel->nodes.at[j]));
        list =
            appended(list, json_pack("{so so so sf sf}", "name", gcost_message_text(kernel->name),
                                     "op", gcost_message_text(kernel->op), "nodes", nodes,
                                     "start_s", kernel->start_s, "duration_s", kernel->duration_s));
    }
    return list;
}

gcost_timed_kernels gcost_decode_kernels(gcost_arena *arena, const json_t *json, size_t node_count)
{
    gcost_timed_kernels kernels = {0};
    const json_t *item = NULL, *id = NULL;
    for (size_t i = 0; (item = json_array_get(json, i)); i++) {
        gcost_timed_kernel kernel = {.name = gcost_member_text(arena, item, "name"),
                                     .op = gcost_member_text(arena, item, "op"),
                                     .start_s = gcost_member_real(item, "start_s"),
                                     .duration_s = gcost_member_real(item, "duration_s")};
        FOR_EACH_ITEM(id, item, "nodes")
        {
            if ((size_t)json_integer_value(id) < node_count)
                (void)gcost_push(arena, &kernel.nodes, (size_t)json_integer_value(id));
        }
        (void)gcost_push(arena, &kernels, kernel);
    }
    return kernels;
}
