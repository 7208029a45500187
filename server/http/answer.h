/* Sends what a job has to say: its answer, whole or streamed, or its problem. */
#ifndef SERVER_HTTP_ANSWER_H
#define SERVER_HTTP_ANSWER_H

#include "server/http/request.h"

/* Makes the request's job, has its route start an operation on it, and sends the outcome. */
void answer_with_job(http_request *request);

#endif
