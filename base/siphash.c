#include "base/siphash.h"

#include <string.h>

static uint64_t rotated(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline void sip_round(uint64_t v[4])
{
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotated(v[1], 13) ^ v[0];
    v[3] = rotated(v[3], 16) ^ v[2];
    v[0] = rotated(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = rotated(v[1], 17) ^ v[2];
    v[3] = rotated(v[3], 21) ^ v[0];
    v[2] = rotated(v[2], 32);
}

static inline void absorb(uint64_t v[4], uint64_t word)
{
    v[3] ^= word;
    sip_round(v);
    v[0] ^= word;
}

/* The bytes that follow the last whole word. */
static uint64_t tail_of(const unsigned char *bytes, size_t length)
{
    uint64_t word = 0;
    if (length >= 8) {
        memcpy(&word, bytes + length - 8, 8);
        return length % 8 ? word >> (64 - 8 * (length % 8)) : 0;
    }
    while (length)
        word = word << 8 | bytes[--length];
    return word;
}

uint64_t gcost_siphash13(const uint64_t key[2], const void *data, size_t length)
{
    const unsigned char *bytes = data;
    uint64_t v[4] = {key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d,
                     key[0] ^ 0x6c7967656e657261, key[1] ^ 0x7465646279746573};
    for (size_t i = 0; i < length / 8; i++) {
        uint64_t word = 0;
        memcpy(&word, bytes + 8 * i, 8);
        absorb(v, word);
    }
    absorb(v, (uint64_t)length << 56 | tail_of(bytes, length));
    v[2] ^= 0xff;
    sip_round(v);
    sip_round(v);
    sip_round(v);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}
