/* Counts requests, and writes Prometheus text. Every label comes from a fixed set. */
#ifndef SERVER_METRICS_H
#define SERVER_METRICS_H

#include <stdatomic.h>
#include <stdio.h>

#include "server/record.h"

enum {
    METRIC_ROUTES = ROUTE_COUNT + 1, /* and "other" */
    METRIC_STATUSES = 13,
    METRIC_BUCKETS = 14,
    METRIC_NAMES = 64, /* room for every code, or every format */
};

typedef _Atomic uint64_t counter;

typedef struct request_metrics {
    counter in_flight;
    counter requests[METRIC_ROUTES][METRIC_STATUSES];
    counter durations[METRIC_ROUTES][METRIC_BUCKETS];
    counter duration_sums[METRIC_ROUTES];
    counter errors[METRIC_NAMES];
    counter conversions[METRIC_NAMES][METRIC_NAMES];
    counter bytes_in, bytes_out;
} request_metrics;

struct service_state;

void metrics_count(request_metrics *metrics, const request_record *record);
void metrics_write(struct service_state *service, FILE *out);

#endif
