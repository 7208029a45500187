#include "server/http/syntax_error.h"

#include <string.h>

#include "server/http/problem.h"

static _Thread_local http_request *current;

void syntax_error_expect(http_request *request) {
    current = request;
}

/* Notes the failure, and returns the status that it has here. */
static unsigned explain(http_request *request, unsigned library_status) {
    switch (library_status) {
    case MHD_HTTP_CONTENT_TOO_LARGE:
        request_fail(request, TENCONV_TOO_LARGE,
                     "The request's Content-Length, or the size of a chunk, is past a fixed limit; "
                     "send a body within max_body");
        return library_status;
    case MHD_HTTP_URI_TOO_LONG:
    case MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE:
        request_fail(request, TENCONV_TOO_LARGE,
                     "The request's headers are past a fixed limit; send less than 32 KiB of them");
        return MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE;
    default:
        request_fail(
            request, TENCONV_MALFORMED,
            "The request is not valid HTTP; check its first line, that its path has no %%00, that "
            "each header has a colon, that there is one Host, that Content-Length is one number "
            "and not beside Transfer-Encoding, and the size of each chunk");
        return MHD_HTTP_BAD_REQUEST;
    }
}

static void refuse(http_request *request, unsigned library_status) {
    request_record *record = &request->record;
    bool has_failed = record->code != TENCONV_OK;
    record->status = has_failed ? status_of_code(record->code) : explain(request, library_status);
    watch_discard(request->watch, problem_message(record->code, record->status, request->detail));
    if (request->watch->rules->can_speak) {
        watch_cut(request->watch, CUT_REFUSED);
    }
}

static bool is_refusal(unsigned status) {
    return status >= 400 && status < 600;
}

void syntax_error_listen(void *context, const char *format, va_list arguments) {
    (void)context;
    http_request *request = current;
    if (!request || !request->service || request->record.status) {
        return;
    }
    /* Whatever its words, only a refusal's first argument is a status. */
    const char *first = strchr(format, '%');
    unsigned status = first && first[1] == 'u' ? va_arg(arguments, unsigned) : 0;
    if (is_refusal(status)) {
        refuse(request, status);
    } else if (!request->path && strstr(format, "skipped")) {
        /* It has skipped a line, which a proxy may have read as a header. */
        explain(request, MHD_HTTP_BAD_REQUEST);
        request->must_close = true;
    }
}
