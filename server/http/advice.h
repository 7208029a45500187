/* What the daemon adds to the library's sentences, which know neither its settings nor curl. */
#ifndef SERVER_HTTP_ADVICE_H
#define SERVER_HTTP_ADVICE_H

#include "server/http/request.h"

/* Whether a web page made the request. Its user has no command to mend. */
bool is_from_page(const http_request *request);

/* What follows the detail of the job's problem; may be empty. It looks at the body. */
const char *advice_for(const http_request *request, const tenconv_problem *problem);

#endif
