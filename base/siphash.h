/* SipHash-1-3, the keyed hash of Python's and Rust's dictionaries. */
#ifndef GCOST_BASE_SIPHASH_H
#define GCOST_BASE_SIPHASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t gcost_siphash13(const uint64_t key[2], const void *data, size_t length);

#endif
