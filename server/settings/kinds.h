/* The kinds of value that settings have, each with its parser. */
#ifndef SERVER_SETTINGS_KINDS_H
#define SERVER_SETTINGS_KINDS_H

#include "server/settings/table.h"

extern const setting_kind KIND_ADDRESS;                         /* an address */
extern const setting_kind KIND_COUNT, KIND_SIZE, KIND_DURATION; /* a uint64_t */
extern const setting_kind KIND_ORIGINS, KIND_FILE;              /* SETTING_TEXT_SIZE chars */
extern const setting_kind KIND_LOG_STYLE;                       /* a log_style */

#endif
