/* The one table of routes. Dispatch, metrics and the OpenAPI description all read it. */
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct http_request http_request;

typedef struct route_info {
    const char *method; /* "GET", which implies HEAD, or "POST" */
    const char *path;   /* may end in "{name}" */
    const char *summary;
    bool needs_token;          /* where one is set */
    bool takes_options;        /* its parameters are the library's options */
    const char *parameters[3]; /* otherwise they are these; NULL after the last */
    uint64_t body_limit;       /* a limit of its own below max_body, or 0 */
    void (*handle)(http_request *request);
} route_info;

enum { ROUTE_COUNT = 11 };

/* NULL past the last. */
const route_info *route_at(size_t index);

/* ROUTE_COUNT for NULL. */
size_t route_index(const route_info *route);

/* NULL if no route has this path. The files of the web page all belong to the route "/". */
const route_info *route_find(const char *path);

/* What stands for "{name}" in a path of this route. */
const char *route_argument(const route_info *route, const char *path);

bool route_allows(const route_info *route, const char *method);

/* The value of the Allow header. */
const char *route_methods(const route_info *route);

#endif
