#include <errno.h>
#include <gnutls/gnutls.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/terminal.h"
#include "server/server.h"
#include "server/settings/load.h"

#define PATIENCE (3 * SECOND)
#define HEALTHY "HTTP/1.1 200"

static const char QUESTION[] = "GET /healthz HTTP/1.0\r\n\r\n";
static const char HELP[] =
    "usage: tenconv health [--config FILE] [--SETTING VALUE]...\n\n"
    "Exits with 0 if the daemon answers /healthz, for a container's health check. It takes the\n"
    "settings of `tenconv serve`, and heeds `listen` and whether `tls_cert` is set.\n";

/* Each reads the answer to its end, so that the daemon does not see a client that vanished. */
static void ask_plainly(int fd, char *answer, size_t capacity) {
    if (send(fd, QUESTION, strlen(QUESTION), 0) > 0) {
        recv(fd, answer, capacity, MSG_WAITALL);
    }
}

/* The certificate is not verified: it names the service, not this address, and nothing is secret.
 */
static void ask_over_tls(int fd, char *answer, size_t capacity) {
    gnutls_certificate_credentials_t credentials;
    gnutls_session_t session;
    if (gnutls_certificate_allocate_credentials(&credentials) < 0) {
        return;
    }
    if (gnutls_init(&session, GNUTLS_CLIENT | GNUTLS_NO_TICKETS) >= 0) {
        gnutls_set_default_priority(session);
        gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, credentials);
        gnutls_transport_set_int(session, fd);
        ssize_t count = gnutls_handshake(session) < 0
                            ? -1
                            : gnutls_record_send(session, QUESTION, strlen(QUESTION));
        for (size_t size = 0; count > 0; size += (size_t)count) {
            count = gnutls_record_recv(session, answer + size, capacity - size);
        }
        gnutls_deinit(session);
    }
    gnutls_certificate_free_credentials(credentials);
}

static exit_status probe(const server_settings *settings) {
    address_text where = address_format((const struct sockaddr *)&settings->listen.socket);
    int fd = address_connect(&settings->listen, PATIENCE);
    if (fd < 0) {
        return complain(STATUS_SYSTEM, "cannot connect to %s: %s", where.text, strerror(errno));
    }
    char answer[1024] = "";
    (*settings->tls_cert ? ask_over_tls : ask_plainly)(fd, answer, sizeof answer - 1);
    close(fd);
    if (strncmp(answer, HEALTHY, strlen(HEALTHY)) != 0) {
        return complain(STATUS_SYSTEM, "%s did not answer /healthz with 200", where.text);
    }
    puts("ok");
    return STATUS_OK;
}

int health_command(int argc, char **argv) {
    if (settings_help(argc, argv, HELP)) {
        return STATUS_OK;
    }
    signal(SIGPIPE, SIG_IGN);
    server_settings settings;
    exit_status status = settings_load(&settings, argc, argv);
    return (int)(status ? status : probe(&settings));
}
