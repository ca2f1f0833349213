/* The library reads and writes text as the "C" locale does, whatever locale its host has set. In a
 * Turkish one, "INT8" is not "int8" in capitals; in a German one, 1.5 is "1,5". */
#ifndef GCOST_BASE_LOCALE_H
#define GCOST_BASE_LOCALE_H

#include <locale.h>

typedef struct {
    locale_t plain, host;
} gcost_locale_scope;

gcost_locale_scope gcost_locale_enter(void);
void gcost_locale_leave(const gcost_locale_scope *scope);

/* Puts this thread in the "C" locale until the enclosing block ends. Each public function that
 * handles text starts with it, as does each thread that the library starts. */
#define GCOST_USE_C_LOCALE()                                                                       \
    const gcost_locale_scope locale_scope_ __attribute__((cleanup(gcost_locale_leave), unused)) =  \
        gcost_locale_enter()

#endif
