/* Reads a model as it was at a commit, by way of temporary files. */
#include "base/pattern.h"
#include "base/suggest.h"
#include "base/temporary.h"
#include "gate/git/git.h"
#include "gate/git/tree.h"
#include "parser/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* From the Git LFS specification. */
enum { MOST_POINTER_BYTES = 1024 };

enum { OID_DIGITS = 64 };

typedef struct {
    gcost_folder files;
    gcost_git_tree *tree;
    gcost_arena *arena;
    const char *home; /* the model's folder in the commit */
    const char *held; /* the file that was opened last, which stays open */
    FILE *held_file;
    gcost_temporary_folder folder; /* for external data; made when some is found */
} checkout;

static gcost_status cannot_write(const char *path, gcost_error *err)
{
    return gcost_fail(err, GCOST_IO, "cannot write %s: %s", path, strerror(errno));
}

static gcost_status create(checkout *to, const char *name, int *fd, gcost_error *err)
{
    if (!to->folder.remover)
        GCOST_TRY(gcost_make_temporary_folder(&to->folder, err));
    const char *path = gcost_arena_printf(to->arena, "%s/%s", to->folder.path, name);
    GCOST_TRY(gcost_arena_status(to->arena, err));
    for (const char *slash = path + strlen(to->folder.path); (slash = strchr(slash + 1, '/'));)
        (void)mkdir(gcost_arena_text(to->arena, path, (size_t)(slash - path)), 0700);
    *fd = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    return *fd < 0 ? cannot_write(path, err) : GCOST_OK;
}

/* The size that a Git LFS pointer states; negative if the file is none. */
static int64_t pointed_size(int fd)
{
    char text[MOST_POINTER_BYTES + 1] = "";
    if (pread(fd, text, MOST_POINTER_BYTES, 0) >= MOST_POINTER_BYTES ||
        strncmp(text, GCOST_LFS_POINTER, GCOST_LFS_POINTER_BYTES) != 0)
        return -1;
    const char *size = strstr(text, "\nsize ");
    return size ? strtoll(size + strlen("\nsize "), NULL, 10) : 0;
}

static gcost_status empty(int fd, int64_t size, gcost_error *err)
{
    if (ftruncate(fd, 0) != 0 || ftruncate(fd, size) != 0 || lseek(fd, 0, SEEK_SET) != 0)
        return cannot_write("a temporary file", err);
    return GCOST_OK;
}

/* Git LFS takes the object from its local store, or else downloads it. */
static gcost_status smudge(checkout *to, const gcost_git_blob *blob, int fd, gcost_error *err)
{
    const gcost_git_tree *tree = blob->tree;
    FILE *pointer_file = NULL;
    GCOST_TRY(gcost_temporary_file(&pointer_file, err));
    const int pointer = fileno(pointer_file);
    gcost_status status = gcost_git_run(
        tree->top, GCOST_GIT_ARGUMENTS("cat-file", "blob", blob->id), -1, pointer, err);
    if (status == GCOST_OK)
        status = lseek(pointer, 0, SEEK_SET) == 0 ? empty(fd, 0, err)
                                                  : cannot_write("a temporary file", err);
    if (status == GCOST_OK)
        status = gcost_git_run(tree->top, GCOST_GIT_ARGUMENTS("lfs", "smudge", "--", blob->path),
                               pointer, fd, err);
    (void)fclose(pointer_file);
    if (status == GCOST_OK && pointed_size(fd) >= 0)
        status = gcost_fail(err, GCOST_IO, "`git lfs` gave back the pointer");
    if (status != GCOST_OK)
        gcost_error_prefix(err,
                           "at %s, %s is in Git LFS and is not here. Fetch it:\ngit lfs fetch "
                           "origin %s --include %s\n",
                           tree->ref, blob->path, tree->commit,
                           gcost_shell_word(to->arena, blob->path));
    return status;
}

/* Makes `fd`, which holds a pointer, the object in Git LFS's local store, if it is there. Only its
 * header is then read, where smudging would copy gigabytes. */
static bool borrow_object(checkout *to, const gcost_git_blob *blob, int fd, int64_t size)
{
    char text[MOST_POINTER_BYTES + 1] = "";
    const char *oid = pread(fd, text, MOST_POINTER_BYTES, 0) > 0 ? strstr(text, "\noid sha256:")
                                                                 : NULL,
               *store = NULL;
    oid = oid ? strchr(oid, ':') + 1 : "";
    if (strspn(oid, "0123456789abcdef") != OID_DIGITS ||
        gcost_git_line(blob->tree->top, GCOST_GIT_ARGUMENTS("rev-parse", "--git-common-dir"),
                       to->arena, &store, NULL) != GCOST_OK)
        return false;
    const int object = open(gcost_arena_printf(to->arena, "%s/lfs/objects/%.2s/%.2s/%.*s",
                                               gcost_tidy_path(to->arena, blob->tree->top, store),
                                               oid, oid + 2, OID_DIGITS, oid),
                            O_RDONLY | O_CLOEXEC);
    if (object < 0)
        return false;
    const bool whole = lseek(object, 0, SEEK_END) == size && dup2(object, fd) == fd;
    (void)fcntl(fd, F_SETFD, FD_CLOEXEC);
    close(object);
    return whole;
}

