/* The bearer token and the TLS key pair. None of them is ever printed. */
#ifndef SERVER_SETTINGS_SECRETS_H
#define SERVER_SETTINGS_SECRETS_H

#include "common/exit_status.h"
#include "server/settings/settings.h"

enum { TOKEN_DIGEST_SIZE = 32 };

typedef struct server_secrets {
    bool has_token;
    unsigned char token_digest[TOKEN_DIGEST_SIZE];
    char *tls_cert, *tls_key; /* PEM, or both NULL */
} server_secrets;

/* Reads and checks what the settings name, or complains. Call secrets_free in either case. */
exit_status secrets_load(server_secrets *secrets, const server_settings *settings);
void secrets_free(server_secrets *secrets);

/* Whether this Authorization header, which may be NULL, will do. The time that it takes says
 * nothing about the token. */
bool secrets_authorize(const server_secrets *secrets, const char *authorization);

#endif
