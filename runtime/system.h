/* system.h: what several modules ask of libuv in the same way. */
#ifndef WITS_RUNTIME_SYSTEM_H
#define WITS_RUNTIME_SYSTEM_H

#include <stdint.h>
#include <uv.h>

/* Since 1970. It may jump either way, so spans are for uv_hrtime. */
int64_t wall_clock_us(void);
int64_t wall_clock_ms(void);

/* For uv_close, where the handle lies within what its `data` points to. */
void handle_free_data(uv_handle_t *handle);

#endif
