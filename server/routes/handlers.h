/* What each route does with a request that has passed its checks and has its whole body. */
#ifndef SERVER_ROUTES_HANDLERS_H
#define SERVER_ROUTES_HANDLERS_H

#include "server/http/request.h"

/* Starts the route's operation on the request's job, with the body or a form's files as inputs. */
void handle_document(http_request *request);

/* Each starts an operation on the request's job. They are in lists.c. */
void handle_dtypes(http_request *request);
void handle_dtype(http_request *request);
void handle_validate(http_request *request);
void handle_formats(http_request *request);

/* The daemon's own pages, in pages.c. Each queues its answer, and needs no worker and none of the
 * budget. */
void handle_health(http_request *request);
void handle_ready(http_request *request);
void handle_metrics(http_request *request);
void handle_openapi(http_request *request);
void handle_page(http_request *request);

/* The files of the web page all belong to the route "/". */
bool is_page_file(const char *path);

#endif
