#include "base/http.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_REDIRECTS = 10, MOST_HEADER_BYTES = 1 << 18 };
static const long connect_s = 15, silence_s = 30, transfer_s = 600;

/* Written once. Loading libcurl and what it links takes longer than analyzing a model. */
static struct {
    CURLcode (*global_init)(long);
    CURL *(*init)(void);
    CURLcode (*setopt)(CURL *, CURLoption, ...);
    CURLcode (*perform)(CURL *);
    CURLcode (*getinfo)(CURL *, CURLINFO, ...);
    const char *(*strerror)(CURLcode);
    void (*cleanup)(CURL *);
    bool loaded;
} curl;

static void load_curl(void)
{
    /* Debian's Git brings only the second. */
    void *library = dlopen("libcurl.so.4", RTLD_LAZY);
    library = library ? library : dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
#define FIND(member, name) (*(void **)&curl.member = dlsym(library, name))
    curl.loaded = library && FIND(global_init, "curl_global_init") &&
                  FIND(init, "curl_easy_init") && FIND(setopt, "curl_easy_setopt") &&
                  FIND(perform, "curl_easy_perform") && FIND(getinfo, "curl_easy_getinfo") &&
                  FIND(strerror, "curl_easy_strerror") && FIND(cleanup, "curl_easy_cleanup") &&
                  curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
#undef FIND
}

typedef struct {
    gcost_http_reply *reply;
    size_t most_bytes;
} transfer;

static size_t take_header(const char *bytes, size_t one, size_t count, void *context)
{
    gcost_buffer *headers = &((transfer *)context)->reply->headers;
    if (count >= 5 && memcmp(bytes, "HTTP/", 5) == 0) /* after a proxy's, or an interim reply's */
        headers->size = 0;
    gcost_buffer_add(headers, bytes, count * one);
    return headers->failed || headers->size > MOST_HEADER_BYTES ? 0 : count;
}

static size_t take_body(const char *bytes, size_t one, size_t count, void *context)
{
    const transfer *t = context;
    gcost_buffer *body = &t->reply->body;
    const size_t room = t->most_bytes - body->size;
    t->reply->cut = count * one > room;
    gcost_buffer_add(body, bytes, t->reply->cut ? room : count * one);
    return body->failed || t->reply->cut ? 0 : count;
}

static gcost_status start(gcost_http *http, gcost_error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_curl);
    if (!curl.loaded)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "this needs libcurl, which is not installed. On Debian or Ubuntu, run "
                          "`apt-get install libcurl4`");
    CURL *handle = http->handle = curl.init();
    if (!handle)
        return gcost_out_of_memory(err);
    curl.setopt(handle, CURLOPT_USERAGENT, "graphcost/" GCOST_VERSION);
    curl.setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl.setopt(handle, CURLOPT_CONNECTTIMEOUT, connect_s);
    curl.setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl.setopt(handle, CURLOPT_LOW_SPEED_TIME, silence_s);
    curl.setopt(handle, CURLOPT_TIMEOUT, transfer_s);
    curl.setopt(handle, CURLOPT_HEADERFUNCTION, take_header);
    curl.setopt(handle, CURLOPT_WRITEFUNCTION, take_body);
    const char *authorities = getenv("SSL_CERT_FILE"); /* as Python's clients do */
    if (authorities && *authorities)
        curl.setopt(handle, CURLOPT_CAINFO, authorities);
    return GCOST_OK;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* The length of "https://host:port", or 0 if the scheme is not HTTP's. */
static size_t origin_length(const char *url)
{
    const size_t scheme = starts_with(url, "https://") ? 8 : starts_with(url, "http://") ? 7 : 0;
    return scheme ? scheme + strcspn(url + scheme, "/?#") : 0;
}

const char *gcost_url_host(gcost_arena *arena, const char *url)
{
    const char *end = url + origin_length(url), *host = end;
    while (host > url && host[-1] != '@' && host[-1] != '/')
        host--;
    return gcost_arena_text(arena, host, (size_t)(end - host));
}

