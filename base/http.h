/* HTTP GET through libcurl, which is loaded at the first request. */
#ifndef GCOST_BASE_HTTP_H
#define GCOST_BASE_HTTP_H

#include "base/arena.h"
#include "base/buffer.h"

/* Keeps connections open between requests, for one thread at a time. {0} is ready for use. */
typedef struct {
    void *handle;
} gcost_http;

typedef struct {
    const char *url;
    /* A bearer token, or NULL. It goes to the URL's own scheme, host and port, and is not sent
     * again once a redirect has led elsewhere. */
    const char *token;
    bool ranged; /* ask for `most_bytes` from `offset` */
    int64_t offset;
    size_t most_bytes; /* the transfer stops there */
} gcost_http_request;

/* {0} is empty. Free it with gcost_http_reply_free(). */
typedef struct {
    long status;
    bool elsewhere; /* a redirect led to another host, which gave this reply */
    bool cut;       /* the body was longer than `most_bytes` */
    gcost_buffer headers, body;
} gcost_http_reply;

/* Succeeds with whatever status the server gives. GCOST_IO means that none came. */
gcost_status gcost_http_get(gcost_http *http, gcost_http_request request, gcost_http_reply *reply,
                            gcost_error *err);

/* A header's value; "" if there is none. */
const char *gcost_http_header(const gcost_http_reply *reply, const char *name, gcost_arena *arena);

/* Percent-encodes all but unreserved characters and those in `kept`. */
const char *gcost_url_escaped(gcost_arena *arena, const char *text, const char *kept);

/* The host and port, without any user or password, for messages. */
const char *gcost_url_host(gcost_arena *arena, const char *url);

void gcost_http_reply_free(gcost_http_reply *reply);
void gcost_http_close(gcost_http *http);

#endif
