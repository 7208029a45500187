#include "server/http/cors.h"

#include <arpa/inet.h>
#include <string.h>

#define REQUEST_METHOD "Access-Control-Request-Method"
#define REQUEST_HEADERS "Access-Control-Request-Headers"

static bool is_loopback_host(span host) {
    char text[INET_ADDRSTRLEN + 1];
    struct in_addr v4;
    snprintf(text, sizeof text, "%.*s", (int)host.size, span_chars(host));
    return same_in_any_case(host, "localhost") || same_in_any_case(host, "[::1]") ||
           (inet_pton(AF_INET, text, &v4) == 1 && ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET);
}

static bool is_loopback(const char *origin) {
    if (strncmp(origin, "http://", 7) != 0 && strncmp(origin, "https://", 8) != 0) {
        return false;
    }
    span host = span_of(strstr(origin, "//") + 2);
    const char *colon = strrchr(span_chars(host), ':');
    if (colon && colon[1 + strspn(colon + 1, "0123456789")] == '\0') {
        host.size = (size_t)(colon - span_chars(host));
    }
    return is_loopback_host(host);
}

/* The value of Access-Control-Allow-Origin, or NULL. */
static const char *allowed_origin(const http_request *request) {
    const char *origin = request_header(request, MHD_HTTP_HEADER_ORIGIN);
    if (!origin) {
        return NULL;
    }
    span origins = span_of(request->service->settings.cors_origins);
    if (list_has(origins, "*")) {
        return "*";
    }
    bool allowed =
        list_has(origins, origin) || (list_has(origins, "loopback") && is_loopback(origin));
    return allowed ? origin : NULL;
}

bool cors_is_preflight(const http_request *request, const char *method) {
    return strcmp(method, MHD_HTTP_METHOD_OPTIONS) == 0 &&
           request_header(request, MHD_HTTP_HEADER_ORIGIN) &&
           request_header(request, REQUEST_METHOD);
}

struct MHD_Response *cors_preflight_response(const http_request *request) {
    struct MHD_Response *response = MHD_create_response_from_buffer(0, "", MHD_RESPMEM_PERSISTENT);
    if (response && allowed_origin(request)) {
        /* No header gives a caller any power, so tracing headers and the like are all welcome. */
        const char *headers = request_header(request, REQUEST_HEADERS);
        MHD_add_response_header(response, "Access-Control-Allow-Headers",
                                headers && *headers ? headers : "Authorization, Content-Type");
        MHD_add_response_header(response, "Access-Control-Allow-Methods", "GET, HEAD, POST");
        MHD_add_response_header(response, "Access-Control-Max-Age", "7200");
    }
    return response;
}

void cors_add_headers(const http_request *request, struct MHD_Response *response) {
    const char *origin = allowed_origin(request);
    MHD_add_response_header(response, MHD_HTTP_HEADER_VARY, "Origin");
    if (origin) {
        MHD_add_response_header(response, "Access-Control-Allow-Origin", origin);
        MHD_add_response_header(response, "Access-Control-Expose-Headers",
                                "Tenconv-From, Tenconv-Warnings, Tenconv-Warning, "
                                "Inference-Header-Content-Length, Retry-After");
    }
}
