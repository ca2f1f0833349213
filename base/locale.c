#include "base/locale.h"

/* glibc and musl allocate nothing for this locale, so making it cannot fail. */
gcost_locale_scope gcost_locale_enter(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (gcost_locale_scope){plain, uselocale(plain)};
}

void gcost_locale_leave(const gcost_locale_scope *scope)
{
    uselocale(scope->host);
    freelocale(scope->plain);
}
