#include "server/http/reply.h"

#include <stdlib.h>
#include <string.h>

#include "server/http/advice.h"
#include "server/http/cors.h"
#include "server/http/problem.h"

void reply_with(http_request *request, unsigned status, struct MHD_Response *response,
                const char *media_type) {
    if (!response) {
        return;
    }
    if (media_type) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, media_type);
        MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    }
    if (request->record.from) {
        MHD_add_response_header(response, "Tenconv-From", request->record.from->name);
    }
    if (request->must_close || request->service->stage == STAGE_CLOSING) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
    }
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, RETRY_AFTER_SECONDS);
    }
    cors_add_headers(request, response);
    if (MHD_queue_response(request->connection, status, response) == MHD_YES) {
        request->record.status = status;
    }
    MHD_destroy_response(response);
}

struct MHD_Response *response_of(http_request *request, const void *data, size_t size,
                                 enum MHD_ResponseMemoryMode mode) {
    bool is_head = strcmp(request->record.method.text, MHD_HTTP_METHOD_HEAD) == 0;
    request->record.bytes_out = is_head ? 0 : size;
    return MHD_create_response_from_buffer(size, (void *)data, mode);
}

static tenconv_problem problem_of(http_request *request, const char **advice) {
    const tenconv_problem *error = request->job ? tenconv_error(request->job) : NULL;
    /* The library knows only that its allocator refused, and not the setting. */
    if (error && error->code == request->account.refusal) {
        request_fail_for_memory(request);
    }
    if (error && request->record.code == TENCONV_OK) {
        request->record.code = error->code;
        *advice = advice_for(request, error);
        return *error;
    }
    return plain_problem(request->record.code, request->detail);
}

static unsigned status_of(const http_request *request) {
    tenconv_code code = request->record.code;
    bool names_nothing = request->route && code == request->route->not_found;
    return names_nothing ? MHD_HTTP_NOT_FOUND : status_of_code(code);
}

void reply_failure(http_request *request) {
    const char *advice = "";
    tenconv_problem problem = problem_of(request, &advice);
    unsigned status = status_of(request);
    char *text = problem_json(&problem, advice, status);
    request_release(request);
    struct MHD_Response *response =
        text ? response_of(request, text, strlen(text), MHD_RESPMEM_MUST_COPY) : NULL;
    free(text);
    if (response && status == MHD_HTTP_METHOD_NOT_ALLOWED) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, route_methods(request->route));
    } else if (response && status == MHD_HTTP_UNAUTHORIZED) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    }
    reply_with(request, status, response, PROBLEM_MEDIA_TYPE);
}
