/* Queues a request's one answer, with the headers that every answer has. If that cannot be done,
 * the request's status stays 0 and its connection is closed. */
#ifndef SERVER_HTTP_REPLY_H
#define SERVER_HTTP_REPLY_H

#include "server/http/request.h"

/* Takes `response`, which may be NULL. */
void reply_with(http_request *request, unsigned status, struct MHD_Response *response,
                const char *media_type);

/* A response of bytes in memory, which are counted as sent. */
struct MHD_Response *response_of(http_request *request, const void *data, size_t size,
                                 enum MHD_ResponseMemoryMode mode);

/* Answers with the problem that request_fail noted, or else with the job's. */
void reply_failure(http_request *request);

#endif
