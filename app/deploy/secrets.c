#include "app/deploy/secrets.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>

#include "runtime/late.h"

#define ASN1_INTEGER_set_uint64 LATE(CRYPTO_SONAME, ASN1_INTEGER_set_uint64)
#define BIO_ctrl LATE(CRYPTO_SONAME, BIO_ctrl)
#define BIO_free LATE(CRYPTO_SONAME, BIO_free)
#define BIO_new LATE(CRYPTO_SONAME, BIO_new)
#define BIO_s_mem LATE(CRYPTO_SONAME, BIO_s_mem)
#define ERR_error_string_n LATE(CRYPTO_SONAME, ERR_error_string_n)
#define ERR_get_error LATE(CRYPTO_SONAME, ERR_get_error)
#define EVP_PKEY_Q_keygen LATE(CRYPTO_SONAME, EVP_PKEY_Q_keygen)
#define EVP_PKEY_free LATE(CRYPTO_SONAME, EVP_PKEY_free)
#define EVP_sha256 LATE(CRYPTO_SONAME, EVP_sha256)
#define PEM_write_bio_PrivateKey LATE(CRYPTO_SONAME, PEM_write_bio_PrivateKey)
#define PEM_write_bio_X509 LATE(CRYPTO_SONAME, PEM_write_bio_X509)
#define RAND_bytes LATE(CRYPTO_SONAME, RAND_bytes)
#define X509V3_EXT_nconf_nid LATE(CRYPTO_SONAME, X509V3_EXT_nconf_nid)
#define X509V3_set_ctx LATE(CRYPTO_SONAME, X509V3_set_ctx)
#define X509_EXTENSION_free LATE(CRYPTO_SONAME, X509_EXTENSION_free)
#define X509_NAME_add_entry_by_txt LATE(CRYPTO_SONAME, X509_NAME_add_entry_by_txt)
#define X509_add_ext LATE(CRYPTO_SONAME, X509_add_ext)
#define X509_free LATE(CRYPTO_SONAME, X509_free)
#define X509_get_serialNumber LATE(CRYPTO_SONAME, X509_get_serialNumber)
#define X509_get_subject_name LATE(CRYPTO_SONAME, X509_get_subject_name)
#define X509_getm_notAfter LATE(CRYPTO_SONAME, X509_getm_notAfter)
#define X509_getm_notBefore LATE(CRYPTO_SONAME, X509_getm_notBefore)
#define X509_new LATE(CRYPTO_SONAME, X509_new)
#define X509_set_issuer_name LATE(CRYPTO_SONAME, X509_set_issuer_name)
#define X509_set_pubkey LATE(CRYPTO_SONAME, X509_set_pubkey)
#define X509_set_version LATE(CRYPTO_SONAME, X509_set_version)
#define X509_sign LATE(CRYPTO_SONAME, X509_sign)
#define X509_time_adj_ex LATE(CRYPTO_SONAME, X509_time_adj_ex)

enum { PASSWORD_BYTES = 24, VALID_DAYS = 3653 };

static bool load_library(mistakes *found) {
    text why = {0};
    bool is_loaded = late_load(CRYPTO_SONAME, &why);
    if (!is_loaded)
        mistake_at(found, (source_place){0}, "%s", why.chars);
    text_free(&why);
    return is_loaded;
}

static void report_failure(const char *wanted, mistakes *found) {
    char reason[256];
    ERR_error_string_n(ERR_get_error(), reason, sizeof reason);
    mistake_at(found, (source_place){0}, "OpenSSL could not make %s: %s", wanted, reason);
}

const char *secret_password(arena *store, mistakes *found) {
    unsigned char bytes[PASSWORD_BYTES] = {0};
    if (load_library(found) && RAND_bytes(bytes, sizeof bytes) != 1)
        report_failure("a password", found);
    char *password = arena_new(store, char, 2 * sizeof bytes + 1);
    for (size_t i = 0; i < sizeof bytes; i++)
        (void)snprintf(password + 2 * i, 3, "%02x", bytes[i]);
    return password;
}

typedef struct {
    EVP_PKEY *key;
    X509 *certificate;
} party;

static bool extend(party *subject, const party *issuer, int kind, const char *value) {
    X509V3_CTX context;
    X509V3_set_ctx(&context, issuer->certificate, subject->certificate, NULL, NULL, 0);
    X509_EXTENSION *extension = X509V3_EXT_nconf_nid(NULL, &context, kind, value);
    bool added = extension && X509_add_ext(subject->certificate, extension, -1);
    X509_EXTENSION_free(extension);
    return added;
}

/* It begins a day early, for hosts whose clocks are behind. */
static bool describe(party *subject, const party *issuer, const char *title) {
    X509 *certificate = subject->certificate = X509_new();
    subject->key = EVP_EC_gen("P-256");
    uint64_t serial;
    return certificate && subject->key && X509_set_version(certificate, X509_VERSION_3) &&
           RAND_bytes((unsigned char *)&serial, sizeof serial) == 1 &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), VALID_DAYS, 0, NULL) &&
           X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                                      (const unsigned char *)title, -1, -1, 0) &&
           X509_set_issuer_name(certificate, X509_get_subject_name(issuer->certificate)) &&
           X509_set_pubkey(certificate, subject->key) &&
           extend(subject, issuer, NID_subject_key_identifier, "hash") &&
           extend(subject, issuer, NID_authority_key_identifier, "keyid:always");
}

static bool make_authority(party *self) {
    return describe(self, self, "Wits authority") &&
           extend(self, self, NID_basic_constraints, "critical,CA:TRUE,pathlen:0") &&
           extend(self, self, NID_key_usage, "critical,keyCertSign") &&
           X509_sign(self->certificate, self->key, EVP_sha256());
}

/* The members of a cluster are also each other's clients. */
static bool make_server(party *self, const party *authority, const char *names) {
    return describe(self, authority, "Wits server") &&
           extend(self, authority, NID_basic_constraints, "critical,CA:FALSE") &&
           extend(self, authority, NID_key_usage, "critical,digitalSignature") &&
           extend(self, authority, NID_ext_key_usage, "serverAuth,clientAuth") &&
           extend(self, authority, NID_subject_alt_name, names) &&
           X509_sign(self->certificate, authority->key, EVP_sha256());
}

static const char *as_pem(const party *self, bool with_key, arena *store) {
    BIO *out = BIO_new(BIO_s_mem());
    const char *pem = NULL;
    if (out && (!with_key || PEM_write_bio_PrivateKey(out, self->key, NULL, NULL, 0, NULL, NULL)) &&
        PEM_write_bio_X509(out, self->certificate)) {
        char *chars;
        long length = BIO_get_mem_data(out, &chars);
        pem = arena_string(store, chars, (size_t)length);
    }
    BIO_free(out);
    return pem;
}

static void party_free(party *self) {
    EVP_PKEY_free(self->key);
    X509_free(self->certificate);
}

certificates secret_certificates(const char *domain, arena *store, mistakes *found) {
    if (!load_library(found))
        return (certificates){"", ""};
    party authority = {0}, server = {0};
    certificates made = {0};
    if (make_authority(&authority) &&
        make_server(&server, &authority, arena_format(store, "DNS:%s", domain)))
        made = (certificates){as_pem(&authority, false, store), as_pem(&server, true, store)};
    party_free(&authority);
    party_free(&server);
    if (made.authority && made.server)
        return made;
    report_failure("a certificate", found);
    return (certificates){"", ""};
}
