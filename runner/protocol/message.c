#include "runner/protocol/message.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static bool write_all(const gcost_channel *channel, const char *bytes, size_t size)
{
    while (size) {
        const ssize_t written = channel->is_socket ? send(channel->out, bytes, size, MSG_NOSIGNAL)
                                                   : write(channel->out, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

bool gcost_send(const gcost_channel *channel, json_t *message, const void *bytes, size_t size)
{
    const bool whole =
        !bytes || json_object_set_new(message, "bytes", json_integer((json_int_t)size)) == 0;
    char *line = whole ? json_dumps(message, JSON_COMPACT) : NULL;
    const bool sent = line && write_all(channel, line, strlen(line)) &&
                      write_all(channel, "\n", 1) && (!bytes || write_all(channel, bytes, size));
    free(line);
    json_decref(message);
    return sent;
}

json_t *gcost_receive(const gcost_channel *channel)
{
    char *line = NULL;
    size_t capacity = 0;
    json_t *message = NULL;
    while (!message && getline(&line, &capacity, channel->in) > 0)
        message = *line == '{' ? json_loads(line, 0, NULL) : NULL;
    free(line);
    return message;
}

json_t *gcost_message_text(const char *text)
{
    json_t *valid = json_string(text ? text : "");
    char *ascii = valid || !text ? NULL : strdup(text);
    for (char *at = ascii; at && *at; at++)
        if (*at & 0x80)
            *at = '?';
    valid = valid ? valid : json_string(ascii);
    free(ascii);
    return valid;
}

const char *gcost_member_text(gcost_arena *arena, const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? gcost_arena_string(arena, text) : "";
}

double gcost_member_real(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

int64_t gcost_member_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}
