#include "hwdb/arithmetic.h"

#include <stddef.h>

const char *const gcost_math_names[] = {
#define MATH(id, name, ...) name,
#include "hwdb/arithmetic.def"
#undef MATH
    NULL};

#define C(name) GCOST_C_##name
#define NONE GCOST_NO_COEFFICIENT
#define ON_GPU(stand_in, rate, energy) .gpu = {GCOST_MATH_##stand_in, C(GPU_##rate), energy}
#define ON_CPU(stand_in, second, rate, in_fp32)                                                    \
    .cpu = {GCOST_MATH_##stand_in, GCOST_MATH_##second, C(CPU_##rate), C(CPU_##in_fp32)}

const gcost_math_info gcost_maths[] = {
#define MATH(id, name, picojoules, on_gpu, on_cpu) {(picojoules)*1e-12, on_gpu, on_cpu},
#include "hwdb/arithmetic.def"
#undef MATH
};
