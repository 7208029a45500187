#include "server/routes.h"

#include <string.h>

#include "server/handlers.h"
#include "server/units.h"
#include "server/web/assets.h"

/* An exact path comes before a pattern that would match it too. */
static const route_info ROUTES[] = {
    {"POST", "/v1/convert", "Convert the body to another format", .needs_token = true,
     .takes_options = true, .handle = handle_convert},
    {"POST", "/v1/inspect", "Describe the tensors that the body holds", .needs_token = true,
     .takes_options = true, .handle = handle_inspect},
    {"GET", "/v1/dtypes", "List the dtypes", .needs_token = true,
     .parameters = {"refs", "language"}, .handle = handle_dtypes},
    {"POST", "/v1/dtypes/validate", "Judge a list of enum values and names", .needs_token = true,
     .parameters = {"language"}, .body_limit = MIB, .handle = handle_validate},
    {"GET", "/v1/dtypes/{name}", "Find one dtype by its name or number", .needs_token = true,
     .parameters = {"language"}, .handle = handle_dtype},
    {"GET", "/v1/formats", "List the formats", .needs_token = true, .handle = handle_formats},
    {"GET", "/healthz", "Whether the daemon is alive", .handle = handle_health},
    {"GET", "/readyz", "Whether the daemon wants requests", .handle = handle_ready},
    {"GET", "/metrics", "Metrics as Prometheus text", .needs_token = true,
     .handle = handle_metrics},
    {"GET", "/openapi.json", "The OpenAPI description", .handle = handle_openapi},
    {"GET", "/", "The web page", .handle = handle_page},
};

_Static_assert(sizeof ROUTES / sizeof *ROUTES == ROUTE_COUNT, "ROUTE_COUNT counts the routes");

const route_info *route_at(size_t index) {
    return index < ROUTE_COUNT ? &ROUTES[index] : NULL;
}

size_t route_index(const route_info *route) {
    return route ? (size_t)(route - ROUTES) : ROUTE_COUNT;
}

static bool matches(const route_info *route, const char *path) {
    size_t fixed = strcspn(route->path, "{");
    bool has_argument = route->path[fixed] != '\0';
    return strncmp(route->path, path, fixed) == 0 && has_argument == (path[fixed] != '\0');
}

const route_info *route_find(const char *path) {
    for (size_t i = 0; i < ROUTE_COUNT; i++) {
        if (ROUTES[i].handle == handle_page ? web_asset_find(path) != NULL
                                            : matches(&ROUTES[i], path)) {
            return &ROUTES[i];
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
