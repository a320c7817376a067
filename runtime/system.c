#include "runtime/system.h"

#include <stdio.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/resource.h>
#endif

int64_t wall_clock_us(void) {
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    return now.tv_sec * 1000000 + now.tv_usec;
}

int64_t wall_clock_ms(void) {
    return wall_clock_us() / 1000;
}

int64_t resident_memory(void) {
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    return (int64_t)bytes;
}

/* 0 is no bound. */
static uint64_t tighter(uint64_t one, uint64_t other) {
    return other && other < one ? other : one;
}

int64_t obtainable_memory(void) {
    uint64_t most = tighter(tighter(INT64_MAX, uv_get_total_memory()), uv_get_constrained_memory());
#ifdef __linux__
    /* libuv 1.44 knows neither of these. The file is that of today's containers. */
    struct rlimit addresses;
    char digits[32];
    FILE *group = fopen("/sys/fs/cgroup/memory.max", "r");
    if (group && fgets(digits, sizeof digits, group))
        most = tighter(most, strtoull(digits, NULL, 10));
    if (group)
        (void)fclose(group);
    if (getrlimit(RLIMIT_AS, &addresses) == 0)
        most = tighter(most, addresses.rlim_cur);
#endif
    return (int64_t)most;
}

void handle_free_data(uv_handle_t *handle) {
    free(handle->data);
}
