/* address.h: where a port listens, and whom it lets in. */
#ifndef WITS_RUNTIME_ADDRESS_H
#define WITS_RUNTIME_ADDRESS_H

#include <stdbool.h>
#include <uv.h>

#include "runtime/base/text.h"

/* Reads HOST:PORT, [IPV6]:PORT, or PORT on 127.0.0.1. False, with the cause added to `why`. */
bool address_resolve(uv_loop_t *loop, const char *address, struct sockaddr_storage *where,
                     text *why);
/* Appends "127.0.0.1:43211". */
void address_write(const struct sockaddr_storage *where, text *out);
bool address_is_loopback(const struct sockaddr_storage *where);

/* Appends a random token. Returns libuv's code. */
int secret_draw(text *out);
/* How long it takes tells nothing of how much of `given` is right. */
bool is_secret(const char *secret, const char *given, size_t length);

#endif
