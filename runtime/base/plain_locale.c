#include "runtime/base/plain_locale.h"

#include <locale.h>
#include <stdlib.h>

#ifdef _WIN32
#include <string.h>

#include "runtime/base/memory.h"

typedef struct {
    int sharing;
    char name[];
} host_locale;

/* NULL if nothing had to change. */
void *plain_locale_enter(void) {
    const char *name = setlocale(LC_ALL, NULL);
    if (strcmp(name, "C") == 0)
        return NULL;
    host_locale *before = memory_alloc(sizeof *before + strlen(name) + 1);
    memcpy(before->name, name, strlen(name) + 1);
    before->sharing = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return before;
}

void plain_locale_leave(void *before) {
    const host_locale *host = before;
    if (!host)
        return;
    setlocale(LC_ALL, host->name);
    if (host->sharing == _DISABLE_PER_THREAD_LOCALE)
        _configthreadlocale(host->sharing);
    free(before);
}
#else
void *plain_locale_enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        abort();
    return uselocale(plain);
}

void plain_locale_leave(void *before) {
    freelocale(uselocale(before));
}
#endif
