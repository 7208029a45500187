/* The files that settings name. Each function complains of what it cannot use. */
#ifndef SERVER_SETTINGS_FILE_H
#define SERVER_SETTINGS_FILE_H

#include <stddef.h>

#include "common/exit_status.h"
#include "server/settings/settings.h"

/* The malloc'd, NUL-terminated contents of the small file that the setting `name` names; or NULL.
 */
char *read_setting_file(const char *name, const char *path, size_t *size);

/* Applies a JSON object of settings, however an editor saved it. */
exit_status settings_read_file(server_settings *settings, const char *path);

#endif
