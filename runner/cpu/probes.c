#include "runner/cpu/probes.h"

#include <stdint.h>

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>
#define VECTOR_REGISTER "+v"
#elif defined(__aarch64__)
#include <arm_neon.h>
#include <sys/auxv.h>
#define VECTOR_REGISTER "+w"
#else
#define VECTOR_REGISTER "+m"
#endif

/* Makes the compiler forget what it knows of a value, so that it can neither drop nor merge it. */
#define OPAQUE(vector) __asm__ volatile("" : VECTOR_REGISTER(vector))

/* Independent sums must outnumber the pipes times their latency, and fit in the registers. */
#if defined(__aarch64__)
enum { SUMS = 24 };
#else
enum { SUMS = 12 };
#endif
enum { READS = 8 };

/* NOLINTBEGIN(bugprone-macro-parentheses, portability-simd-intrinsics) */
/* `step` makes the next sum from `sum` and the factor `x`, in `operations` operations. */
#define ARITHMETIC_PROBE(name, attributes, type, step, operations)                                 \
    attributes static double name(size_t steps, const void *buffer, size_t bytes)                  \
    {                                                                                              \
        (void)buffer;                                                                              \
        (void)bytes;                                                                               \
        type sums[SUMS] = {0}, x = {0};                                                            \
        for (size_t i = 0; i < steps; i++) {                                                       \
            _Pragma("GCC unroll 24") for (int j = 0; j < SUMS; j++)                                \
            {                                                                                      \
                OPAQUE(x);                                                                         \
                type sum = sums[j];                                                                \
                sum = step;                                                                        \
                OPAQUE(sum);                                                                       \
                sums[j] = sum;                                                                     \
            }                                                                                      \
        }                                                                                          \
        return (double)steps * SUMS * (operations);                                                \
    }

#define READ_PROBE(name, attributes, type)                                                         \
    attributes static double name(size_t steps, const void *buffer, size_t bytes)                  \
    {                                                                                              \
        for (size_t i = 0; i < steps; i++)                                                         \
            for (size_t at = 0; at < bytes / sizeof(type); at += READS) {                          \
                _Pragma("GCC unroll 8") for (int j = 0; j < READS; j++)                            \
                {                                                                                  \
                    type value = ((const volatile type *)buffer)[at + j];                          \
                    OPAQUE(value);                                                                 \
                }                                                                                  \
            }                                                                                      \
        return (double)steps * (double)bytes;                                                      \
    }

#if defined(__x86_64__)

#define FOR(features) __attribute__((target(features)))
ARITHMETIC_PROBE(fp32_sse, , __m128, _mm_add_ps(sum, _mm_mul_ps(x, x)), 8)
ARITHMETIC_PROBE(fp32_avx2, FOR("avx2,fma"), __m256, _mm256_fmadd_ps(x, x, sum), 16)
ARITHMETIC_PROBE(fp32_avx512, FOR("avx512f"), __m512, _mm512_fmadd_ps(x, x, sum), 32)
/* Without VNNI, libraries multiply bytes, widen and add in three instructions. */
ARITHMETIC_PROBE(int8_avx2, FOR("avx2"), __m256i,
                 _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_maddubs_epi16(x, x), x)), 64)
ARITHMETIC_PROBE(int8_avx512, FOR("avx512bw"), __m512i,
                 _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_maddubs_epi16(x, x), x)), 128)
ARITHMETIC_PROBE(int8_avx_vnni, FOR("avxvnni"), __m256i, _mm256_dpbusd_avx_epi32(sum, x, x), 64)
ARITHMETIC_PROBE(int8_vnni, FOR("avx512vnni"), __m512i, _mm512_dpbusd_epi32(sum, x, x), 128)
READ_PROBE(read_sse, , __m128)
READ_PROBE(read_avx2, FOR("avx2"), __m256)
READ_PROBE(read_avx512, FOR("avx512f"), __m512)

static int has_avx_vnni(void)
{
    unsigned eax = 0, unused = 0;
    return __get_cpuid_count(7, 1, &eax, &unused, &unused, &unused) && eax >> 4 & 1;
}

vector_probes widest_probes(void)
{
    if (__builtin_cpu_supports("avx512bw"))
        return (vector_probes){"x86", "AVX-512", fp32_avx512,
                               __builtin_cpu_supports("avx512vnni") ? int8_vnni : int8_avx512,
                               read_avx512};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return (vector_probes){"x86", "AVX2", fp32_avx2, has_avx_vnni() ? int8_avx_vnni : int8_avx2,
                               read_avx2};
    return (vector_probes){"x86", "SSE2", fp32_sse, NULL, read_sse};
}

#elif defined(__aarch64__)

/* `sdot sum.4s, x.16b, x.16b`, in assembly so that the file needs no flag for it. */
static inline int32x4_t dot_product(int32x4_t sum, int32x4_t x)
{
    __asm__(".arch armv8.2-a+dotprod\nsdot %0.4s, %1.16b, %1.16b" : "+w"(sum) : "w"(x));
    return sum;
}

ARITHMETIC_PROBE(fp32_neon, , float32x4_t, vfmaq_f32(sum, x, x), 8)
ARITHMETIC_PROBE(int8_dot, , int32x4_t, dot_product(sum, x), 32)
ARITHMETIC_PROBE(int8_neon, , int32x4_t,
                 vpadalq_s16(sum, vmull_high_s8((int8x16_t)x, (int8x16_t)x)), 16)
READ_PROBE(read_neon, , float32x4_t)

vector_probes widest_probes(void)
{
    return (vector_probes){"arm", "NEON", fp32_neon,
                           getauxval(AT_HWCAP) & HWCAP_ASIMDDP ? int8_dot : int8_neon, read_neon};
}

#else

ARITHMETIC_PROBE(fp32_scalar, , float, sum + x * x, 2)
READ_PROBE(read_scalar, , uint64_t)

vector_probes widest_probes(void)
{
    return (vector_probes){"", "scalar", fp32_scalar, NULL, read_scalar};
}

#endif
/* NOLINTEND(bugprone-macro-parentheses, portability-simd-intrinsics) */

/* A chain of additions of registers: recent cores fold those of constants as they rename them. */
double count_cycles(size_t steps, const void *buffer, size_t bytes)
{
    (void)buffer;
    enum { CHAIN = 32 };
    uint64_t sum = 0, term = bytes;
    __asm__ volatile("" : "+r"(term));
    for (size_t i = 0; i < steps; i++) {
#pragma GCC unroll 32
        for (int j = 0; j < CHAIN; j++) {
            sum += term;
            __asm__ volatile("" : "+r"(sum));
        }
    }
    return (double)steps * CHAIN;
}
