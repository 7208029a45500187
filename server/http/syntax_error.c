#include "server/http/syntax_error.h"

#include <string.h>

#include "server/http/problem.h"

#define REFUSAL "Error processing request (HTTP response code is %u"

static _Thread_local http_request *current;

void syntax_error_expect(http_request *request) {
    current = request;
}

void syntax_error_listen(void *context, const char *format, va_list arguments) {
    (void)context;
    http_request *request = current;
    if (!request || !request->service || strncmp(format, REFUSAL, strlen(REFUSAL)) != 0) {
        return;
    }
    unsigned status = va_arg(arguments, unsigned);
    if (status != MHD_HTTP_CONTENT_TOO_LARGE &&
        status != MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE) {
        request_fail(request, TENCONV_MALFORMED,
                     "The request is not valid HTTP; check its first line, that each header has a "
                     "colon, that Content-Length is one number, and the size of each chunk");
    } else {
        request_fail(request, TENCONV_TOO_LARGE,
                     "The request's headers, or its Content-Length, are past a fixed limit; send "
                     "less than 32 KiB of headers, and a body within max_body");
    }
    watch_discard(request->watch, problem_message(request->record.code, request->detail));
    if (request->watch->rules->can_speak) {
        watch_cut(request->watch, CUT_REFUSED);
    }
}
