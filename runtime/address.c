#include "runtime/address.h"

#include <stdlib.h>
#include <string.h>

enum { SECRET_BYTES = 16 };

static bool is_port_number(const char *digits) {
    size_t length = strlen(digits);
    return length && length <= 5 && strspn(digits, "0123456789") == length &&
           strtoul(digits, NULL, 10) <= UINT16_MAX;
}

static void read_host(const char *address, const char *colon, text *host) {
    bool is_bracketed = colon && address[0] == '[' && colon[-1] == ']';
    if (!colon || colon == address)
        text_add(host, "127.0.0.1");
    else if (colon == address + 1 && address[0] == '*')
        text_add(host, "0.0.0.0");
    else
        text_add_bytes(host, address + is_bracketed, (size_t)(colon - address) - 2 * is_bracketed);
}

/* Of a name with both kinds of address, such as localhost, clients try the IPv4 one. */
bool address_resolve(uv_loop_t *loop, const char *address, struct sockaddr_storage *where,
                     text *why) {
    const char *colon = strrchr(address, ':'), *number = colon ? colon + 1 : address;
    if (!is_port_number(number)) {
        text_add(why, "write HOST:PORT or PORT, with a port from 0 to 65535");
        return false;
    }
    text host = {0};
    uv_getaddrinfo_t lookup;
    read_host(address, colon, &host);
    int status = uv_getaddrinfo(loop, &lookup, NULL, text_string(&host), number,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    text_free(&host);
    if (status) {
        text_add(why, uv_strerror(status));
        return false;
    }
    const struct addrinfo *chosen = lookup.addrinfo;
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;
    memcpy(where, chosen->ai_addr, chosen->ai_addrlen);
    uv_freeaddrinfo(lookup.addrinfo);
    return true;
}

void address_write(const struct sockaddr_storage *where, text *out) {
    const struct sockaddr_in *four = (const struct sockaddr_in *)where;
    const struct sockaddr_in6 *six = (const struct sockaddr_in6 *)where;
    char host[INET6_ADDRSTRLEN];
    if (where->ss_family == AF_INET) {
        uv_ip4_name(four, host, sizeof host);
        text_format(out, "%s:%u", host, ntohs(four->sin_port));
    } else {
        uv_ip6_name(six, host, sizeof host);
        text_format(out, "[%s]:%u", host, ntohs(six->sin6_port));
    }
}

bool address_is_loopback(const struct sockaddr_storage *where) {
    text written = {0};
    address_write(where, &written);
    bool is_loopback =
        strncmp(written.chars, "127.", 4) == 0 || strncmp(written.chars, "[::1]", 5) == 0;
    text_free(&written);
    return is_loopback;
}

int secret_draw(text *out) {
    unsigned char bytes[SECRET_BYTES];
    int error = uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL);
    for (size_t i = 0; i < sizeof bytes && !error; i++)
        text_format(out, "%02x", bytes[i]);
    return error;
}

bool is_secret(const char *secret, const char *given, size_t length) {
    if (strlen(secret) != length)
        return false;
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(secret[i] ^ given[i]);
    return !difference;
}
