/* The routes that ask the library's tables. */
#include "common/units.h"
#include "server/http/body.h"
#include "server/http/query.h"
#include "server/routes/handlers.h"

void handle_dtypes(http_request *request) {
    const char *refs = query_value(request, "refs");
    bool with_refs = false;
    if (refs && !parse_boolean(refs, &with_refs)) {
        request_fail(request, TENCONV_BAD_OPTION, "refs is false or true, not \"%s\"",
                     percent_escape(span_of(refs)).text);
        return;
    }
    tenconv_list_dtypes(request->job, query_value(request, "language"), with_refs);
}

void handle_dtype(http_request *request) {
    tenconv_find_dtype(request->job, route_argument(request->route, request->path),
                       query_value(request, "language"));
}

void handle_validate(http_request *request) {
    span body;
    if (body_content(request, &body)) {
        tenconv_validate(request->job, body.data, body.size, query_value(request, "language"));
    }
}

void handle_formats(http_request *request) {
    tenconv_list_formats(request->job);
}
