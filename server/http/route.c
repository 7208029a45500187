#include "server/http/route.h"

#include <string.h>

static bool matches(const route_info *route, const char *path) {
    size_t fixed = strcspn(route->path, "{");
    bool has_argument = route->path[fixed] != '\0';
    return strncmp(route->path, path, fixed) == 0 && has_argument == (path[fixed] != '\0');
}

const route_info *route_find(const route_info *routes, const char *path) {
    for (const route_info *route = routes; route->path; route++) {
        if (route->has_path ? route->has_path(path) : matches(route, path)) {
            return route;
        }
    }
    return NULL;
}

const char *route_argument(const route_info *route, const char *path) {
    return path + strcspn(route->path, "{");
}

static bool is_get(const route_info *route) {
    return strcmp(route->method, "GET") == 0;
}

bool route_allows(const route_info *route, const char *method) {
    return strcmp(method, route->method) == 0 || (is_get(route) && strcmp(method, "HEAD") == 0);
}

const char *route_methods(const route_info *route) {
    return is_get(route) ? "GET, HEAD" : route->method;
}
