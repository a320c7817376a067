#include "runtime/late.h"

#include <stdlib.h>
#include <uv.h>

bool late_load(const char *library, text *why) {
    uv_lib_t loaded;
    if (uv_dlopen(library, &loaded) == 0)
        return true;
    text_format(why, "%s; install that library", uv_dlerror(&loaded));
    uv_dlclose(&loaded);
    return false;
}

void *late_find(const char *library, const char *function) {
    uv_lib_t loaded;
    void *address = NULL;
    if (uv_dlopen(library, &loaded) != 0 || uv_dlsym(&loaded, function, &address) != 0 || !address)
        abort();
    return address;
}
