/* Sends what a job has to say: its answer, whole or streamed, or its problem. */
#ifndef SERVER_HTTP_ANSWER_H
#define SERVER_HTTP_ANSWER_H

#include "server/http/request.h"

/* Call it once the job's operation has returned, or the request has failed. */
void answer_job(http_request *request);

#endif
