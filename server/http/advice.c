#include "server/http/advice.h"

#include <string.h>

#include "server/http/body.h"
#include "server/http/media.h"

enum { BYTES_LOOKED_AT = 4096 };

/* Browsers send it with every POST, also to the page's own origin. */
bool is_from_page(const http_request *request) {
    return request_header(request, MHD_HTTP_HEADER_ORIGIN) != NULL;
}

static bool is_binary(const http_request *request, span start) {
    if (request->record.from) {
        return request->record.from->binary;
    }
    for (size_t i = 0; i < start.size; i++) {
        if (start.data[i] < ' ' && !is_space(start.data[i])) {
            return true;
        }
    }
    return false;
}

/* curl -d drops line ends and stops at a NUL. Its Content-Type is all that shows of it. */
static bool may_be_spoiled_by_curl(const http_request *request, tenconv_code code) {
    span type = span_or_empty(request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE));
    span start = request_body(request);
    start.size = start.size < BYTES_LOOKED_AT ? start.size : BYTES_LOOKED_AT;
    bool looks_stripped =
        !memchr(start.data, '\0', start.size) && !memchr(start.data, '\n', start.size);
    bool looks_cut = code == TENCONV_MALFORMED || code == TENCONV_COUNT_MISMATCH ||
                     (code == TENCONV_UNSUPPORTED_FORMAT && looks_stripped);
    return looks_cut && media_is(type, "application/x-www-form-urlencoded") &&
           !is_from_page(request) && !request->was_inflated && is_binary(request, start);
}

const char *advice_for(const http_request *request, const tenconv_problem *problem) {
    switch (problem->cause) {
    case TENCONV_CAUSE_EMPTY:
        return is_from_page(request) ? "" : ". With curl, send a file as --data-binary @FILE";
    case TENCONV_CAUSE_MAX_INFLATED:
        return body_limit(request) < request->service->settings.max_body
                   ? ". That is this route's fixed limit: send it in parts"
                   : ". That is the setting max_body";
    case TENCONV_CAUSE_ALLOCATOR:
        return problem->code == TENCONV_TOO_LARGE
                   ? ": send less at once, or raise the setting max_memory"
               : problem->code == TENCONV_BUSY ? " (max_memory)"
                                               : "";
    default:
        return may_be_spoiled_by_curl(request, problem->code)
                   ? ". curl -d spoils a binary file: send it as --data-binary @FILE"
                   : "";
    }
}
