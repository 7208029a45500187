/* Reads a multipart/form-data body where it lies. libmicrohttpd's reader would copy the file twice,
 * and cannot say what is wrong with a form. */
#ifndef SERVER_HTTP_FORM_H
#define SERVER_HTTP_FORM_H

#include "server/http/request.h"

typedef struct uploaded_file {
    span content;
    span content_type;
} uploaded_file;

/* Where a form's files go. A lone role takes the first file; of several, each takes the first file
 * in the field of its name. */
typedef struct form_files {
    const char *const *roles; /* NULL after the last */
    uploaded_file *files;     /* one for each role, zeroed; a role that gets no file stays so */
} form_files;

/* Finds the files in `body`, and sets the other fields as options of the job. Fails the request if
 * the form is broken, cut short or has no file for a lone role. */
bool form_read(http_request *request, uploaded_file body, form_files wanted);

#endif
