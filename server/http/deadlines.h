/* How long a client may take, and what it is told when it takes longer. */
#ifndef SERVER_HTTP_DEADLINES_H
#define SERVER_HTTP_DEADLINES_H

#include "server/limits/watch.h"
#include "server/settings/settings.h"

/* For watchdog_start. */
watch_rules deadlines_of(const server_settings *settings);

#endif
