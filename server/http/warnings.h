/* A job's warnings as headers of its answer. */
#ifndef SERVER_HTTP_WARNINGS_H
#define SERVER_HTTP_WARNINGS_H

#include <microhttpd.h>

#include "tenconv.h"

/* Adds Tenconv-Warnings, which lists the codes, and for each a Tenconv-Warning, "CODE: sentence".
 * Those take 2 KiB at most, as proxies have little room: the longest sentences end in "...". */
void warnings_add_headers(const tenconv_job *job, struct MHD_Response *response);

#endif
