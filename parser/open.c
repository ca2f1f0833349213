#include "parser/open.h"

#include "base/pattern.h"
#include "base/temporary.h"
#include "parser/folder.h"
#include "parser/hub/hub.h"
#include "parser/parse.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static gcost_status cannot_read(const char *name, gcost_error *err)
{
    return gcost_fail(err, GCOST_IO, "%s: %s", name, strerror(errno));
}

/* Readers seek, and a model may be larger than memory, so a pipe goes through an unnamed file. */
static gcost_status parse_stream(int fd, const char *name, gcost_model **out, gcost_error *err)
{
    FILE *spool = NULL;
    GCOST_TRY(gcost_temporary_file(&spool, err));
    gcost_source source = {.fd = fileno(spool)};
    char buffer[1 << 16];
    ssize_t count = 0;
    while ((count = read(fd, buffer, sizeof buffer)) > 0 &&
           fwrite(buffer, 1, (size_t)count, spool) == (size_t)count)
        source.size += count;
    const gcost_status status = count != 0 || fflush(spool) != 0
                                    ? cannot_read(name, err)
                                    : gcost_parse(&source, name, out, err);
    fclose(spool);
    return status;
}

typedef struct {
    gcost_folder folder;
    gcost_arena arena;
    const char *path; /* "" or ending with a slash */
} disk_folder;

static gcost_status list_disk(gcost_folder *folder, gcost_error *err)
{
    disk_folder *disk = (disk_folder *)folder;
    DIR *entries = opendir(*disk->path ? disk->path : ".");
    if (!entries)
        return gcost_fail(err, GCOST_IO, "cannot list the folder: %s", strerror(errno));
    for (const struct dirent *entry = NULL; (entry = readdir(entries));)
        (void)gcost_push(&disk->arena, &folder->files,
                         gcost_arena_string(&disk->arena, entry->d_name));
    closedir(entries);
    return gcost_arena_status(&disk->arena, err);
}

/* Without blocking, since a pipe in the folder may have no writer. */
static gcost_status open_on_disk(gcost_folder *folder, const char *file, gcost_source *source,
                                 gcost_error *err)
{
    disk_folder *disk = (disk_folder *)folder;
    const char *path = gcost_arena_printf(&disk->arena, "%s%s", disk->path, file);
    GCOST_TRY(gcost_arena_status(&disk->arena, err));
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return gcost_fail(err, GCOST_IO, "%s", strerror(errno));
    struct stat about;
    if (fstat(fd, &about) != 0 || !S_ISREG(about.st_mode)) {
        close(fd);
        return gcost_fail(err, GCOST_IO, "this is a device or the like, not a model's file");
    }
    *source = (gcost_source){.fd = fd, .size = about.st_size, .path = path};
    return GCOST_OK;
}

static void close_on_disk(gcost_folder *folder, gcost_source *source)
{
    (void)folder;
    close(source->fd);
}

/* A file from memfd_create(2) is in no folder, and its link under /proc gives its name. */
static const char *name_of(const char *path, gcost_arena *arena)
{
    static const char head[] = "/memfd:", tail[] = " (deleted)";
    char target[PATH_MAX] = "";
    const ssize_t length =
        readlink(path, target, sizeof target - 1) - (ssize_t)strlen(head) - (ssize_t)strlen(tail);
    return length > 0 && strncmp(target, head, strlen(head)) == 0
               ? gcost_arena_text(arena, target + strlen(head), (size_t)length)
               : path;
}

/* A link is not followed to its folder: in Hugging Face's cache, a model's files are links that
 * stand together, to files that do not. */
static gcost_status parse_on_disk(const char *path, bool is_folder, gcost_model **out,
                                  gcost_error *err)
{
    disk_folder disk = {{.open = open_on_disk, .close = close_on_disk, .list = list_disk}};
    disk.path = is_folder ? gcost_arena_printf(&disk.arena, "%s/", path)
                          : gcost_folder_of(&disk.arena, path);
    gcost_status status = gcost_arena_status(&disk.arena, err);
    if (status == GCOST_OK)
        status = gcost_parse_folder(&disk.folder, is_folder ? NULL : path + strlen(disk.path),
                                    name_of(path, &disk.arena), out, err);
    if (status == GCOST_OK)
        (*out)->path = gcost_arena_string(&(*out)->arena, path);
    gcost_arena_free(&disk.arena);
    return status;
}

/* Whether a path that does not exist reads as ORG/NAME, where ORG is no folder here. */
static bool resembles_repository(const char *path)
{
    const size_t length = strcspn(path, "/");
    if (!length || length > NAME_MAX || !path[length] || strchr(path + length + 1, '/'))
        return false;
    char owner[NAME_MAX + 1];
    snprintf(owner, sizeof owner, "%.*s", (int)length, path);
    return access(owner, F_OK) != 0;
}

static gcost_status cannot_find(const char *path, gcost_error *err)
{
    const gcost_status status = cannot_read(path, err);
    if (resembles_repository(path))
        gcost_error_append(err, ". If it is on the Hugging Face hub, write hf:%s", path);
    return status;
}

gcost_status gcost_parse_path(const char *path, gcost_model **out, gcost_error *err)
{
    *out = NULL;
    if (gcost_names_hub_model(path))
        return gcost_parse_hub_model(path, out, err);
    if (strcmp(path, "-") == 0)
        return parse_stream(STDIN_FILENO, "standard input", out, err);
    struct stat about;
    if (stat(path, &about) != 0)
        return cannot_find(path, err);
    if (!S_ISFIFO(about.st_mode))
        return parse_on_disk(path, S_ISDIR(about.st_mode), out, err);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return cannot_read(path, err);
    const gcost_status status = parse_stream(fd, path, out, err);
    close(fd);
    return status;
}
