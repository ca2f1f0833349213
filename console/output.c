/* What goes to standard output, or to --out. */
#include "console/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* --out FILE.json needs no --format. */
const char *format_of_path(const char *path)
{
    static const char *const endings[][2] = {
        {".json", "json"}, {".csv", "csv"},   {".md", "markdown"}, {".html", "html"},
        {".htm", "html"},  {".xml", "junit"}, {".yaml", "yaml"},   {".yml", "yaml"}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(dot, endings[i][0]) == 0)
            return endings[i][1];
    return NULL;
}

static bool wants_colour(void)
{
    const char *refused = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refused && *refused) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

gcost_status print_result(gcost_result *result, const char *format, gcost_error *err)
{
    const char *text = NULL;
    if (strcmp(format, "table") == 0 && wants_colour())
        format = "terminal";
    const gcost_status status = gcost_result_text(result, format, &text, err);
    if (status == GCOST_OK)
        fputs(text, stdout);
    return status;
}

/* A reader that has seen enough, such as `head`, is no error. */
int finish_output(int exit_code)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return exit_code;
    fprintf(stderr, "graphcost: cannot write the output: %s\n", strerror(errno));
    return EXIT_NO_ANSWER;
}
