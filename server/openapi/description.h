/* The OpenAPI 3.1 description. Routes, options, formats, languages and codes come from their
 * tables; paths.json and schemas.json hold what no table knows. */
#ifndef SERVER_OPENAPI_DESCRIPTION_H
#define SERVER_OPENAPI_DESCRIPTION_H

#include "server/http/route.h"

/* The description as JSON, in malloc'd text; NULL without memory. */
char *openapi_text(const route_info *routes);

#endif
