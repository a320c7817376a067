/* memory.h: heap allocation that never returns NULL. Release with free(). */
#ifndef WITS_RUNTIME_BASE_MEMORY_H
#define WITS_RUNTIME_BASE_MEMORY_H

#include <stddef.h>

#define count_of(array) (sizeof(array) / sizeof(*(array)))
#define container_of(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(format_at, args_at) __attribute__((format(printf, format_at, args_at)))
/* The compiler keeps the paths that call such a function out of the way of the usual ones. */
#define RARELY_CALLED __attribute__((cold, noinline))
/* For the long way round a short cut, which then needs no stack frame. */
#define OUT_OF_LINE __attribute__((noinline))

/* These abort when the system has no memory left: the quotas bound what input can ask for. */
void *memory_alloc(size_t size) __attribute__((returns_nonnull));
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));
char *memory_copy_string(const char *string) __attribute__((returns_nonnull));

#define memory_new(type) ((type *)memory_zeroed(1, sizeof(type)))

#endif
