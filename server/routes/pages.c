#include <stdlib.h>
#include <string.h>

#include "server/http/reply.h"
#include "server/routes/handlers.h"
#include "server/web/assets.h"

#define JSON_MEDIA_TYPE "application/json"

static void reply_text(http_request *request, const char *text, enum MHD_ResponseMemoryMode mode,
                       const char *media_type) {
    reply_with(request, MHD_HTTP_OK, response_of(request, text, strlen(text), mode), media_type);
}

void handle_health(http_request *request) {
    reply_text(request, "{\"status\":\"ok\",\"version\":\"" TENCONV_VERSION "\"}",
               MHD_RESPMEM_PERSISTENT, JSON_MEDIA_TYPE);
}

void handle_ready(http_request *request) {
    if (request->service->stage == STAGE_SERVING) {
        handle_health(request);
    } else {
        request_fail(request, TENCONV_BUSY, "This daemon is draining, and will stop; use another");
        reply_failure(request);
    }
}

void handle_metrics(http_request *request) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        metrics_write(&request->service->metrics, &request->service->watchdog, out);
    }
    if (out && fclose(out) == 0) {
        reply_text(request, text, MHD_RESPMEM_MUST_COPY,
                   "text/plain; version=0.0.4; charset=utf-8");
    }
    free(text);
}

void handle_openapi(http_request *request) {
    reply_text(request, request->service->openapi, MHD_RESPMEM_PERSISTENT, JSON_MEDIA_TYPE);
}

bool is_page_file(const char *path) {
    return web_asset_find(path) != NULL;
}

void handle_page(http_request *request) {
    const web_asset *asset = web_asset_find(request->path);
    struct MHD_Response *response =
        response_of(request, asset->data, asset->size, MHD_RESPMEM_PERSISTENT);
    if (response) {
        MHD_add_response_header(response, "Content-Security-Policy", WEB_CONTENT_SECURITY_POLICY);
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    }
    reply_with(request, MHD_HTTP_OK, response, asset->media_type);
}
