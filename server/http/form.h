/* Reads a multipart/form-data body where it lies. libmicrohttpd's reader would copy the file twice,
 * and cannot say what is wrong with a form. */
#ifndef SERVER_HTTP_FORM_H
#define SERVER_HTTP_FORM_H

#include "server/http/request.h"

typedef struct uploaded_file {
    span content;
    span content_type;
} uploaded_file;

/* Given the whole body in `upload`, narrows it to the form's first file, and sets the other fields
 * as options of the job. Fails the request if the form is broken, cut short or has no file. */
bool form_read(http_request *request, uploaded_file *upload);

#endif
