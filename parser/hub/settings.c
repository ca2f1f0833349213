#include "parser/hub/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_TOKEN_BYTES = 8192 };

/* NULL if it is unset or empty. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *either(const char *first, const char *second)
{
    return first ? first : second;
}

static bool is_true(const char *value)
{
    static const char *const words[] = {"1", "on", "yes", "true"};
    for (size_t i = 0; value && i < GCOST_COUNT_OF(words); i++)
        if (strcasecmp(value, words[i]) == 0)
            return true;
    return false;
}

bool gcost_hub_is_offline(void)
{
    return is_true(either(variable("HF_HUB_OFFLINE"), variable("TRANSFORMERS_OFFLINE")));
}

/* With a leading ~ and each $NAME or ${NAME} replaced, since such values often come from a
 * Dockerfile or a .env file that no shell has read. */
static const char *expanded(gcost_arena *arena, const char *path)
{
    const char *done = "";
    if (*path == '~' && (path[1] == '/' || !path[1]) && variable("HOME")) {
        done = variable("HOME");
        path++;
    }
    for (const char *dollar = NULL; (dollar = strchr(path, '$'));) {
        const bool braced = dollar[1] == '{';
        const char *name = dollar + 1 + braced;
        const size_t length =
            strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
        const bool closed = braced && name[length] == '}';
        const char *value = braced == closed ? getenv(gcost_arena_text(arena, name, length)) : NULL;
        const char *end = name + length + closed;
        done = gcost_arena_printf(arena, "%s%.*s%s", done, (int)((value ? dollar : end) - path),
                                  path, value ? value : "");
        path = end;
    }
    return gcost_arena_printf(arena, "%s%s", done, path);
}

static const char *in_home(gcost_arena *arena, const char *given, const char *name)
{
    const char *usual =
        gcost_arena_printf(arena, "%s/huggingface", either(variable("XDG_CACHE_HOME"), "~/.cache"));
    return expanded(arena,
                    either(given, gcost_arena_printf(arena, "%s/%s",
                                                     either(variable("HF_HOME"), usual), name)));
}

const char *gcost_hub_cache(gcost_arena *arena)
{
    return in_home(arena, either(variable("HF_HUB_CACHE"), variable("HUGGINGFACE_HUB_CACHE")),
                   "hub");
}

/* Messages name where the token is, and never show it. */
static gcost_status read_token(gcost_arena *arena, const char **token, gcost_error *err)
{
    const char *place = "HF_TOKEN";
    const char *text = either(variable("HF_TOKEN"), variable("HUGGING_FACE_HUB_TOKEN"));
    char stored[MOST_TOKEN_BYTES + 1] = "";
    if (!text) {
        place = in_home(arena, variable("HF_TOKEN_PATH"), "token");
        FILE *file = fopen(place, "re");
        if (file) {
            stored[fread(stored, 1, MOST_TOKEN_BYTES, file)] = '\0';
            fclose(file);
        }
        text = stored;
    }
    text += strspn(text, " \t\r\n");
    size_t length = 0;
    while (text[length] > ' ' && text[length] <= '~')
        length++;
    if (text[length + strspn(text + length, " \t\r\n")] || length >= MOST_TOKEN_BYTES)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s does not hold a token, which is one word of ASCII", place);
    *token = length ? gcost_arena_text(arena, text, length) : NULL;
    return gcost_arena_status(arena, err);
}

gcost_status gcost_read_hub_endpoint(gcost_arena *arena, gcost_hub_endpoint *endpoint,
                                     gcost_error *err)
{
    const char *url = either(variable("HF_ENDPOINT"), "https://huggingface.co");
    size_t length = strlen(url);
    while (length && url[length - 1] == '/')
        length--;
    *endpoint = (gcost_hub_endpoint){gcost_arena_text(arena, url, length)};
    if (strncasecmp(endpoint->url, "https://", 8) != 0 &&
        strncasecmp(endpoint->url, "http://", 7) != 0)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "HF_ENDPOINT must be an address that starts with https:// or http://");
    return is_true(variable("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
               ? GCOST_OK
               : read_token(arena, &endpoint->token, err);
}
