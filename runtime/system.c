#include "runtime/system.h"

#include <stdlib.h>

int64_t wall_clock_us(void) {
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    return now.tv_sec * 1000000 + now.tv_usec;
}

int64_t wall_clock_ms(void) {
    return wall_clock_us() / 1000;
}

void handle_free_data(uv_handle_t *handle) {
    free(handle->data);
}
