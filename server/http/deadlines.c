#include "server/http/deadlines.h"

#include <stdio.h>

#include "common/clock.h"
#include "server/http/problem.h"

watch_rules deadlines_of(const server_settings *settings) {
    unsigned status = status_of_code(TENCONV_TIMEOUT);
    char late[160];
    snprintf(late, sizeof late,
             "The request did not arrive in time: the setting timeout allows %g s from its first "
             "byte, and at most 10 s for the headers",
             as_seconds(settings->timeout));
    return (watch_rules){
        .timeout = settings->timeout,
        .idle_timeout = settings->idle_timeout,
        .max_connections = settings->max_connections,
        .can_speak = !*settings->tls_cert,
        .timeout_message = problem_message(TENCONV_TIMEOUT, status, late),
        .drip_message = problem_message(TENCONV_TIMEOUT, status,
                                        "The body came too slowly while other requests waited for "
                                        "its share of max_memory; send it again, without pauses"),
    };
}
