#include "common/units.h"
#include "server/http/form.h"
#include "server/http/media.h"
#include "server/http/query.h"
#include "server/routes/handlers.h"

typedef tenconv_code document_operation(tenconv_job *job, const void *input, size_t size);

static span body_of(const http_request *request) {
    return request->body.data ? (span){request->body.size, (const uint8_t *)request->body.data}
                              : span_of("");
}

static void read_document(http_request *request, document_operation *operate) {
    uploaded_file upload = {body_of(request),
                            span_or_empty(request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE))};
    query_set_options(request);
    request_start_work(request);
    if (!media_is(upload.content_type, "multipart/form-data") || form_read(request, &upload)) {
        if (media_is_binary_protobuf(upload.content_type)) {
            tenconv_expect_binary(request->job);
        }
        operate(request->job, upload.content.data, upload.content.size);
    }
    request_stop_work(request);
}

void handle_convert(http_request *request) {
    const char *format = media_preferred_format(request);
    if (format) {
        tenconv_prefer(request->job, format);
    }
    read_document(request, tenconv_convert);
}

void handle_inspect(http_request *request) {
    read_document(request, tenconv_inspect);
}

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
    span body = body_of(request);
    request_start_work(request);
    tenconv_validate(request->job, body.data, body.size, query_value(request, "language"));
    request_stop_work(request);
}

void handle_formats(http_request *request) {
    tenconv_list_formats(request->job);
}
