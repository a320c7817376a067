#include "runtime/base/plain_locale.h"

#include <locale.h>
#include <stdlib.h>

void *plain_locale_enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        abort();
    return uselocale(plain);
}

void plain_locale_leave(void *before) {
    freelocale(uselocale(before));
}
