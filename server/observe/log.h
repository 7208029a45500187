/* One line a request, for the queue to stderr. */
#ifndef SERVER_OBSERVE_LOG_H
#define SERVER_OBSERVE_LOG_H

#include "server/observe/record.h"
#include "server/settings/settings.h"

void log_request(log_style style, const request_record *record);

#endif
