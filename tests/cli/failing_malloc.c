/* Preloaded into the command: fails allocation number $FAIL_AT, and every later one if $FAIL_REST
 * is set. With no $FAIL_AT, prints how many there were. It relies on glibc's own entry points. */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static _Atomic long made;

static bool fails(void)
{
    const char *at = getenv("FAIL_AT");
    const long number = ++made, first = at ? strtol(at, NULL, 10) : 0;
    const bool failed = at && (number == first || (number > first && getenv("FAIL_REST")));
    if (failed)
        errno = ENOMEM;
    return failed;
}

void *malloc(size_t size)
{
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return fails() ? NULL : __libc_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

__attribute__((destructor)) static void report(void)
{
    if (!getenv("FAIL_AT"))
        fprintf(stderr, "\n%ld", (long)made);
}
