/* secrets.h: passwords and certificates. The one user of OpenSSL's libcrypto. The results are in
 * `store`, and a failure is a mistake. */
#ifndef WITS_APP_DEPLOY_SECRETS_H
#define WITS_APP_DEPLOY_SECRETS_H

#include "runtime/mistakes.h"

/* 192 random bits, in hexadecimal. */
const char *secret_password(arena *store, mistakes *found);

/* Both in PEM. */
typedef struct {
    const char *authority; /* the certificate that clients trust */
    const char *server;    /* the server's private key and its certificate */
} certificates;

/* Good for ten years. The authority's key is thrown away, so it can vouch for nothing else. */
certificates secret_certificates(const char *domain, arena *store, mistakes *found);

#endif
