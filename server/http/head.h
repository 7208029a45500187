/* Everything that can be decided from a request's line and headers. */
#ifndef SERVER_HTTP_HEAD_H
#define SERVER_HTTP_HEAD_H

#include "server/http/request.h"

#define LENGTH_CHUNKED UINT64_MAX

/* Checks the framing, the token, the route and its parameters, and fails the request if need be.
 * Returns the body's length, or LENGTH_CHUNKED. */
uint64_t head_read(http_request *request, const char *method, const char *path,
                   const char *version);

#endif
