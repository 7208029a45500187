/* The routes that read documents. */
#include "common/operations.h"
#include "server/http/form.h"
#include "server/http/media.h"
#include "server/http/query.h"
#include "server/routes/handlers.h"

/* A body that is no form is the first input. The library says if the operation needs more. */
static bool add_inputs(http_request *request, const tenconv_operation_info *operation) {
    uploaded_file body = {request_body(request),
                          span_or_empty(request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE))};
    uploaded_file files[MOST_ROLES] = {0};
    if (!media_is(body.content_type, "multipart/form-data")) {
        files[0] = body;
    } else if (!form_read(request, body, (form_files){operation->roles, files})) {
        return false;
    }
    for (size_t i = 0; i < count_roles(operation); i++) {
        if (files[i].content.data) {
            tenconv_add_input(request->job,
                              &(tenconv_input){
                                  .role = operation->roles[i],
                                  .data = files[i].content.data,
                                  .size = files[i].content.size,
                                  .is_binary = media_is_binary_protobuf(files[i].content_type),
                                  .header_size = i == 0 ? request->header_size : 0,
                              });
        }
    }
    return true;
}

void handle_document(http_request *request) {
    const tenconv_operation_info *operation = operation_named(request->route->operation);
    const char *format = operation->writes_document ? media_preferred_format(request) : NULL;
    if (format) {
        tenconv_prefer(request->job, format);
    }
    query_set_options(request);
    if (add_inputs(request, operation)) {
        tenconv_run(request->job, operation->name);
    }
}