/* Sets *next to where a redirect leads, or NULL. */
static gcost_status get_once(CURL *handle, const gcost_http_request *request, transfer *t,
                             gcost_arena *arena, const char **next, gcost_error *err)
{
    gcost_http_reply *reply = t->reply;
    reply->headers.size = reply->body.size = 0;
    reply->cut = false;
    const char *range =
        gcost_arena_printf(arena, "%lld-%lld", (long long)request->offset,
                           (long long)request->offset + (long long)request->most_bytes - 1);
    struct curl_slist authorization = {(char *)gcost_arena_printf(
        arena, "Authorization: Bearer %s", request->token ? request->token : "")};
    if (arena->failed || curl.setopt(handle, CURLOPT_URL, request->url) != CURLE_OK ||
        curl.setopt(handle, CURLOPT_RANGE, request->ranged ? range : NULL) != CURLE_OK)
        return gcost_out_of_memory(err);
    curl.setopt(handle, CURLOPT_HTTPHEADER, request->token ? &authorization : NULL);
    curl.setopt(handle, CURLOPT_HEADERDATA, t);
    curl.setopt(handle, CURLOPT_WRITEDATA, t);
    const CURLcode code = curl.perform(handle);
    curl.setopt(handle, CURLOPT_HTTPHEADER, NULL);
    if (reply->body.failed || reply->headers.failed)
        return gcost_out_of_memory(err);
    if (code != CURLE_OK && !reply->cut)
        return gcost_fail(err, GCOST_IO, "no answer from %s: %s",
                          gcost_url_host(arena, request->url), curl.strerror(code));
    const char *location = NULL;
    curl.getinfo(handle, CURLINFO_RESPONSE_CODE, &reply->status);
    curl.getinfo(handle, CURLINFO_REDIRECT_URL, &location);
    *next = location ? gcost_arena_string(arena, location) : NULL;
    return gcost_arena_status(arena, err);
}

/* Older releases of libcurl keep a token when only the port or scheme changes, so redirects are
 * followed here. */
static gcost_status follow(CURL *handle, gcost_http_request request, gcost_http_reply *reply,
                           gcost_arena *arena, gcost_error *err)
{
    const char *first = request.url;
    const size_t origin = origin_length(first);
    for (int i = 0; i <= MOST_REDIRECTS; i++) {
        if (!origin_length(request.url) ||
            (starts_with(first, "https:") && !starts_with(request.url, "https:")))
            return gcost_fail(err, GCOST_UNSUPPORTED,
                              "%s redirects to an address that is not https://, which is refused",
                              gcost_url_host(arena, first));
        reply->elsewhere =
            origin_length(request.url) != origin || strncasecmp(request.url, first, origin) != 0;
        request.token = reply->elsewhere ? NULL : request.token;
        const char *next = NULL;
        GCOST_TRY(
            get_once(handle, &request, &(transfer){reply, request.most_bytes}, arena, &next, err));
        if (!next)
            return GCOST_OK;
        request.url = next;
    }
    return gcost_fail(err, GCOST_UNSUPPORTED, "%s redirects more than %d times",
                      gcost_url_host(arena, first), MOST_REDIRECTS);
}

gcost_status gcost_http_get(gcost_http *http, gcost_http_request request, gcost_http_reply *reply,
                            gcost_error *err)
{
    if (!http->handle)
        GCOST_TRY(start(http, err));
    gcost_arena scratch = {0};
    const gcost_status status = follow(http->handle, request, reply, &scratch, err);
    gcost_arena_free(&scratch);
    return status;
}

const char *gcost_http_header(const gcost_http_reply *reply, const char *name, gcost_arena *arena)
{
    if (!reply->headers.size)
        return "";
    const size_t length = strlen(name);
    const char *at =
        gcost_arena_text(arena, (const char *)reply->headers.data, reply->headers.size);
    while ((at = strchr(at, '\n')))
        if (strncasecmp(++at, name, length) == 0 && at[length] == ':') {
            at += length + 1;
            at += strspn(at, " \t");
            return gcost_arena_text(arena, at, strcspn(at, "\r\n"));
        }
    return "";
}

const char *gcost_url_escaped(gcost_arena *arena, const char *text, const char *kept)
{
    static const char digits[] = "0123456789ABCDEF";
    char *escaped = gcost_arena_array(arena, strlen(text) + 1, 3), *end = escaped;
    for (; escaped && *text; text++) {
        const unsigned char c = (unsigned char)*text, letter = c | 0x20;
        if ((letter >= 'a' && letter <= 'z') || strchr("0123456789-._~", c) || strchr(kept, c)) {
            *end++ = *text;
            continue;
        }
        *end++ = '%';
        *end++ = digits[c >> 4];
        *end++ = digits[c & 15];
    }
    return escaped ? escaped : "";
}

void gcost_http_reply_free(gcost_http_reply *reply)
{
    free(reply->headers.data);
    free(reply->body.data);
    *reply = (gcost_http_reply){0};
}

void gcost_http_close(gcost_http *http)
{
    if (http->handle)
        curl.cleanup(http->handle);
    http->handle = NULL;
}
