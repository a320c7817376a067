/* vec.h: a growable array. All zeroes is an empty one. The macros may read `vec` more than once. */
#ifndef WITS_RUNTIME_BASE_VEC_H
#define WITS_RUNTIME_BASE_VEC_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "runtime/base/memory.h"

#define VEC(type)                 \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* Returns storage for at least `wanted` items that keeps the old ones. */
RARELY_CALLED void *vec_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

#define vec_reserve(vec, wanted)                                                                  \
    ((wanted) > (vec)->capacity ? (void)((vec)->items = vec_grow((vec)->items, &(vec)->capacity,  \
                                                                 (wanted), sizeof *(vec)->items)) \
                                : (void)0)
/* The pushed expression must not touch the vector. */
#define vec_push(vec, ...)                       \
    (vec_reserve(vec, (size_t)(vec)->count + 1), \
     (void)((vec)->items[(vec)->count++] = (__VA_ARGS__)))
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])
#define vec_free(vec) \
    (free((vec)->items), (vec)->items = NULL, (void)((vec)->count = (vec)->capacity = 0))
/* `compare` is as for qsort. */
#define vec_sort(vec, compare)                                                                   \
    ((vec)->count > 1 ? qsort((void *)(vec)->items, (vec)->count, sizeof *(vec)->items, compare) \
                      : (void)0)
/* What such a function returns for two numbers. */
#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))
/* Declares `item` as a pointer to each in turn. The body must not push. */
#define vec_each(item, vec)                              \
    for (__typeof__(*(vec)->items) *item = (vec)->items; \
         item && item < (vec)->items + (vec)->count; item++)

#endif
