/* What is known of a request when it ends, for the log and the metrics. It holds none of its data.
 */
#ifndef SERVER_OBSERVE_RECORD_H
#define SERVER_OBSERVE_RECORD_H

#include "server/observe/escape.h"
#include "tenconv.h"

/* As nginx calls a request whose client left before its answer began. */
enum { STATUS_CLIENT_LEFT = 499 };

typedef struct request_record {
    const char *client;
    escaped_text method, path;
    const char *route; /* the path of its route, or NULL */
    unsigned status;
    tenconv_code code;
    const tenconv_format_info *from, *to; /* or NULL */
    uint64_t bytes_in, bytes_out;
    uint64_t duration;
    bool cut; /* the connection ended before the answer did */
} request_record;

#endif
