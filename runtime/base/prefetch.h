/* prefetch.h: hints that memory will soon be used. Any address is safe. */
#ifndef WITS_RUNTIME_BASE_PREFETCH_H
#define WITS_RUNTIME_BASE_PREFETCH_H

#include <stddef.h>

enum { CACHE_LINE = 64 };

/* GCC takes a function that only prefetches for one with no effect, and drops the calls to it.
 * NULL would cost a walk of the page tables each time. */
static inline void prefetch_line(const void *address) {
    if (address)
        __builtin_prefetch(address);
    __asm__ volatile("");
}

/* Does nothing for NULL. */
static inline void prefetch_bytes(const void *start, size_t size) {
    if (!start || !size)
        return;
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    prefetch_line((const char *)start + size - 1);
}

#endif
