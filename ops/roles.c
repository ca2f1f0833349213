#include "ops/roles.h"

static const struct {
    char reading;
    gcost_role role;
} letters[128] = {
    ['d'] = {'d', GCOST_ROLE_ACTIVATION}, ['w'] = {'w', GCOST_ROLE_WEIGHT},
    ['b'] = {'b', GCOST_ROLE_OTHER},      ['c'] = {'c', GCOST_ROLE_INDEX},
    ['s'] = {'s', GCOST_ROLE_OTHER},      ['t'] = {'t', GCOST_ROLE_OTHER},
    ['-'] = {'-', GCOST_ROLE_OTHER},      ['q'] = {'d', GCOST_ROLE_QUERY},
    ['k'] = {'d', GCOST_ROLE_KEY},        ['v'] = {'d', GCOST_ROLE_VALUE},
    ['h'] = {'d', GCOST_ROLE_CACHE},      ['H'] = {'d', GCOST_ROLE_STATE},
    ['I'] = {'d', GCOST_ROLE_BIAS},       ['i'] = {'w', GCOST_ROLE_BIAS},
    ['n'] = {'w', GCOST_ROLE_OTHER},      ['z'] = {'b', GCOST_ROLE_SCALE},
    ['m'] = {'b', GCOST_ROLE_MASK},       ['u'] = {'b', GCOST_ROLE_STATE},
    ['D'] = {'d', GCOST_ROLE_FACTOR},     ['W'] = {'w', GCOST_ROLE_FACTOR},
};

static unsigned char letter_at(gcost_roles roles, size_t input)
{
    if (!roles)
        return 'd';
    for (; input && roles[1]; input--)
        roles++;
    return (unsigned char)*roles;
}

char gcost_reading_at(gcost_roles roles, size_t input)
{
    return letters[letter_at(roles, input)].reading;
}

gcost_role gcost_role_at(gcost_roles roles, size_t input)
{
    return letters[letter_at(roles, input)].role;
}
