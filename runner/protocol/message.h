/* Sends and receives the messages of protocol.h. */
#ifndef GCOST_RUNNER_PROTOCOL_MESSAGE_H
#define GCOST_RUNNER_PROTOCOL_MESSAGE_H

#include "base/arena.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    FILE *in;
    int out;
    bool is_socket; /* so that a write to a dead peer raises no signal */
} gcost_channel;

/* Takes over `message`, which may be NULL after a failed allocation. `bytes` may be NULL. */
bool gcost_send(const gcost_channel *channel, json_t *message, const void *bytes, size_t size);

/* The next JSON object, or NULL at the end of the input. Other lines, such as a login script
 * prints, are skipped. Bytes that follow the message are left to be read from channel->in. */
json_t *gcost_receive(const gcost_channel *channel);

/* Valid JSON text, whatever bytes `text` has. */
json_t *gcost_message_text(const char *text);

/* A member of an object: "" or 0 if it is absent or of another type. Text is copied. */
const char *gcost_member_text(gcost_arena *arena, const json_t *object, const char *key);
double gcost_member_real(const json_t *object, const char *key);
int64_t gcost_member_integer(const json_t *object, const char *key);

#endif
