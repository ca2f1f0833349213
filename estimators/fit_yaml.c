/* Writes fitted layers as a hardware file. docs/hardware.md describes the keys. */
#include "estimators/fit.h"
#include "hwdb/hwdb.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Plain where YAML would read it back as the same text, and quoted elsewhere. */
static void write_text(FILE *out, const char *text)
{
    const size_t plain = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_.");
    if (!text[plain] && *text >= 'a' && strcmp(text, "null") != 0) {
        fputs(text, out);
        return;
    }
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at < ' ' || *at == 127)
            fprintf(out, "\\x%02x", *at);
        else
            fprintf(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    fputc('"', out);
}

static void write_key(FILE *out, int depth, const char *key)
{
    fprintf(out, "%*s", 2 * depth, "");
    write_text(out, key);
    fputs(":\n", out);
}

static void write_string(FILE *out, int depth, const char *key, const char *text)
{
    if (!text || !*text)
        return;
    fprintf(out, "%*s%s: ", 2 * depth, "", key);
    write_text(out, text);
    fputc('\n', out);
}

static void write_figure(FILE *out, int depth, const char *key, double value, const char *unit)
{
    if (value > 0)
        fprintf(out, "%*s%s: %.9g%s\n", 2 * depth, "", key, value, unit);
}

static void write_list(FILE *out, int depth, const char *key, const char *const *items,
                       size_t count)
{
    if (!count)
        return;
    fprintf(out, "%*s%s: [", 2 * depth, "", key);
    for (size_t i = 0; i < count; i++) {
        write_text(out, items[i]);
        fputs(i + 1 < count ? ", " : "]\n", out);
    }
}

static void write_set(FILE *out, const char *key, const char *const *names, unsigned set)
{
    const char *members[32];
    size_t count = 0;
    for (int i = 0; names[i]; i++)
        if (set & 1U << i)
            members[count++] = names[i];
    write_list(out, 3, key, members, count);
}

static void write_device(FILE *out, const gcost_device *device)
{
    write_key(out, 1, device->id);
    write_string(out, 2, "like", device->like);
    write_string(out, 2, "name", device->name);
    write_string(out, 2, "kind", gcost_device_kind_names[device->kind]);
    write_string(out, 2, "vendor", device->vendor);
    write_string(out, 2, "architecture", device->architecture);
    write_figure(out, 2, "units", device->units, "");
    write_figure(out, 2, "clock", device->clock_hz / 1e6, " MHz");
    write_key(out, 2, "peak");
    for (int math = 0; math < GCOST_MATH_COUNT; math++)
        write_figure(out, 3, gcost_math_names[math], device->peak[math] / 1e9,
                     math == GCOST_MATH_INT8 ? " GOPS" : " GFLOPS");
    write_figure(out, 2, "memory", device->memory_bytes / (1 << 20), " MiB");
    write_figure(out, 2, "bandwidth", device->bandwidth_bytes_s / 1e9, " GB/s");
    write_figure(out, 2, "cache", device->cache_bytes / (1 << 10), " KiB");
    write_figure(out, 2, "power", device->power_w, " W");
    write_figure(out, 2, "process", device->process_nm, " nm");
    write_string(out, 2, "inline_ecc", device->inline_ecc ? "true" : NULL);
    write_list(out, 2, "sources", device->sources.at, device->sources.count);
    write_list(out, 2, "unchecked", device->unchecked.at, device->unchecked.count);
    write_list(out, 2, "derived", device->derived.at, device->derived.count);
    write_string(out, 2, "notes", device->notes);
}

/* Factors within a fifth of a percent of 1 are left out. */
static void write_values(FILE *out, const gcost_calibration *calibration)
{
    bool whole = false, begun = false;
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++)
        whole |= calibration->replaces[i];
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++) {
        const double value = calibration->values.log[i];
        if (whole ? !calibration->replaces[i] : fabs(value) < 2e-3)
            continue;
        if (!begun)
            write_key(out, 3, whole ? "coefficients" : "factors");
        begun = true;
        fprintf(out, "        %s: %.4g\n", gcost_coefficient_names[i],
                fmin(fmax(exp(value), 1e-9), 1e9));
    }
}

static void write_calibration(FILE *out, const gcost_calibration *calibration)
{
    write_string(out, 3, "runtime_version", calibration->version);
    write_figure(out, 3, "threads", calibration->threads, "");
    write_figure(out, 3, "rows", calibration->rows, "");
    write_figure(out, 3, "held_out_error", round(1000 * calibration->held_out_error) / 10, "%");
    write_set(out, "precisions", gcost_precision_names, calibration->precisions);
    write_set(out, "kernels", gcost_kernel_class_names, calibration->classes);
    write_figure(out, 3, "least_macs", calibration->least_macs, "");
    write_figure(out, 3, "most_macs", calibration->most_macs, "");
    write_figure(out, 3, "least_batch", calibration->least_batch, "");
    write_figure(out, 3, "most_batch", calibration->most_batch, "");
    bool begun = false;
    for (int i = 0; i < GCOST_EVIDENCE_COUNT; i++) {
        if (!begun && calibration->spread[i] > 0)
            write_key(out, 3, "spread");
        begun |= calibration->spread[i] > 0;
        write_figure(out, 4, gcost_evidence_names[i],
                     fmin(round(1000 * calibration->spread[i]) / 1000, 1e9), "");
    }
    write_values(out, calibration);
}

static bool opens_scope(const gcost_fitted_layer *layers, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(layers[i].scope, layers[index].scope) == 0)
            return false;
    return true;
}

static void write_file(FILE *out, const gcost_fitted_layer *layers, size_t count, bool with_devices)
{
    fprintf(out, "version: %d\n%s", GCOST_HWDB_FORMAT, with_devices ? "devices:\n" : "");
    for (size_t i = 0; with_devices && i < count; i++)
        if (layers[i].device && opens_scope(layers, i))
            write_device(out, layers[i].device);
    write_key(out, 0, "calibrations");
    for (size_t i = 0; i < count; i++) {
        if (!opens_scope(layers, i))
            continue;
        write_key(out, 1, layers[i].scope);
        for (size_t j = i; j < count; j++)
            if (strcmp(layers[j].scope, layers[i].scope) == 0) {
                write_key(out, 2, layers[j].runtime ? layers[j].runtime->id : "any");
                write_calibration(out, &layers[j].calibration);
            }
    }
}

gcost_status gcost_fitted_yaml(gcost_arena *arena, const gcost_fitted_layer *layers, size_t count,
                               bool with_devices, const char **text, gcost_error *err)
{
    /* The program around the library may have set a locale with a decimal comma. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return gcost_out_of_memory(err);
    const locale_t previous = uselocale(plain);
    char *written = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&written, &size);
    if (out)
        write_file(out, layers, count, with_devices);
    arena->failed |= !out || fclose(out) != 0 || !written;
    *text = arena->failed ? "" : gcost_arena_string(arena, written);
    free(written);
    uselocale(previous);
    freelocale(plain);
    return gcost_arena_status(arena, err);
}
