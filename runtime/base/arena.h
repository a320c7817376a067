/* arena.h: many allocations that are released together. All zeroes is an empty one. */
#ifndef WITS_RUNTIME_BASE_ARENA_H
#define WITS_RUNTIME_BASE_ARENA_H

#include <stddef.h>

#include "runtime/base/memory.h"
#include "runtime/base/text.h"

typedef struct {
    struct arena_block *newest;
} arena;

/* Zeroed and aligned for any type. A size of 0 is allowed. */
void *arena_alloc(arena *store, size_t size) __attribute__((returns_nonnull));
/* `bytes` may be NULL when size is 0. */
void *arena_copy(arena *store, const void *bytes, size_t size) __attribute__((returns_nonnull));
/* Adds the final NUL. */
char *arena_string(arena *store, const char *chars, size_t length) __attribute__((returns_nonnull));
char *arena_copy_string(arena *store, const char *string) __attribute__((returns_nonnull));
/* Frees `made`, and leaves it empty. */
char *arena_take_text(arena *store, text *made) __attribute__((returns_nonnull));
char *arena_format(arena *store, const char *format, ...) PRINTF_LIKE(2, 3);
void arena_free(arena *store);

#define arena_new(store, type, count) ((type *)arena_alloc(store, sizeof(type) * (count)))

#endif