typedef enum {
    SIZE_ALONE, /* a file of holes stands in, and no weights are copied or fetched */
    CONTENT_IN_FILE,
    CONTENT_BY_DESCRIPTOR /* which may then be another file's */
} need;

static gcost_status fill(checkout *to, const gcost_git_blob *blob, need needed, int fd,
                         gcost_error *err)
{
    const bool content = needed != SIZE_ALONE;
    const char *size = "0";
    if (!content)
        GCOST_TRY(gcost_git_line(blob->tree->top, GCOST_GIT_ARGUMENTS("cat-file", "-s", blob->id),
                                 to->arena, &size, err));
    if (strtoll(size, NULL, 10) >= MOST_POINTER_BYTES)
        return empty(fd, strtoll(size, NULL, 10), err);
    GCOST_TRY(gcost_git_run(blob->tree->top, GCOST_GIT_ARGUMENTS("cat-file", "blob", blob->id), -1,
                            fd, err));
    const int64_t pointed = pointed_size(fd);
    if (pointed < 0 || (needed == CONTENT_BY_DESCRIPTOR && borrow_object(to, blob, fd, pointed)))
        return GCOST_OK;
    return content ? smudge(to, blob, fd, err) : empty(fd, pointed, err);
}

static bool lacks(const gcost_model *model, const char *location)
{
    for (size_t i = 0; model && i < model->external_files.count; i++)
        if (strcmp(model->external_files.at[i].location, location) == 0)
            return !model->external_files.at[i].whole;
    return false;
}

static gcost_status add_data(checkout *to, const char *model_path, const gcost_external_file *file,
                             bool *added, gcost_error *err)
{
    gcost_git_blob blob;
    const char *path =
        gcost_tidy_path(to->arena, gcost_folder_of(to->arena, model_path), file->location);
    GCOST_TRY(gcost_git_find(to->tree, path, &blob, err));
    if (!blob.id)
        return GCOST_OK;
    int fd = -1;
    GCOST_TRY(create(to, file->location, &fd, err));
    const gcost_status status =
        fill(to, &blob, file->wanted ? CONTENT_IN_FILE : SIZE_ALONE, fd, err);
    close(fd);
    *added = true;
    return status;
}

static gcost_status list_files(gcost_folder *files, gcost_error *err)
{
    checkout *to = (checkout *)files;
    files->files = (gcost_strings){0};
    return gcost_git_list(to->tree, to->home, &files->files, err);
}

static void let_go(checkout *to)
{
    if (to->held_file)
        (void)fclose(to->held_file);
    to->held_file = NULL;
    to->held = NULL;
}

static gcost_status open_file(gcost_folder *files, const char *file, gcost_source *source,
                              gcost_error *err)
{
    checkout *to = (checkout *)files;
    if (!to->held || strcmp(to->held, file) != 0) {
        gcost_git_blob blob;
        let_go(to);
        GCOST_TRY(gcost_git_find(to->tree, gcost_tidy_path(to->arena, to->home, file), &blob, err));
        if (!blob.id)
            return gcost_fail(err, GCOST_BAD_MODEL, "the commit has no such file");
        GCOST_TRY(gcost_temporary_file(&to->held_file, err));
        GCOST_TRY(fill(to, &blob, CONTENT_BY_DESCRIPTOR, fileno(to->held_file), err));
        to->held = gcost_arena_string(to->arena, file);
    }
    const int fd = fileno(to->held_file);
    *source = (gcost_source){.fd = fd, .size = lseek(fd, 0, SEEK_END)};
    if (to->folder.remover)
        source->path = gcost_arena_printf(to->arena, "%s/model", to->folder.path);
    return gcost_arena_status(to->arena, err);
}

/* The first reading lists the external data, and the second has it at hand. */
static gcost_status read_model(checkout *to, const char *path, const char *file,
                               const gcost_model *current, gcost_model **out, gcost_error *err)
{
    const char *name = gcost_arena_printf(to->arena, "%s:%s", to->tree->ref, path);
    GCOST_TRY(gcost_parse_folder(&to->files, file, name, out, err));
    gcost_model *first = *out;
    gcost_status status = GCOST_OK;
    bool added = false;
    for (size_t i = 0; status == GCOST_OK && i < first->external_files.count; i++)
        if (!lacks(current, first->external_files.at[i].location))
            status = add_data(to, path, &first->external_files.at[i], &added, err);
    if (status == GCOST_OK && !added)
        return GCOST_OK;
    gcost_model_close(first);
    *out = NULL;
    return status == GCOST_OK ? gcost_parse_folder(&to->files, file, name, out, err) : status;
}

gcost_status gcost_git_model(gcost_git_tree *tree, const char *path, const gcost_model *current,
                             gcost_model **out, gcost_error *err)
{
    *out = NULL;
    gcost_git_blob blob;
    GCOST_TRY(gcost_git_find(tree, path, &blob, err));
    checkout to = {{.open = open_file, .list = list_files}, tree, tree->arena};
    to.home = blob.id ? gcost_folder_of(tree->arena, path) : path;
    if (!blob.id)
        GCOST_TRY(list_files(&to.files, err));
    if (!blob.id && !to.files.files.count)
        return GCOST_OK;
    const gcost_status status =
        read_model(&to, path, blob.id ? path + strlen(to.home) : NULL, current, out, err);
    let_go(&to);
    gcost_remove_temporary_folder(&to.folder);
    return status;
}
