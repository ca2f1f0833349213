#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr() */
#include "runner/client/command.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Imports the package from the folder that is its first argument, or else as usual; but never from
 * the working directory, and nothing else from that folder. So the interpreter needs only its
 * framework. The error's status is GCOST_UNSUPPORTED. */
static const char python_start[] =
    "import importlib.machinery, importlib.util, json, sys\n"
    "sys.path = list(filter(None, sys.path))\n"
    "home = list(filter(None, [sys.argv.pop(1)]))\n"
    "spec = importlib.machinery.PathFinder.find_spec('graphcost', home)\n"
    "spec = spec or importlib.util.find_spec('graphcost')\n"
    "lack = 'is older than Python 3.10' if sys.version_info < (3, 10) else ''\n"
    "lack = lack or ('' if spec and spec.origin else 'cannot import graphcost; pip install it "
    "there')\n"
    "if lack:\n"
    "    sys.exit(print(json.dumps({'error': sys.executable + ' ' + lack, 'status': 3})))\n"
    "sys.modules['graphcost'] = importlib.util.module_from_spec(spec)\n"
    "spec.loader.exec_module(sys.modules['graphcost'])\n"
    "importlib.import_module('graphcost._runner').main()\n";

/* The library that holds this code. NULL in an executable, whose argv[0] says nothing unless it has
 * a slash. */
static const char *own_library(void)
{
    static const char anchor = 0;
    Dl_info object = {0};
    (void)dladdr(&anchor, &object);
    return object.dli_fname && strchr(object.dli_fname, '/') ? object.dli_fname : NULL;
}

/* Whether `folder` and `name`, taken from where `file` is, make a path that allows `mode`. */
static bool is_beside(const char *file, const char *folder, const char *name, int mode,
                      char path[PATH_MAX])
{
    char real[PATH_MAX];
    if (!file || !realpath(file, real))
        return false;
    *strrchr(real, '/') = '\0';
    return snprintf(path, PATH_MAX, "%s/%s%s", real, folder, name) < PATH_MAX &&
           access(path, mode) == 0;
}

/* Beside the library or the executable; or else a name for the PATH. */
static void locate_program(const char *name, char path[PATH_MAX])
{
    char file[NAME_MAX];
    snprintf(file, sizeof file, "graphcost-%s", name);
    const char *library = own_library();
    if (!is_beside(library, "", file, X_OK, path) &&
        !is_beside("/proc/self/exe", "", file, X_OK, path) &&
        !is_beside(library, "../bin/", file, X_OK, path) &&
        !is_beside(library, "../../bin/", file, X_OK, path))
        snprintf(path, PATH_MAX, "%s", file);
}

/* The folder with the Python package that this code came in, as a wheel or a checkout; or "". */
static void locate_package(char path[PATH_MAX])
{
    static const char mark[] = "graphcost/_runner";
    const char *const files[] = {own_library(), "/proc/self/exe"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        if (is_beside(files[i], "../../", mark, R_OK, path) ||
            is_beside(files[i], "../python/", mark, R_OK, path)) {
            path[strlen(path) - strlen(mark)] = '\0';
            return;
        }
    *path = '\0';
}

static const char *interpreter_of(const gcost_program *program)
{
    const char *named = program->python ? program->python : getenv("GRAPHCOST_PYTHON");
    return named && *named ? named : "python3";
}

void gcost_command_line_of(const gcost_program *program, const char *host, gcost_command_line *line)
{
    const char *engine = program->engine, *device = engine ? program->device : NULL;
    if (host) { /* through sh, whatever the login shell; ssh's PATH lacks where users install */
        *line = (gcost_command_line){{"ssh", "-T", "-oConnectTimeout=15",
                                      "-oServerAliveInterval=20", "--", host, line->text}};
        snprintf(line->text, sizeof line->text,
                 "sh -c 'PATH=\"$PATH:$HOME/.local/bin\" exec graphcost-%s %s %s'", program->name,
                 engine ? engine : "", device ? device : "");
    } else if (strcmp(program->name, GCOST_PYTHON_PROGRAM) == 0) {
        *line = (gcost_command_line){
            {interpreter_of(program), "-c", python_start, line->text, engine, device}};
        locate_package(line->text);
    } else {
        *line = (gcost_command_line){{line->text, engine, device}};
        locate_program(program->name, line->text);
    }
}
