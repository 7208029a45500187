/* Runs libmicrohttpd with a thread for each connection, and leads each request through its steps.
 */
#ifndef SERVER_HTTP_DAEMON_H
#define SERVER_HTTP_DAEMON_H

#include <microhttpd.h>

#include "server/http/service.h"

/* NULL if it cannot start. */
struct MHD_Daemon *daemon_start(service_state *service, int listener);

/* Takes the connections that the kernel has accepted already, and no more. The caller closes the
 * listener after MHD_stop_daemon. */
void daemon_stop_listening(struct MHD_Daemon *daemon, int listener);

#endif
