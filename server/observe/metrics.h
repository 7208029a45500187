/* Counts requests, and writes Prometheus text. Every label comes from a fixed set. */
#ifndef SERVER_OBSERVE_METRICS_H
#define SERVER_OBSERVE_METRICS_H

#include <stdatomic.h>
#include <stdio.h>

#include "server/limits/watchdog.h"
#include "server/observe/record.h"

enum {
    METRIC_ROUTES = 32, /* room for every route, and "other" */
    METRIC_STATUSES = 14,
    METRIC_BUCKETS = 14,
    METRIC_NAMES = 64, /* room for every code, or every format */
};

typedef _Atomic uint64_t counter;

typedef struct request_metrics {
    const char *routes[METRIC_ROUTES]; /* NULL after the last, which stands for "other" */
    size_t route_count;
    counter in_flight;
    counter requests[METRIC_ROUTES][METRIC_STATUSES];
    counter durations[METRIC_ROUTES][METRIC_BUCKETS];
    counter duration_sums[METRIC_ROUTES];
    counter errors[METRIC_NAMES];
    counter conversions[METRIC_NAMES][METRIC_NAMES];
    counter bytes_in, bytes_out;
} request_metrics;

/* Call it for each route before the first request. A record names its route by this pointer. */
void metrics_add_route(request_metrics *metrics, const char *path);

void metrics_count(request_metrics *metrics, const request_record *record);

/* The watchdog has the figures of connections and memory. */
void metrics_write(request_metrics *metrics, watchdog_state *watchdog, FILE *out);

#endif
