/* The files of the web page, compiled into the program. */
#ifndef SERVER_WEB_ASSETS_H
#define SERVER_WEB_ASSETS_H

#include <stddef.h>

/* To be sent with every asset. The page loads nothing from another host, and runs no inline code.
 */
#define WEB_CONTENT_SECURITY_POLICY                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "            \
    "require-trusted-types-for 'script'"

typedef struct web_asset {
    const char *path;       /* "/main.js" */
    const char *media_type; /* a whole Content-Type */
    const unsigned char *data;
    size_t size;
} web_asset;

/* The asset at a URL's path, or NULL. "/" is the page. Assets are constant and need no token. */
const web_asset *web_asset_find(const char *path);

#endif
