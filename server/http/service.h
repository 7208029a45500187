/* What all connections share. */
#ifndef SERVER_HTTP_SERVICE_H
#define SERVER_HTTP_SERVICE_H

#include "common/crew.h"
#include "server/http/route.h"
#include "server/limits/watchdog.h"
#include "server/limits/workers.h"
#include "server/observe/metrics.h"
#include "server/settings/secrets.h"

typedef enum stage {
    STAGE_SERVING,
    STAGE_DRAINING, /* /readyz is 503 */
    STAGE_CLOSING,  /* and each answer ends its connection */
} stage;

typedef struct service_state {
    server_settings settings;
    server_secrets secrets;
    const route_info *routes;
    char *openapi;
    _Atomic stage stage;
    memory_budget budget;
    block_pool pool;
    worker_slots workers;
    thread_crew crew;
    watchdog_state watchdog;
    request_metrics metrics;
} service_state;

#endif
