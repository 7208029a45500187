/* What a route is, and which requests belong to it. */
#ifndef SERVER_HTTP_ROUTE_H
#define SERVER_HTTP_ROUTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tenconv.h"

typedef struct http_request http_request;

typedef struct route_info {
    const char *method;        /* "GET", which implies HEAD, or "POST" */
    const char *path;          /* may end in "{name}" */
    const char *summary;       /* NULL where its operation has one */
    bool needs_token;          /* where one is set */
    const char *operation;     /* the library's, whose options are its parameters; or NULL */
    const char *parameters[3]; /* otherwise they are these; NULL after the last */
    uint64_t body_limit;       /* a limit of its own below max_body, or 0 */
    tenconv_code not_found;    /* the failure that means that "{name}" names nothing, or 0 */
    bool (*has_path)(const char *path); /* or NULL; decides in place of `path` */
    bool uses_job; /* `handle` starts an operation on request->job, and queues no answer itself */
    void (*handle)(http_request *request);
} route_info;

/* NULL if no route has this path. `routes` ends with a row whose path is NULL. */
const route_info *route_find(const route_info *routes, const char *path);

/* What stands for "{name}" in a path of this route. */
const char *route_argument(const route_info *route, const char *path);

bool route_allows(const route_info *route, const char *method);

/* The value of the Allow header. */
const char *route_methods(const route_info *route);

#endif
