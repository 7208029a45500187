#include <string.h>

#include "server/handlers.h"
#include "server/http/answer.h"
#include "server/http/form.h"
#include "server/http/media.h"
#include "server/http/query.h"
#include "server/http/reply.h"

typedef void operation(http_request *request);
typedef tenconv_code document_operation(tenconv_job *job, const void *input, size_t size);

static void run(http_request *request, operation *operate) {
    memory_account *account = &request->account;
    /* A request with a body was admitted before it was received. */
    if (account->granted > 0 || account_open(account, 0) == TENCONV_OK) {
        request->job = tenconv_job_new(&(tenconv_allocator){account_resize, account});
    }
    if (!request->job) {
        request_fail_for_memory(request);
        reply_failure(request);
        return;
    }
    tenconv_set_max_tensor(request->job, request->service->settings.max_tensor);
    operate(request);
    answer_job(request);
}

static slice body_of(const http_request *request) {
    return request->body.data ? (slice){request->body.data, request->body.size} : slice_of(NULL);
}

static void read_document(http_request *request, document_operation *operate) {
    uploaded_file upload = {body_of(request),
                            slice_of(request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE))};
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

static void convert(http_request *request) {
    const char *format = media_preferred_format(request);
    if (format) {
        tenconv_prefer(request->job, format);
    }
    read_document(request, tenconv_convert);
}

static void inspect(http_request *request) {
    read_document(request, tenconv_inspect);
}

static void list_dtypes(http_request *request) {
    const char *refs = query_value(request, "refs");
    bool with_refs = refs && strcmp(refs, "true") == 0;
    if (refs && !with_refs && strcmp(refs, "false") != 0) {
        request_fail(request, TENCONV_BAD_OPTION, "refs is false or true, not \"%s\"",
                     show(slice_of(refs)).text);
        return;
    }
    tenconv_list_dtypes(request->job, query_value(request, "language"), with_refs);
}

static void find_dtype(http_request *request) {
    tenconv_find_dtype(request->job, route_argument(request->record.route, request->path),
                       query_value(request, "language"));
}

static void validate(http_request *request) {
    slice body = body_of(request);
    request_start_work(request);
    tenconv_validate(request->job, body.data, body.size, query_value(request, "language"));
    request_stop_work(request);
}

static void list_formats(http_request *request) {
    tenconv_list_formats(request->job);
}

void handle_convert(http_request *request) {
    run(request, convert);
}

void handle_inspect(http_request *request) {
    run(request, inspect);
}

void handle_dtypes(http_request *request) {
    run(request, list_dtypes);
}

void handle_dtype(http_request *request) {
    run(request, find_dtype);
}

void handle_validate(http_request *request) {
    run(request, validate);
}

void handle_formats(http_request *request) {
    run(request, list_formats);
}
