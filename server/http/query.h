/* The parameters after the `?`. */
#ifndef SERVER_HTTP_QUERY_H
#define SERVER_HTTP_QUERY_H

#include "server/http/request.h"

/* Fails a request whose route does not take one of its parameters, or that repeats one. The
 * library judges its own options, and routes outside /v1/ ignore the query. */
void query_check(http_request *request);

/* NULL if the parameter is absent, and empty if it has no value. */
const char *query_value(const http_request *request, const char *name);

/* Sets every parameter as an option of the request's job. */
void query_set_options(http_request *request);

#endif
