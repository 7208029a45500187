/* Errors as HTTP shows them: a status, and a problem document (RFC 9457). */
#ifndef SERVER_HTTP_PROBLEM_H
#define SERVER_HTTP_PROBLEM_H

#include "tenconv.h"

#define PROBLEM_MEDIA_TYPE "application/problem+json"
#define RETRY_AFTER_SECONDS "1"

/* The one mapping from code to status. A warning's code, an error under `strict`, is 422. */
unsigned status_of_code(tenconv_code code);

/* A problem that has no place in the input. It borrows `detail`. */
tenconv_problem plain_problem(tenconv_code code, const char *detail);

/* The document, with `advice` after its detail. Both return malloc'd text, or NULL without memory.
 */
char *problem_json(const tenconv_problem *problem, const char *advice, unsigned status);

/* A whole HTTP answer that ends the connection, for when libmicrohttpd cannot send one. It has no
 * Date yet. */
char *problem_message(tenconv_code code, unsigned status, const char *detail);

#endif
