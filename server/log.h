/* One line a request, on stderr. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include "server/record.h"
#include "server/settings/settings.h"

void log_request(log_style style, const request_record *record);

#endif
