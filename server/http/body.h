/* Admits a request, and receives its body or discards it.
 *
 * libmicrohttpd cannot answer in mid-upload, and an answer before the body breaks the pipe of a
 * client that sends first and reads later. So the body of a refused request is read and dropped. */
#ifndef SERVER_HTTP_BODY_H
#define SERVER_HTTP_BODY_H

#include "server/http/request.h"

/* `length` is head_read's. Returns false if the request has failed and is to be answered at once.
 */
bool body_begin(http_request *request, uint64_t length);

void body_add(http_request *request, const char *piece, size_t size);

/* The most bytes that the body may have, also once inflated. */
uint64_t body_limit(const http_request *request);

/* The whole body, inflated if it has a Content-Encoding. Returns false if the job has failed at
 * that. */
bool body_content(http_request *request, span *content);

#endif
