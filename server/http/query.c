#include "server/http/query.h"

#include <string.h>

typedef void parameter_visitor(void *context, const char *name, const char *value);

typedef struct query_visit {
    parameter_visitor *visitor;
    void *context;
} query_visit;

static enum MHD_Result visit_one(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    const query_visit *visit = context;
    /* "?&a=1&" has one parameter. */
    if (*name || value) {
        visit->visitor(visit->context, name, value ? value : "");
    }
    return MHD_YES;
}

static void visit_all(const http_request *request, parameter_visitor *visitor, void *context) {
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, visit_one,
                              &(query_visit){visitor, context});
}

typedef struct parameter_check {
    http_request *request;
    unsigned seen; /* a bit for each of the route's parameters */
} parameter_check;

static void refuse_unknown(http_request *request, const char *name) {
    const route_info *route = request->route;
    char known[64] = "none";
    for (size_t i = 0, size = 0; route->parameters[i]; i++) {
        size += (size_t)snprintf(known + size, sizeof known - size, "%s%s", i > 0 ? " and " : "",
                                 route->parameters[i]);
    }
    request_fail(request, TENCONV_BAD_OPTION, "%s has no option \"%s\"; it takes %s", route->path,
                 percent_escape(span_of(name)).text, known);
}

static void check_one(void *context, const char *name, const char *value) {
    (void)value;
    parameter_check *check = context;
    const char *const *known = check->request->route->parameters;
    unsigned index = 0;
    while (known[index] && strcmp(known[index], name) != 0) {
        index++;
    }
    if (!known[index]) {
        refuse_unknown(check->request, name);
    } else if (check->seen & 1U << index) {
        request_fail(check->request, TENCONV_BAD_OPTION,
                     "The option \"%s\" is given twice; keep one", name);
    }
    check->seen |= 1U << index;
}

void query_check(http_request *request) {
    const route_info *route = request->route;
    if (!route->operation && strncmp(route->path, "/v1/", 4) == 0) {
        visit_all(request, check_one, &(parameter_check){request, 0});
    }
}

const char *query_value(const http_request *request, const char *name) {
    const char *value = NULL;
    if (MHD_lookup_connection_value_n(request->connection, MHD_GET_ARGUMENT_KIND, name,
                                      strlen(name), &value, NULL) == MHD_NO) {
        return NULL;
    }
    return value ? value : "";
}

static void set_option(void *job, const char *name, const char *value) {
    tenconv_set(job, name, value);
}

void query_set_options(http_request *request) {
    visit_all(request, set_option, request->job);
}
