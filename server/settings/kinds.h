/* The kinds of value that settings have, each with its parser. */
#ifndef SERVER_SETTINGS_KINDS_H
#define SERVER_SETTINGS_KINDS_H

#include "server/settings/settings.h"

typedef struct setting_kind {
    const char *placeholder;
    const char *expected; /* completes "must be ..." */
    bool (*parse)(const char *text, void *member);
} setting_kind;

extern const setting_kind KIND_ADDRESS;                         /* an address */
extern const setting_kind KIND_COUNT, KIND_SIZE, KIND_DURATION; /* a uint64_t */
extern const setting_kind KIND_MODE;                            /* likewise */
extern const setting_kind KIND_ORIGINS, KIND_FILE;              /* SETTING_TEXT_SIZE chars */
extern const setting_kind KIND_LOG_STYLE;                       /* a log_style */

#endif
