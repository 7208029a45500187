/* What Accept and Content-Type say about formats. */
#ifndef SERVER_HTTP_MEDIA_H
#define SERVER_HTTP_MEDIA_H

#include "server/http/request.h"

/* The name of the format that the Accept headers choose, or NULL if they leave it open. */
const char *media_preferred_format(const http_request *request);

/* Whether a Content-Type, whatever its parameters, is this one. */
bool media_is(span content_type, const char *media_type);

/* Finds a parameter of a value such as `form-data; name="to"`, and takes off its quotes. */
bool find_parameter(span header, const char *name, span *value);

bool media_is_binary_protobuf(span content_type);

#endif
