#include "server/web/assets.h"

#include <string.h>

/* Made from server/web/page/ by embed.sh. The last row's path is NULL. */
extern const web_asset web_page_files[];

const web_asset *web_asset_find(const char *path) {
    const char *wanted = strcmp(path, "/") == 0 ? "/index.html" : path;
    for (const web_asset *asset = web_page_files; asset->path != NULL; asset++) {
        if (strcmp(asset->path, wanted) == 0) {
            return asset;
        }
    }
    return NULL;
}
