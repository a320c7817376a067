/* late.h: calls into a shared library that is loaded on first use. Those that few runs need bring
 * thirty more with them, which would take most of the time of a short command. */
#ifndef WITS_RUNTIME_LATE_H
#define WITS_RUNTIME_LATE_H

#include <stdatomic.h>
#include <stdbool.h>

#include "runtime/base/text.h"

/* Call it before any of the library's functions. On failure it appends why. It is never unloaded.
 */
bool late_load(const char *library, text *why);
/* Aborts if the library lacks it. */
void *late_find(const char *library, const char *function) __attribute__((returns_nonnull));

/* The function, as its header declares it. Each caller keeps the address, as a linker would. */
#define LATE(library, function)                                            \
    ({                                                                     \
        static void *_Atomic kept;                                         \
        void *address = atomic_load_explicit(&kept, memory_order_acquire); \
        if (!address)                                                      \
            kept = address = late_find(library, #function);                \
        (__typeof__(&(function)))address;                                  \
    })

#endif
