#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void gcost_error_set(gcost_error *err, const char *format, ...)
{
    if (!err)
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
}

void gcost_error_append(gcost_error *err, const char *format, ...)
{
    if (!err)
        return;
    const size_t used = strlen(err->message);
    va_list args;
    va_start(args, format);
    vsnprintf(err->message + used, sizeof err->message - used, format, args);
    va_end(args);
}

void gcost_error_prefix(gcost_error *err, const char *format, ...)
{
    if (!err)
        return;
    const gcost_error cause = *err;
    /* The location gets only the room that the cause leaves, however deep the nesting. */
    va_list args;
    va_start(args, format);
    vsnprintf(err->message, sizeof err->message - strlen(cause.message), format, args);
    va_end(args);
    gcost_error_append(err, "%s", cause.message);
}
