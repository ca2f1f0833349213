/* Renders a result in a format, as text or into a file. */
#include "ir/suggest.h"
#include "report/result.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { TABLE, JSON, CSV, MARKDOWN, HTML, TRACE, TERMINAL, FORMAT_COUNT } format_id;
static const char *const format_names[] = {"table", "json",  "csv",     "markdown",
                                           "html",  "trace", "terminal"};

static gcost_status write_page(gcost_result *result, format_id format, FILE *out, gcost_error *err)
{
    gcost_arena arena = {0};
    gcost_page page = {.arena = &arena, .for_csv = format == CSV};
    result->kind->page(result->data, &page);
    if (!arena.failed && format == CSV)
        gcost_write_csv(&page, out);
    else if (!arena.failed && format == MARKDOWN)
        gcost_write_markdown(&page, &result->notes, out);
    else if (!arena.failed)
        gcost_write_table(&page, format == TERMINAL, out);
    const gcost_status status = gcost_arena_status(&arena, err);
    gcost_arena_free(&arena);
    return status;
}

static gcost_status write_json(gcost_result *result, FILE *out, gcost_error *err)
{
    const json_t *json = gcost_result_json(result, GCOST_JSON_WHOLE);
    if (!json || json_dumpf(json, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12)) != 0)
        return gcost_out_of_memory(err);
    fputc('\n', out);
    return GCOST_OK;
}

static gcost_status render(gcost_result *result, const char *name, FILE *out, gcost_error *err)
{
    gcost_suggestion suggestion = {.typed = name};
    for (const gcost_own_format *own = result->kind->formats; own && own->name; own++) {
        if (strcmp(own->name, name) == 0)
            return own->write(result->data, out, err);
        gcost_suggest_offer(&suggestion, own->name);
    }
    format_id format = TABLE;
    for (; format < FORMAT_COUNT && strcmp(format_names[format], name) != 0; format++)
        if (format != TERMINAL)
            gcost_suggest_offer(&suggestion, format_names[format]);
    switch (format) {
    case JSON:
        return write_json(result, out, err);
    case HTML:
        return gcost_write_html(result, out, err);
    case TRACE:
        return gcost_write_trace(result, out, err);
    case FORMAT_COUNT:
        gcost_error_set(err, "--format: `%s` has no format '%s'", result->kind->command, name);
        gcost_suggest_append(&suggestion, err);
        return GCOST_BAD_OPTION;
    default:
        return write_page(result, format, out, err);
    }
}

gcost_status gcost_result_text(gcost_result *result, const char *format, const char **text,
                               gcost_error *err)
{
    free(result->text);
    *text = result->text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&result->text, &size);
    if (!out)
        return gcost_out_of_memory(err);
    const gcost_status status = render(result, format, out, err);
    const bool failed = ferror(out);
    if (fclose(out) != 0 || failed || !result->text)
        return gcost_out_of_memory(err);
    *text = status == GCOST_OK ? result->text : NULL;
    return status;
}

/* Each of these leaves the cause of a failure in errno. */
static bool write_and_close(int fd, const char *text, bool sync)
{
    size_t left = strlen(text);
    for (ssize_t count = 0; left && (count = write(fd, text, left)) > 0; text += count)
        left -= (size_t)count;
    const int cause = left || (sync && fsync(fd) != 0) ? errno : 0;
    const bool closed = close(fd) == 0;
    errno = cause ? cause : errno;
    return closed && !cause;
}

static bool replace(gcost_result *result, const char *path, const struct stat *old,
                    const char *text)
{
    const char *temporary =
        gcost_arena_printf(&result->arena, "%s.%ld.%p.tmp", path, (long)getpid(), (void *)result);
    const int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return false;
    if (old)
        (void)fchmod(fd, old->st_mode & 0777);
    if (write_and_close(fd, text, true) && rename(temporary, path) == 0)
        return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static bool is_a_source_of(const gcost_result *result, const struct stat *file)
{
    struct stat model;
    for (size_t i = 0; i < result->sources.count; i++)
        if (stat(result->sources.at[i], &model) == 0 && model.st_dev == file->st_dev &&
            model.st_ino == file->st_ino)
            return true;
    return false;
}

gcost_status gcost_result_save(gcost_result *result, const char *format, const char *path,
                               gcost_error *err)
{
    const char *text = NULL;
    GCOST_TRY(gcost_result_text(result, format, &text, err));
    struct stat old;
    bool saved = false;
    if (stat(path, &old) != 0) {
        saved = replace(result, path, NULL, text);
    } else if (is_a_source_of(result, &old)) {
        return gcost_fail(err, GCOST_BAD_OPTION, "--out: %s is an input, and is not replaced",
                          path);
    } else if (S_ISREG(old.st_mode)) {
        char *target = realpath(path, NULL); /* a link stays a link */
        saved = target && replace(result, target, &old, text);
        free(target);
    } else {
        const int fd = open(path, O_WRONLY | O_CLOEXEC);
        saved = fd >= 0 && write_and_close(fd, text, false);
    }
    return saved ? GCOST_OK
                 : gcost_fail(err, GCOST_IO, "cannot write %s: %s", path, strerror(errno));
}
