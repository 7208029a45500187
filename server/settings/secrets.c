#include "server/settings/secrets.h"

#include <gnutls/crypto.h>
#include <gnutls/gnutls.h>
#include <stdlib.h>
#include <string.h>

#include "common/terminal.h"
#include "common/text.h"
#include "server/settings/file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Digests are compared, so that not even the token's length shows. */
static bool digest(span token, unsigned char result[TOKEN_DIGEST_SIZE]) {
    return gnutls_hash_fast(GNUTLS_DIG_SHA256, token.data, token.size, result) == 0;
}

static exit_status set_token(server_secrets *secrets, const char *source, span token) {
    if (span_starts(token, BYTE_ORDER_MARK)) {
        token = skip_bytes(token, strlen(BYTE_ORDER_MARK));
    }
    token = trim_spaces(token);
    if (token.size == 0) {
        return complain(STATUS_USAGE, "%s: the token is empty", source);
    }
    for (size_t i = 0; i < token.size; i++) {
        if (token.data[i] < ' ') {
            return complain(STATUS_USAGE, "%s: the token must be one line of ASCII or UTF-8 text",
                            source);
        }
    }
    secrets->has_token = true;
    return digest(token, secrets->token_digest) ? STATUS_OK
                                                : complain(STATUS_SYSTEM, "GnuTLS has no SHA-256");
}

static exit_status load_token(server_secrets *secrets, const server_settings *settings) {
    if (settings->token) {
        return set_token(secrets, "TENCONV_TOKEN", span_of(settings->token));
    }
    if (!*settings->token_file) {
        return STATUS_OK;
    }
    size_t size;
    char *text = read_setting_file("token_file", settings->token_file, &size);
    exit_status status =
        text ? set_token(secrets, "token_file", (span){size, (const uint8_t *)text}) : STATUS_USAGE;
    free(text);
    return status;
}

/* libmicrohttpd would only say that it failed to start. */
static exit_status check_key_pair(const gnutls_datum_t *cert, const gnutls_datum_t *key) {
    gnutls_certificate_credentials_t credentials;
    int result = gnutls_certificate_allocate_credentials(&credentials);
    if (result >= 0) {
        result = gnutls_certificate_set_x509_key_mem(credentials, cert, key, GNUTLS_X509_FMT_PEM);
        gnutls_certificate_free_credentials(credentials);
    }
    if (result < 0) {
        return complain(
            STATUS_USAGE,
            "tls_cert and tls_key must be a PEM certificate and its unencrypted key: %s",
            gnutls_strerror(result));
    }
    return STATUS_OK;
}

static exit_status load_key_pair(server_secrets *secrets, const server_settings *settings) {
    if (!*settings->tls_cert && !*settings->tls_key) {
        return STATUS_OK;
    }
    if (!*settings->tls_cert || !*settings->tls_key) {
        return complain(STATUS_USAGE, "tls_cert and tls_key go together; set both, or neither");
    }
    size_t cert_size, key_size;
    secrets->tls_cert = read_setting_file("tls_cert", settings->tls_cert, &cert_size);
    secrets->tls_key = read_setting_file("tls_key", settings->tls_key, &key_size);
    if (!secrets->tls_cert || !secrets->tls_key) {
        return STATUS_USAGE;
    }
    return check_key_pair(
        &(gnutls_datum_t){(unsigned char *)secrets->tls_cert, (unsigned)cert_size},
        &(gnutls_datum_t){(unsigned char *)secrets->tls_key, (unsigned)key_size});
}

exit_status secrets_load(server_secrets *secrets, const server_settings *settings) {
    *secrets = (server_secrets){0};
    exit_status status = load_token(secrets, settings);
    return status ? status : load_key_pair(secrets, settings);
}

void secrets_free(server_secrets *secrets) {
    free(secrets->tls_cert);
    free(secrets->tls_key);
}

bool secrets_authorize(const server_secrets *secrets, const char *authorization) {
    if (!secrets->has_token) {
        return true;
    }
    span rest = span_or_empty(authorization);
    unsigned char offered[TOKEN_DIGEST_SIZE];
    return same_in_any_case(list_next(&rest, ' '), "Bearer") &&
           digest(trim_spaces(rest), offered) &&
           gnutls_memcmp(offered, secrets->token_digest, sizeof offered) == 0;
}
