/* Tells browsers which other origins' pages may read the answers. */
#ifndef SERVER_HTTP_CORS_H
#define SERVER_HTTP_CORS_H

#include "server/http/request.h"

bool cors_is_preflight(const http_request *request, const char *method);
struct MHD_Response *cors_preflight_response(const http_request *request);

/* For every answer, errors and preflights too. */
void cors_add_headers(const http_request *request, struct MHD_Response *response);

#endif
