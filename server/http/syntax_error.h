/* libmicrohttpd refuses broken HTTP itself, with an HTML page, and tells only its logger, just
 * before it answers. That is the one chance to send a problem document and to log the request. If a
 * release tells its logger otherwise, the client gets the page, with the same status. */
#ifndef SERVER_HTTP_SYNTAX_ERROR_H
#define SERVER_HTTP_SYNTAX_ERROR_H

#include <stdarg.h>

#include "server/http/request.h"

/* Names the request of the calling thread, which serves one connection. */
void syntax_error_expect(http_request *request);

/* An MHD_LogCallback. */
void syntax_error_listen(void *context, const char *format, va_list arguments);

#endif
