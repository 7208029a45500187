/* The OpenAPI 3.1 description. Routes, options, formats, languages and codes come from their
 * tables; openapi_paths.json and openapi_schemas.json hold what no table knows. */
#ifndef SERVER_OPENAPI_H
#define SERVER_OPENAPI_H

/* The description as JSON, in malloc'd text; NULL without memory. */
char *openapi_text(void);

#endif
