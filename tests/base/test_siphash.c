#include "base/siphash.h"

#include <criterion/criterion.h>

/* The first of the reference vectors: the key is the bytes 0 to 15, and the message is empty. */
Test(siphash, reference_vector)
{
    const uint64_t key[] = {0x0706050403020100, 0x0f0e0d0c0b0a0908};
    cr_assert_eq(gcost_siphash13(key, "", 0), 0xabac0158050fc4dc);
}

/* CPython 3.11's hash() of these bytes, under PYTHONHASHSEED=0. */
Test(siphash, agrees_with_python)
{
    const uint64_t key[] = {0, 0};
    cr_assert_eq(gcost_siphash13(key, "abcdefg", 7), 0x6db12aae9070f506);
    cr_assert_eq(gcost_siphash13(key, "abcdefgh", 8), 0x3f7b849c0b8e35ea);
    cr_assert_eq(gcost_siphash13(key, "encoder.layer.0.attention", 25), 0x26f9c055d2f31cd5);
}
