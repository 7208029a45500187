/* The routes that read documents. */
#include <string.h>

#include "common/operations.h"
#include "common/units.h"
#include "server/http/advice.h"
#include "server/http/body.h"
#include "server/http/form.h"
#include "server/http/media.h"
#include "server/http/query.h"
#include "server/routes/handlers.h"

#define LONGEST_OPTION (64 * KIB)
#define PLAIN_ROLE "file"

typedef struct form_inputs {
    http_request *request;
    const tenconv_operation_info *operation;
    size_t count;
    bool has_document;   /* an input of a role that the operation needs */
    tenconv_input first; /* is added only once it is known whether others follow */
} form_inputs;

/* The role that a part takes by its name alone, or NULL. */
static const char *role_named(const tenconv_operation_info *operation, const char *name) {
    const char *role = role_among(operation->roles, name);
    return role && strcmp(role, PLAIN_ROLE) != 0 ? role
                                                 : role_among(operation->optional_roles, name);
}

static bool set_option(http_request *request, const form_part *part) {
    if (!part->name) {
        return request_fail(request, TENCONV_MALFORMED,
                            "A part of the form has no name in its Content-Disposition");
    }
    if (part->content.size > LONGEST_OPTION || memchr(part->content.data, 0, part->content.size)) {
        return request_fail(request, TENCONV_BAD_OPTION,
                            "The form's field \"%s\" is binary or too long for an option; if it is "
                            "the document, send it as a file, with a filename",
                            percent_escape(span_of(part->name)).text);
    }
    tenconv_set(request->job, part->name, span_chars(part->content));
    return true;
}

static tenconv_input input_of(span content, span content_type) {
    return (tenconv_input){.data = content.data,
                           .size = content.size,
                           .is_binary = media_is_binary_protobuf(content_type)};
}

static bool use_part(void *context, const form_part *part) {
    form_inputs *form = context;
    const char *role = role_named(form->operation, part->name);
    if (!role && !part->filename) {
        return set_option(form->request, part);
    }
    tenconv_input input = input_of(part->content, part->content_type);
    /* Where there is no plain role, the library refuses the field by its name. */
    bool is_plain = role_among(form->operation->roles, PLAIN_ROLE) || !part->name;
    input.role = role ? role : is_plain ? PLAIN_ROLE : part->name;
    input.name = part->filename && *part->filename ? part->filename : NULL;
    input.field = !role && part->name && *part->name ? part->name : NULL;
    /* A browser sends an input that was left blank too. */
    if (!input.name && input.size == 0) {
        return true;
    }
    if (!form->has_document && !role_among(form->operation->optional_roles, role)) {
        form->has_document = true;
        input.header_size = form->request->header_size;
    }
    if (++form->count == 1) {
        form->first = input;
        return true;
    }
    if (form->count == 2) {
        tenconv_add_input(form->request->job, &form->first);
    }
    tenconv_add_input(form->request->job, &input);
    return true;
}

static bool add_form(http_request *request, const tenconv_operation_info *operation, span body,
                     span content_type) {
    form_inputs form = {.request = request, .operation = operation};
    if (!form_read(request, body, content_type, use_part, &form)) {
        return false;
    }
    bool takes_any_field = strcmp(operation->roles[0], PLAIN_ROLE) == 0;
    if (form.count == 1) {
        /* A lone file is the document, whatever its field is called. */
        if (takes_any_field && form.first.name && !form.has_document) {
            form.first.field = form.first.role;
            form.first.role = PLAIN_ROLE;
            form.first.header_size = request->header_size;
        }
        tenconv_add_input(request->job, &form.first);
    }
    return form.count > 0 || !takes_any_field ||
           request_fail(request, TENCONV_MALFORMED,
                        "The form has no file; send the document as a part with a filename%s",
                        is_from_page(request) ? "" : ", as curl -F file=@tensor.pb does");
}

/* A body that is no form is the first input. The library says if the operation needs more. */
static bool add_inputs(http_request *request, const tenconv_operation_info *operation, span body) {
    span content_type = span_or_empty(request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE));
    if (media_is(content_type, "multipart/form-data")) {
        return add_form(request, operation, body, content_type);
    }
    tenconv_input input = input_of(body, content_type);
    input.header_size = request->header_size;
    tenconv_add_input(request->job, &input);
    return true;
}

void handle_document(http_request *request) {
    const tenconv_operation_info *operation = operation_named(request->route->operation);
    const char *format = operation->writes_document ? media_preferred_format(request) : NULL;
    if (format) {
        tenconv_prefer(request->job, format);
    }
    query_set_options(request);
    span body;
    if (body_content(request, &body) && add_inputs(request, operation, body)) {
        tenconv_run(request->job, operation->name);
    }
}
