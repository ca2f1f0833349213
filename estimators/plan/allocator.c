#include "estimators/plan/allocator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gcost_block_life *blocks; /* a copy of the plan's, free to be reordered */
    size_t count, steps;
    double *changes; /* room for one at each step, and after the last */
} timeline;

typedef bool block_test(const gcost_block_life *block);

static bool is_any(const gcost_block_life *block)
{
    return block->bytes > 0;
}

static bool is_tensor(const gcost_block_life *block)
{
    return block->role != GCOST_SCRATCH_BLOCK;
}

static bool is_exact(const gcost_block_life *block)
{
    return block->exact;
}

static bool is_inner(const gcost_block_life *block)
{
    return block->role == GCOST_INNER_BLOCK;
}

static bool is_input(const gcost_block_life *block)
{
    return block->role == GCOST_INPUT_BLOCK;
}

static bool is_in_heap(const gcost_block_life *block)
{
    return !is_input(block) && is_tensor(block) && block->bytes < GCOST_MMAP_THRESHOLD_BYTES;
}

static bool is_outside_heap(const gcost_block_life *block)
{
    return !is_in_heap(block);
}

static double peak_of(const timeline *line, block_test *counts)
{
    memset(line->changes, 0, (line->steps + 1) * sizeof *line->changes);
    for (size_t i = 0; i < line->count; i++) {
        const gcost_block_life *block = &line->blocks[i];
        line->changes[block->first] += counts(block) ? block->bytes : 0;
        line->changes[block->last + 1] -= counts(block) ? block->bytes : 0;
    }
    double now = 0, peak = 0;
    for (size_t step = 0; step < line->steps; step++)
        peak = fmax(peak, now += line->changes[step]);
    return peak;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_start(const void *left, const void *right)
{
    const gcost_block_life *a = left, *b = right;
    return a->first != b->first   ? COMPARE(a->first, b->first)
           : a->bytes != b->bytes ? COMPARE(a->bytes, b->bytes)
                                  : COMPARE(a->last, b->last);
}

static int by_size(const void *left, const void *right)
{
    const gcost_block_life *a = left, *b = right;
    return a->bytes != b->bytes ? COMPARE(a->bytes, b->bytes) : by_start(a, b);
}

/* ONNX Runtime's planner hands a dead tensor's buffer to the next of its shape, the latest to die
 * first, and so keeps it in between (FindReusableTensor in allocation_planner.cc). */
static void reuse_by_size(const timeline *line)
{
    enum { MOST_SEARCHED = 64 }; /* earlier blocks, which keeps this linear */
    qsort(line->blocks, line->count, sizeof *line->blocks, by_size);
    for (size_t i = 0; i < line->count; i++) {
        const gcost_block_life *block = &line->blocks[i];
        gcost_block_life *latest = NULL;
        for (size_t back = 1; is_inner(block) && back <= i && back <= MOST_SEARCHED; back++) {
            gcost_block_life *other = &line->blocks[i - back];
            if (other->bytes == block->bytes && is_inner(other) && other->last < block->first &&
                (!latest || other->last > latest->last))
                latest = other;
        }
        if (latest) { /* the earlier life becomes a part of this one */
            line->blocks[i].first = latest->first;
            latest->bytes = 0;
        }
    }
}

/* The first call grows the arena tensor by tensor. The second asks it for the memory pattern, one
 * block for all inner tensors, which is larger than any region and so comes on top of them. */
static double arena_bytes(const timeline *line, double live, double waste)
{
    const double inputs = peak_of(line, is_input);
    reuse_by_size(line);
    return inputs + (1 + waste) * (live - inputs + peak_of(line, is_inner));
}

enum { MOST_HOLES = 512 }; /* past this the smallest is forgotten */
typedef struct {
    double bytes[MOST_HOLES + 1]; /* from the largest */
    size_t count;
} holes;

static void add_hole(holes *all, double bytes)
{
    size_t at = all->count;
    for (; at && all->bytes[at - 1] < bytes; at--)
        all->bytes[at] = all->bytes[at - 1];
    all->bytes[at] = bytes;
    all->count += all->count < MOST_HOLES;
}

/* Takes the bytes from the smallest hole that is larger. */
static bool fill_hole(holes *all, double bytes)
{
    enum { ALIGNMENT_BYTES = 64 };
    size_t after = all->count;
    while (after && all->bytes[after - 1] <= bytes)
        after--;
    if (!after)
        return false;
    const double left = all->bytes[after - 1] - bytes - ALIGNMENT_BYTES;
    memmove(&all->bytes[after - 1], &all->bytes[after], (all->count-- - after) * sizeof(double));
    if (left > 0)
        add_hole(all, left);
    return true;
}

static int by_end(const void *left, const void *right)
{
    const gcost_block_life *a = left, *b = right;
    return COMPARE(a->last, b->last);
}

/* posix_memalign asks for more than a tensor's size, so a freed tensor's hole serves only smaller
 * ones. Under TorchScript's interpreter the holes do not merge until the call ends, as measured
 * with glibc 2.36. `ends` has room for a copy of the blocks. */
static double fragmented_heap_bytes(const timeline *line, gcost_block_life *ends)
{
    memcpy(ends, line->blocks, line->count * sizeof *ends);
    qsort(ends, line->count, sizeof *ends, by_end);
    qsort(line->blocks, line->count, sizeof *line->blocks, by_start);
    holes freed = {0};
    double top = 0;
    for (size_t i = 0, next = 0; i < line->count; i++) {
        const gcost_block_life *block = &line->blocks[i];
        for (; next < line->count && ends[next].last < block->first; next++)
            if (is_in_heap(&ends[next]))
                add_hole(&freed, ends[next].bytes);
        if (is_in_heap(block) && !fill_hole(&freed, block->bytes))
            top += block->bytes;
    }
    return top;
}

/* Most of a step's tensors are saved in order and freed in reverse, which wastes little. Its
 * largest ones come and go, and fit in no segment that others have left. Both figures were chosen
 * on milabench's steps, as docs/training.md says. */
static const double step_waste = 0.04, stranded_blocks = 2;

static double step_pool_waste(const timeline *line, double live)
{
    double largest = 0;
    for (size_t i = 0; i < line->count; i++)
        if (line->blocks[i].first > 0)
            largest = fmax(largest, line->blocks[i].bytes);
    return step_waste * live + stranded_blocks * largest;
}

gcost_status gcost_find_footprint(const gcost_plan *plan, const gcost_memory_habits *habits,
                                  gcost_footprint *footprint, gcost_error *err)
{
    gcost_arena arena = {0};
    const size_t count = plan->blocks.count;
    const timeline line = {gcost_new_array(&arena, gcost_block_life, 2 * count + 1), count,
                           plan->steps, gcost_new_array(&arena, double, plan->steps + 1)};
    if (arena.failed) {
        gcost_arena_free(&arena);
        return gcost_out_of_memory(err);
    }
    for (size_t i = 0; i < count; i++)
        line.blocks[i] = plan->blocks.at[i];
    const double live = peak_of(&line, is_any);
    *footprint = (gcost_footprint){peak_of(&line, is_tensor), live, peak_of(&line, is_exact)};
    double held = live;
    if (habits->allocator == GCOST_ARENA_ALLOCATOR)
        held = arena_bytes(&line, live, habits->waste);
    else if (habits->allocator == GCOST_POOL_ALLOCATOR && plan->graph->training)
        held += step_pool_waste(&line, live);
    else if (habits->allocator == GCOST_POOL_ALLOCATOR)
        held += habits->waste * (live - peak_of(&line, is_input));
    else if (gcost_holds(habits, GCOST_INTERPRETER_HOLES) &&
             gcost_format_of(plan->graph->model)->interpreted)
        held = peak_of(&line, is_outside_heap) + fragmented_heap_bytes(&line, line.blocks + count);
    else
        held += habits->waste * peak_of(&line, is_in_heap);
    footprint->held = fmax(held, live);
    gcost_arena_free(&arena);
    return GCOST_OK;
}
