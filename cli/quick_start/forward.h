/* Defines a function that loads a library when it is first called, and forwards to the library's
 * own. Define SONAME first. */
#ifndef GCOST_CLI_QUICK_START_FORWARD_H
#define GCOST_CLI_QUICK_START_FORWARD_H

#include "console/console.h"

#include <dlfcn.h>
#include <stdlib.h>

static inline void *find(const char *name)
{
    void *library = dlopen(SONAME, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        print_message("graphcost", dlerror());
        _Exit(EXIT_NO_ANSWER);
    }
    return function;
}

/* `yield` is `return`, or nothing for a function that returns nothing. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FORWARD(yield, type, name, parameters, arguments)                                          \
    type name parameters                                                                           \
    {                                                                                              \
        static _Atomic(void *) found;                                                              \
        if (!found)                                                                                \
            found = find(#name);                                                                   \
        yield((type(*) parameters)found) arguments;                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

#endif
