/* system.h: what several modules ask of libuv in the same way. */
#ifndef WITS_RUNTIME_SYSTEM_H
#define WITS_RUNTIME_SYSTEM_H

#include <stdint.h>
#include <uv.h>

/* Since 1970. It may jump either way, so spans are for uv_hrtime. */
int64_t wall_clock_us(void);
int64_t wall_clock_ms(void);

/* In bytes: what the process takes, and the most that its machine, container and limits allow. */
int64_t resident_memory(void);
int64_t obtainable_memory(void);

/* For uv_close, where the handle lies within what its `data` points to. */
void handle_free_data(uv_handle_t *handle);

#endif
